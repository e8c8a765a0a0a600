package aws_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

func TestParallelChangesToAQueueAllHold(t *testing.T) {
	u := newUser(t)
	url := try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("q")})).ok(t).QueueUrl
	for round := range 6 {
		want := map[string]string{
			"Policy":             fmt.Sprintf(`{"Id":"%d"}`, round),
			"RedriveAllowPolicy": fmt.Sprintf(`{"redrivePermission":%q}`, []string{"allowAll", "denyAll"}[round%2]),
		}
		var writes sync.WaitGroup
		for name, document := range want {
			writes.Go(func() {
				if _, err := u.sqs.SetQueueAttributes(u.ctx, &sqs.SetQueueAttributesInput{QueueUrl: url, Attributes: map[string]string{name: document}}); err != nil {
					t.Error(err)
				}
			})
		}
		writes.Wait()
		held := u.queueAttributes(url)
		for name, document := range want {
			if held[name] != document {
				t.Errorf("%s is %s, want %s", name, held[name], document)
			}
		}
	}
}

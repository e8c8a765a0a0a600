// Package sqs holds queues.
package sqs

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const defaultKeyReuse = 300

var nameInARN = convert.Codec{FromAPI: func(arn string) string { return arn[strings.LastIndex(arn, ":")+1:] }}

// createNewQueue refuses an existing queue, which CreateQueue would hand back as if it were new.
func createNewQueue(ctx context.Context, d *lifecycle.Data, client *sqs.Client, in *sqs.CreateQueueInput) (*sqs.CreateQueueOutput, error) {
	var existing *sqs.GetQueueUrlOutput
	err := d.Call(ctx, "GetQueueUrl", func(ctx context.Context) (err error) {
		existing, err = client.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: in.QueueName})
		return err
	})
	if err != nil && !d.IsNotFound(err) {
		return nil, err
	}
	if existing == nil {
		return client.CreateQueue(ctx, in)
	}
	if err := stillHeld(ctx, d, client, in); err != nil {
		return nil, err
	}
	return nil, &lifecycle.Fault{Code: "QueueNameExists", Message: "A queue of this name already exists."}
}

// stillHeld returns QueueDeletedRecently if the queue that a read showed is a deleted one, which can linger for a
// minute. Only CreateQueue tells the two apart, and it changes nothing on a live queue.
func stillHeld(ctx context.Context, d *lifecycle.Data, client *sqs.Client, in *sqs.CreateQueueInput) (held error) {
	_ = d.Call(ctx, "CreateQueue", func(ctx context.Context) error { // any other outcome means a live queue
		_, err := client.CreateQueue(ctx, in)
		if _, deleted := errors.AsType[*types.QueueDeletedRecently](err); deleted {
			held, err = err, nil
		}
		return err
	})
	return held
}

// readAttributes supplies the key reuse period, which SQS leaves out while it has no effect.
func readAttributes(ctx context.Context, d *lifecycle.Data, client *sqs.Client, in *sqs.GetQueueAttributesInput) (*sqs.GetQueueAttributesOutput, error) {
	out, err := client.GetQueueAttributes(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(out.Attributes) == 0 {
		return nil, errors.New("the reply holds no attributes")
	}
	if key := string(types.QueueAttributeNameKmsDataKeyReusePeriodSeconds); out.Attributes[key] == "" {
		out.Attributes[key] = d.Get("kms_data_key_reuse_period_seconds").Or(convert.From(defaultKeyReuse)).String()
	}
	return out, nil
}

// sameRedrive knows that SQS drops nulls, and stores a count in quotes as a number.
func sameRedrive(a, b string) bool {
	first, errA := redriveSettings(a)
	second, errB := redriveSettings(b)
	return errA == nil && errB == nil && maps.EqualFunc(first, second, slices.Equal)
}

func redriveSettings(document string) (map[string][]string, error) {
	if document == "" {
		return nil, nil
	}
	var values map[string]json.RawMessage
	if err := json.Unmarshal([]byte(document), &values); err != nil {
		return nil, err
	}
	settings := map[string][]string{}
	for name, raw := range values {
		if value := convert.FromJSON(raw); value.IsSet() {
			settings[name] = slices.Sorted(slices.Values(convert.Slice[string](value)))
		}
	}
	return settings, nil
}

package acceptance

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func sqsQueue(label, more string) string {
	return fmt.Sprintf("resource \"aws_sqs_queue\" %q {\nname = var.name\n%s\n}\n", label, more)
}

func TestQueueIsReadyAtTheFirstReadThatAgrees(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "sqs", Call: "GetQueueAttributes", Kind: sim.Missing, Times: 2})
	c.Run(resource.TestStep{
		Config: sqsQueue("this", "visibility_timeout_seconds = 0\nfifo_queue = false\ncontent_based_deduplication = false\nkms_data_key_reuse_period_seconds = 600"),
		Check:  c.CheckCalls("sqs", "GetQueueAttributes", 3),
	})
}

func TestQueueMismatchNamesTheAttribute(t *testing.T) {
	c := acctest.New(t)
	config := func(delay int) string {
		return sqsQueue("this", fmt.Sprintf("delay_seconds = %d\ntimeouts { update = \"1s\" }", delay))
	}
	c.Run(
		resource.TestStep{Config: config(1)},
		resource.TestStep{
			PreConfig:   func() { c.Inject(sim.Fault{Service: "sqs", Call: "GetQueueAttributes", Kind: sim.Stale}) },
			Config:      config(2),
			ExpectError: says(`delay_seconds to read back as it was sent \(sent 2, read 1\)`),
		},
		resource.TestStep{PreConfig: c.Tenant().ClearFaults, Config: config(2)},
	)
}

func TestQueueIsRecreatedUnderItsName(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Cooldown: 2 * time.Second})
	config := sqsQueue("this", "")
	c.Run(
		resource.TestStep{Config: config},
		resource.TestStep{Config: config, Taint: []string{"aws_sqs_queue.this"}, Check: c.CheckCalls("sqs", "DeleteQueue", 1)},
		resource.TestStep{
			// A read still shows the deleted queue, which must not pass for someone else's.
			PreConfig: func() {
				_, err := sqs.NewFromConfig(c.AWSConfig()).GetQueueUrl(t.Context(), &sqs.GetQueueUrlInput{QueueName: &c.Name})
				c.Must(err)
				c.Inject(sim.Fault{Service: "sqs", Call: "GetQueueUrl", Kind: sim.Stale, Times: 1})
			},
			Config: config, Taint: []string{"aws_sqs_queue.this"}, Check: c.CheckCalls("sqs", "DeleteQueue", 2),
		},
	)
	if sent := c.Calls("sqs", "CreateQueue"); sent <= 3 {
		t.Errorf("%d calls of CreateQueue, so the name was never held", sent)
	}
}

func TestExistingQueueIsNotTakenOver(t *testing.T) {
	c := acctest.New(t)
	first, refusal := sqsQueue("first", ""), says(`import it with the id "https://sqs\.\S+/`+c.Name+`"`)
	c.Run(
		resource.TestStep{PreConfig: func() { c.Inject(sim.Fault{Service: "sqs", Call: "CreateQueue", Kind: sim.Lost, Times: 1}) }, Config: first},
		resource.TestStep{Config: first + sqsQueue("same", ""), ExpectError: refusal},
		resource.TestStep{Config: first + sqsQueue("other", "delay_seconds = 5"), ExpectError: refusal},
		resource.TestStep{
			PreConfig: func() { c.Inject(sim.Fault{Service: "sqs", Call: "GetQueueUrl", Kind: sim.Drop, Times: 1}) },
			Config:    first + sqsQueue("same", ""), ExpectError: refusal,
		},
		resource.TestStep{Config: first, PlanOnly: true},
	)
}

func TestQueueFIFONames(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: sqsQueue("this", "fifo_queue = true"), ExpectError: says(`end in \.fifo`)},
		resource.TestStep{Config: sqsQueue("this", "content_based_deduplication = true"), ExpectError: says(`needs fifo_queue`)},
		resource.TestStep{
			Config: "resource \"aws_sqs_queue\" \"this\" {\nname_prefix = var.name\nfifo_queue = true\n}",
			Check:  resource.TestMatchResourceAttr("aws_sqs_queue.this", "name", regexp.MustCompile(`^`+c.Name+`\w{26}\.fifo$`)),
		},
		resource.TestStep{ResourceName: "aws_sqs_queue.this", ImportState: true, ImportStateVerify: true},
	)
}

func TestQueueChangesItsEncryption(t *testing.T) {
	c := acctest.New(t)
	managed := func(want string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("aws_sqs_queue.this", "sqs_managed_sse_enabled", want)
	}
	c.Run(
		resource.TestStep{Config: sqsQueue("this", "sqs_managed_sse_enabled = true"), Check: managed("true")},
		resource.TestStep{Config: sqsQueue("this", `kms_master_key_id = "alias/aws/sqs"`), Check: managed("false")},
		resource.TestStep{Config: sqsQueue("this", "sqs_managed_sse_enabled = true"), Check: managed("true")},
		resource.TestStep{Config: sqsQueue("this", "sqs_managed_sse_enabled = false"), Check: managed("false")},
	)
}

func TestEmptyPolicyClearsAndNoPolicyLeavesAlone(t *testing.T) {
	c := acctest.New(t)
	const public = `policy = jsonencode({ Version = "2012-10-17", Statement = [{ Sid = "Public", Effect = "Allow", Action = "*", Principal = "*", Resource = "*" }] })`
	step := func(policy string, want bool) resource.TestStep {
		return resource.TestStep{
			Config: sqsQueue("this", policy) + "resource \"aws_sns_topic\" \"this\" {\nname = var.name\n" + policy + "\n}",
			Check: func(*terraform.State) error {
				for _, kind := range []string{"sqs/queue", "sns/topic"} {
					if stored := fmt.Sprint(c.Objects(kind)[0].Data); strings.Contains(stored, "Public") != want {
						return fmt.Errorf("with %q, the %s is %s", policy, kind, stored)
					}
				}
				return nil
			},
		}
	}
	c.Run(step(`policy = ""`, false), step(public, true), step("", true), step(`policy = ""`, false))
}

func TestQueueThatSomeoneElseDeletedIsNotTakenForLive(t *testing.T) {
	c := acctest.New(t)
	client := sqs.NewFromConfig(c.AWSConfig())
	made, err := client.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: &c.Name})
	c.Must(err)
	_, err = client.GetQueueUrl(t.Context(), &sqs.GetQueueUrlInput{QueueName: &c.Name})
	c.Must(err)
	_, err = client.DeleteQueue(t.Context(), &sqs.DeleteQueueInput{QueueUrl: made.QueueUrl})
	c.Must(err)
	c.Inject(sim.Fault{Service: "sqs", Call: "GetQueueUrl", Kind: sim.Stale, Times: 1})
	c.Run(resource.TestStep{Config: sqsQueue("this", ""), Check: c.CheckObjects("sqs/queue", 1)})
}

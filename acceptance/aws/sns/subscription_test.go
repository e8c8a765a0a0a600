package sns

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const address = "aws_sns_topic_subscription.this"

func subscription(protocol, endpoint, more string) string {
	return fmt.Sprintf(`
		resource "aws_sns_topic" "this" { name = var.name }
		resource "aws_sns_topic_subscription" "this" {
		  topic_arn = aws_sns_topic.this.arn
		  protocol  = %q
		  endpoint  = %q
		  %s
		}`, protocol, endpoint, more)
}

func TestUnconfirmedSubscriptionIsNeitherAwaitedNorInTheWay(t *testing.T) {
	c := acctest.New(t)
	config, pending := subscription("email", "orders@example.com", ""), resource.TestCheckResourceAttr(address, "pending_confirmation", "true")
	c.Run(
		resource.TestStep{Config: config, Check: pending},
		resource.TestStep{Config: `resource "aws_sns_topic" "this" { name = var.name }`, Check: c.CheckObjects("sns/subscription", 1)},
		resource.TestStep{Config: config, Check: pending},
	)
}

func TestSubscriptionWaitsForAnEndpointThatConfirms(t *testing.T) {
	c := acctest.New(t)
	config := func(minutes int) string {
		return subscription("https", "https://example.com/orders", fmt.Sprintf("endpoint_auto_confirms = true\nconfirmation_timeout_in_minutes = %d", minutes))
	}
	confirmOnceAwaited := func() {
		topic, polls := c.Objects("sns/topic")[0].ID, c.Calls("sns", "GetSubscriptionAttributes")
		go func() {
			for t.Context().Err() == nil && (c.Calls("sns", "Subscribe") < 2 || c.Calls("sns", "GetSubscriptionAttributes") < polls+4) {
				time.Sleep(10 * time.Millisecond)
			}
			// If this fails, so does the create.
			_, _ = sns.NewFromConfig(c.AWSConfig()).ConfirmSubscription(t.Context(), &sns.ConfirmSubscriptionInput{TopicArn: &topic, Token: new("token")})
		}()
	}
	c.Run(
		resource.TestStep{Config: config(0), ExpectError: regexp.MustCompile(`has\s+0s\s+to\s+confirm`)},
		resource.TestStep{PreConfig: confirmOnceAwaited, Config: config(1), Check: resource.TestCheckResourceAttr(address, "pending_confirmation", "false")},
	)
}

func TestSubscriptionThatItsTopicDoesNotListIsGone(t *testing.T) {
	c := acctest.New(t)
	config := subscription("sqs", "arn:aws:sqs:us-east-1:111122223333:orders", "")
	c.Run(
		resource.TestStep{Config: config},
		resource.TestStep{
			PreConfig: func() { c.Inject(sim.Fault{Service: "sns", Call: "ListSubscriptionsByTopic", Kind: sim.Missing}) },
			Config:    config, PlanOnly: true, ExpectNonEmptyPlan: true,
		},
	)
}

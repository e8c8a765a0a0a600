package eventbridge

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const rule = `
	resource "aws_cloudwatch_event_rule" "this" {
	  name                = var.name
	  schedule_expression = "rate(1 hour)"
	}
`

const target = rule + `
	resource "aws_cloudwatch_event_target" "this" {
	  rule      = aws_cloudwatch_event_rule.this.name
	  target_id = "topic"
	  arn       = "arn:aws:sns:us-east-1:111122223333:orders"
	}
`

func TestOnlyARefreshTakesAValidationErrorForAMissingTarget(t *testing.T) {
	c := acctest.New(t)
	refusing := func(call, code, message string) func() {
		return func() {
			c.Tenant().ClearFaults()
			c.Inject(sim.Fault{Service: "eventbridge", Call: call, Kind: sim.Refuse, Code: code, Message: message})
		}
	}
	invalid := regexp.MustCompile("ValidationException")
	c.Run(
		resource.TestStep{PreConfig: refusing("ListTargetsByRule", "ValidationException", "Not valid."), Config: target, ExpectError: invalid},
		resource.TestStep{PreConfig: c.Tenant().ClearFaults, Config: target, Check: c.CheckCalls("eventbridge", "PutTargets", 1)},
		resource.TestStep{PreConfig: refusing("RemoveTargets", "ValidationException", "Not valid."), Config: rule, ExpectError: invalid},
		resource.TestStep{PreConfig: refusing("ListTargetsByRule", "ValidationException", "Not valid."), Config: target, PlanOnly: true, ExpectNonEmptyPlan: true},
		resource.TestStep{PreConfig: refusing("ListTargetsByRule", "InvalidRequest", "EventBus not found"), Config: target, PlanOnly: true, ExpectNonEmptyPlan: true},
		resource.TestStep{PreConfig: c.Tenant().ClearFaults, Config: target, PlanOnly: true},
	)
}

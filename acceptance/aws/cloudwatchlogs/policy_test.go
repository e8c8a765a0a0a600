package cloudwatchlogs

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestGroupPolicyLearnsItsRevisionAfterALostReply(t *testing.T) {
	c := acctest.New(t)
	config := func(service string) string {
		return fmt.Sprintf(`
			resource "aws_cloudwatch_log_group" "this" { name = var.name }
			resource "aws_cloudwatch_log_resource_policy" "this" {
			  resource_arn = aws_cloudwatch_log_group.this.arn
			  policy_document = jsonencode({
			    Version   = "2012-10-17"
			    Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*", Principal = { Service = %q } }]
			  })
			}`, service)
	}
	loseOne := func() {
		c.Inject(sim.Fault{Service: "cloudwatchlogs", Call: "PutResourcePolicy", Kind: sim.Lost, Times: 1})
	}
	at := func(revision string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("aws_cloudwatch_log_resource_policy.this", "revision_id", revision)
	}
	c.Run(
		resource.TestStep{PreConfig: loseOne, Config: config("events.amazonaws.com"), Check: at("1")},
		resource.TestStep{PreConfig: loseOne, Config: config("es.amazonaws.com"), Check: at("2")},
	)
}

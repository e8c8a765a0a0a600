package cloudtrail

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	trailKind    = "cloudtrail/trail"
	trailAddress = "aws_cloudtrail.this"
)

func trailWith(arguments string) string {
	return `
		resource "aws_s3_bucket" "logs" { bucket = var.name }
		resource "aws_sns_topic" "deliveries" { name = var.name }
		resource "aws_cloudtrail" "this" {
		  name           = var.name
		  s3_bucket_name = aws_s3_bucket.logs.id
		  ` + arguments + "\n}"
}

func TestTrailIsAdoptedAndStartedAfterALostReply(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "cloudtrail", Call: "CreateTrail", Kind: sim.Lost, Times: 1})
	c.Run(resource.TestStep{
		Config: trailWith("sns_topic_name = aws_sns_topic.deliveries.arn"),
		Check:  resource.ComposeTestCheckFunc(c.CheckCalls("cloudtrail", "CreateTrail", 1), c.CheckStored(trailKind, "IsLogging", "true")),
	})
}

// Each step must also plan empty.
func TestTrailMovesBetweenKindsOfSelector(t *testing.T) {
	c := acctest.New(t)
	advanced := resource.TestStep{
		Config: trailWith(`advanced_event_selector {
		  field_selector {
		    field  = "eventCategory"
		    equals = ["Management"]
		  }
		}`),
		Check: c.CheckStored(trailKind, "EventSelectors", "<nil>"),
	}
	basic := func(block, custom string) resource.TestStep {
		return resource.TestStep{Config: trailWith(block), Check: resource.ComposeTestCheckFunc(
			c.CheckStored(trailKind, "AdvancedEventSelectors", "<nil>"), c.CheckStored(trailKind, "HasCustomEventSelectors", custom),
		)}
	}
	c.Run(basic("event_selector {}", "false"), advanced, basic("event_selector { include_management_events = false }", "true"), advanced, basic("", "false"))
}

func TestTrailSendsItsRoleWithANewGroupAndPlansItsNewTopic(t *testing.T) {
	c := acctest.New(t)
	config := func(group, topic string) string {
		return trailWith(`
		  cloud_watch_logs_role_arn  = "arn:aws:iam::111122223333:role/writer"
		  cloud_watch_logs_group_arn = "arn:aws:logs:us-east-1:111122223333:log-group:`+group+`:*"
		  sns_topic_name             = `+topic) + `
		resource "terraform_data" "dependent" { input = aws_cloudtrail.this.sns_topic_arn }`
	}
	c.Run(
		resource.TestStep{Config: config("first", "null")},
		resource.TestStep{
			Config: config("second", "aws_sns_topic.deliveries.name"),
			Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr(trailAddress, "cloud_watch_logs_role_arn", "arn:aws:iam::111122223333:role/writer"),
				resource.TestCheckResourceAttrPair("terraform_data.dependent", "output", "aws_sns_topic.deliveries", "arn"),
			),
		},
	)
}

package acceptance

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestTopicIsAdoptedAfterALostReplyButNeverTakenOver(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "sns", Call: "CreateTopic", Kind: sim.Lost, Status: 500, Times: 1})
	const topic = `
		resource "aws_sns_topic" "this" {
		  name_prefix = var.name
		  fifo_topic  = true
		}
	`
	c.Run(resource.TestStep{
		Config: topic,
		Check: resource.ComposeTestCheckFunc(c.CheckCalls("sns", "CreateTopic", 1),
			resource.TestMatchResourceAttr("aws_sns_topic.this", "name", regexp.MustCompile(`^`+c.Name+`\w+\.fifo$`))),
	}, resource.TestStep{
		Config: topic + `
			resource "aws_sns_topic" "twin" {
			  name       = aws_sns_topic.this.name
			  fifo_topic = true
			}
		`,
		ExpectError: regexp.MustCompile(`import\s+it\s+with\s+the\s+id\s+"arn:aws:sns:`),
	})
}

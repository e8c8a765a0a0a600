package acceptance

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestAWSPartitionThatRefusesTags(t *testing.T) {
	t.Parallel()
	const queue = `
		provider "aws" {
		  region = %q
		  default_tags { tags = { team = "a" } }
		}
		resource "aws_sqs_queue" "this" {
		  name = var.name
		  tags = %s
		}`
	for name, test := range map[string]struct {
		region, tags string
		refused      []string
		failure      string
		stored       string
	}{
		"on create":                 {"us-gov-west-1", `{ own = "b" }`, []string{"CreateQueue"}, "", "map[own:b team:a]"},
		"at all, with default tags": {"us-gov-west-1", "{}", []string{"CreateQueue", "TagQueue", "ListQueueTags"}, "", "<nil>"},
		"at all, with its own":      {"us-gov-west-1", `{ own = "b" }`, []string{"CreateQueue", "TagQueue"}, "Call: TagQueue", ""},
		"in the standard partition": {"us-east-1", "{}", []string{"CreateQueue"}, "Call: CreateQueue", ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			for _, call := range test.refused {
				fault := sim.Fault{Service: "sqs", Call: call, Kind: sim.Refuse, Code: "UnsupportedOperation"}
				if call == "CreateQueue" {
					fault.Target = `"team"`
				}
				c.Inject(fault)
			}
			step := resource.TestStep{Config: fmt.Sprintf(queue, test.region, test.tags), Check: c.CheckStored("sqs/queue", "Tags", test.stored)}
			if test.failure != "" {
				step.ExpectError = says(test.failure)
			}
			c.Run(step)
		})
	}
}

package acceptance

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
)

// A configuration that was generated from the official provider's state holds tags_all.
func TestAWSTagsAllMayBeStatedIfTrue(t *testing.T) {
	queue := func(tag, stated string) string {
		return fmt.Sprintf(`resource "aws_sqs_queue" "q" {
			name     = var.name
			tags     = { team = %q }
			tags_all = { team = %q }
		}`, tag, stated)
	}
	acctest.New(t).Run(
		resource.TestStep{Config: queue("orders", "orders")},
		resource.TestStep{Config: queue("orders", "media"), ExpectError: regexp.MustCompile(`tags_all follows from`)},
		resource.TestStep{Config: queue("media", "media"), Check: resource.TestCheckResourceAttr("aws_sqs_queue.q", "tags_all.team", "media")},
	)
}

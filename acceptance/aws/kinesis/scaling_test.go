package kinesis

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestStreamIsScaledOnceAfterALostReply(t *testing.T) {
	c := acctest.New(t)
	config := func(shards int) string {
		return fmt.Sprintf("resource \"aws_kinesis_stream\" \"this\" {\nname = var.name\nshard_count = %d\n}", shards)
	}
	c.Inject(sim.Fault{Service: "kinesis", Call: "CreateStream", Kind: sim.Lost, Times: 1})
	c.Inject(sim.Fault{Service: "kinesis", Call: "UpdateShardCount", Kind: sim.Lost, Times: 1})
	c.Run(
		resource.TestStep{Config: config(1), Check: c.CheckCalls("kinesis", "CreateStream", 1)},
		resource.TestStep{
			Config: config(2),
			Check:  resource.ComposeTestCheckFunc(c.CheckCalls("kinesis", "UpdateShardCount", 1), c.CheckStored("kinesis/stream", "OpenShardCount", "2")),
		},
	)
}

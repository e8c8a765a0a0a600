package aws

import (
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() {
	handlers["pipes"] = map[string]handler{"CreatePipe": refusingTakenName("DescribePipe", "ConflictException")}
	behaviours["pipes Pipe"] = behaviour{edit: editPipe}
}

// fixedSourceSettings are those that UpdatePipe has no place for.
var fixedSourceSettings = []string{
	"StartingPosition", "StartingPositionTimestamp", "QueueName", "VirtualHost", "TopicName", "ConsumerGroupID", "AdditionalBootstrapServers",
}

// editPipe replaces only the parts of the source's parameters that an update names. A fault's message becomes the reason
// for the failed state.
func editPipe(c *call, pipe, old doc) error {
	source, before := raw.Child(pipe, "SourceParameters"), raw.Child(old, "SourceParameters")
	for part := range before {
		if source[part] == nil {
			source[part] = before[part]
		} else {
			raw.Carry(raw.Child(source, part), raw.Child(before, part), fixedSourceSettings...)
		}
	}
	delete(pipe, private)
	if fault := c.Outcome(sim.State); fault != nil {
		verb, _ := c.op.split()
		pipe[private] = doc{"failed": strings.ToUpper(verb) + "_FAILED", "reason": fault.Message}
	}
	return nil
}

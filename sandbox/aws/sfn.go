package aws

import (
	"cmp"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() {
	handlers["sfn"] = map[string]handler{"CreateStateMachine": putStateMachine, "UpdateStateMachine": putStateMachine}
}

// putStateMachine tries the role where the call sets up logging. Without that, only an execution does.
func putStateMachine(c *call) (*sim.Reply, error) {
	switch role := raw.Text(c.sent, "roleArn"); {
	case cmp.Or(raw.Text(c.sent, "loggingConfiguration", "level"), "OFF") == "OFF":
	case c.stillPropagating(newRole, role):
		return nil, refuse("AccessDeniedException", "Neither the global service principal states.amazonaws.com, nor the regional one is authorized to assume the provided role.")
	case c.stillPropagating(newPermissions, role):
		return nil, refuse("AccessDeniedException", "The state machine IAM Role is not authorized to access the Log Destination")
	}
	return c.corrected()
}

package aws

import (
	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() {
	handlers["eventbridge"] = map[string]handler{
		"CreateConnection":     refusingTakenName("DescribeConnection", "ResourceAlreadyExistsException"),
		"CreateApiDestination": refusingTakenName("DescribeApiDestination", "ResourceAlreadyExistsException"),
	}
}

// refusingTakenName is for a create with which moto would overwrite the object of that Name.
func refusingTakenName(read, code string) handler {
	return func(c *call) (*sim.Reply, error) {
		name := raw.Text(c.sent, "Name")
		switch _, err := c.ask(read, doc{"Name": name}); {
		case err == nil:
			_, noun := c.op.split()
			return nil, refuse(code, "%s %s already exists.", noun, name)
		case !absent(err):
			return nil, err
		}
		return c.corrected()
	}
}

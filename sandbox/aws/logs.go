package aws

import (
	"maps"
	"slices"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() { handlers["cloudwatchlogs"] = map[string]handler{"DeleteLogGroup": deleteLogGroup} }

// deleteLogGroup keeps moto from handing the tags to the next group of that name.
func deleteLogGroup(c *call) (*sim.Reply, error) {
	reply, err := c.corrected()
	if err != nil || !succeeded(reply) {
		return reply, err
	}
	arn := c.arn("logs", "log-group:"+raw.Text(c.sent, "logGroupName"))
	listed, err := c.ask("ListTagsForResource", doc{"resourceArn": arn})
	if keys := slices.Collect(maps.Keys(raw.Child(listed, "tags"))); len(keys) > 0 {
		_, err = c.ask("UntagResource", doc{"resourceArn": arn, "tagKeys": keys})
	}
	return reply, err
}

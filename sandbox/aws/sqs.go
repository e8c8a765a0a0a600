package aws

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

var sqsCorrections = map[string]handler{
	"CreateQueue":        createQueue,
	"SetQueueAttributes": setQueueAttributes,
	"GetQueueAttributes": getQueueAttributes,
	"DeleteQueue":        deleteQueue,
}

var queueRanges = map[string][2]int{
	"DelaySeconds":                  {0, 900},
	"KmsDataKeyReusePeriodSeconds":  {60, 86400},
	"MaximumMessageSize":            {1024, 1 << 20},
	"MessageRetentionPeriod":        {60, 1209600},
	"ReceiveMessageWaitTimeSeconds": {0, 20},
	"VisibilityTimeout":             {0, 43200},
}

func (c *call) queueARN(body doc) string {
	return c.arn("sqs", cmp.Or(raw.Text(body, "QueueName"), path.Base(raw.Text(body, "QueueUrl"))))
}

// settleAttributes checks the attributes, and adds what follows from them: a
// queue has one kind of encryption at a time.
func settleAttributes(attributes doc) error {
	for name, bounds := range queueRanges {
		if n, err := strconv.Atoi(raw.Text(attributes, name)); attributes[name] != nil && (err != nil || n < bounds[0] || n > bounds[1]) {
			return refuse("InvalidAttributeValue", "Invalid value for the parameter %s.", name)
		}
	}
	switch ownKey, managed := raw.Text(attributes, "KmsMasterKeyId") != "", raw.Text(attributes, "SqsManagedSseEnabled") == "true"; {
	case ownKey && managed:
		return refuse("InvalidAttributeName", "You can use one type of server-side encryption (SSE) at one time. You can either enable KMS SSE or SQS SSE.")
	case ownKey:
		attributes["SqsManagedSseEnabled"] = "false"
	case managed:
		attributes["KmsMasterKeyId"] = ""
	}
	return nil
}

const newQueue = "new queue"

// queueIsUsable is false in a queue's first second, for which SQS promises nothing.
func (c *call) queueIsUsable(arn string) bool {
	return c.note("queue", arn) != nil && !c.marked(newQueue, arn)
}

func (c *call) checkRedrive(attributes doc) error {
	text := raw.Text(attributes, "RedrivePolicy")
	policy, _ := decode([]byte(text)) // moto refuses one that is not JSON
	if target := raw.Text(policy, "deadLetterTargetArn"); target != "" && !c.queueIsUsable(target) {
		return refuse("InvalidParameterValue", "Value %s for parameter RedrivePolicy is invalid. Reason: Dead letter target does not exist.", text)
	}
	return nil
}

func createQueue(c *call) (*sim.Reply, error) {
	body := headJSON(c.Request)
	arn, attributes := c.queueARN(body), fill(raw.Child(body, "Attributes"), nil)
	if c.marked("deleted queue", arn) {
		return nil, refuse("QueueDeletedRecently", "You must wait 60 seconds after deleting a queue before you can create another with the same name.")
	}
	if err := cmp.Or(settleAttributes(attributes), c.checkRedrive(attributes)); err != nil {
		return nil, err
	}
	if c.note("queue", arn) != nil {
		delete(body, "tags") // moto would put them in place of the queue's own
	}
	reply, err := c.forwardWith(encode(body))
	if err == nil && succeeded(reply) && c.note("queue", arn) == nil {
		c.mark(newQueue, arn, min(c.Tenant.Timing().Propagation, time.Second))
		c.setNote("queue", arn, attributes)
	}
	return reply, err
}

func setQueueAttributes(c *call) (*sim.Reply, error) {
	body := headJSON(c.Request)
	arn, attributes := c.queueARN(body), fill(raw.Child(body, "Attributes"), nil)
	if c.marked(newQueue, arn) {
		return nil, c.cloud.NotFound(c.Request)
	}
	if err := cmp.Or(settleAttributes(attributes), c.checkRedrive(attributes)); err != nil {
		return nil, err
	}
	note := fill(c.note("queue", arn), nil)
	maps.Copy(note, attributes)
	raw.DropBlank(attributes, "Policy") // reads take it from the note, since moto's versions differ on when they clear it
	reply, err := c.forwardWith(encode(body))
	if err == nil && succeeded(reply) {
		c.setNote("queue", arn, note)
	}
	return reply, err
}

func getQueueAttributes(c *call) (*sim.Reply, error) {
	body := headJSON(c.Request)
	wanted := items(body, "AttributeNames")
	body["AttributeNames"] = []string{"All"}
	reply, err := c.forwardWith(encode(body))
	if err != nil {
		return nil, err
	}
	return amend(reply, func(answer doc) {
		attributes := fill(raw.Child(answer, "Attributes"), nil)
		note := c.note("queue", c.queueARN(body))
		attributes["Policy"], attributes["RedriveAllowPolicy"] = note["Policy"], note["RedriveAllowPolicy"]
		for _, name := range []string{"CreatedTimestamp", "LastModifiedTimestamp"} { // in whole seconds
			attributes[name], _, _ = strings.Cut(raw.Text(attributes, name), ".")
		}
		for _, name := range []string{"Policy", "RedrivePolicy", "RedriveAllowPolicy"} {
			if policy, err := decode([]byte(raw.Text(attributes, name))); err == nil && len(policy) > 0 {
				maps.DeleteFunc(policy, func(_ string, value any) bool { return value == nil })
				attributes[name] = string(encode(policy))
			}
		}
		maps.DeleteFunc(attributes, func(name string, value any) bool {
			return raw.Blank(value) || !slices.Contains(wanted, "All") && !slices.Contains(wanted, any(name))
		})
	})
}

func deleteQueue(c *call) (*sim.Reply, error) {
	reply, err := c.forward()
	if err == nil && succeeded(reply) {
		arn := c.queueARN(headJSON(c.Request))
		c.setNote("queue", arn, nil)
		c.mark("deleted queue", arn, c.Tenant.Timing().Cooldown)
	}
	return reply, err
}

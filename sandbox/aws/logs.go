package aws

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// moto knows nothing of a group's class or protection, and cannot change its key.
var logsCorrections = map[string]handler{
	"CreateLogGroup":                createLogGroup,
	"DescribeLogGroups":             describeLogGroups,
	"DeleteLogGroup":                deleteLogGroup,
	"AssociateKmsKey":               setOnLogGroup("kmsKeyId"),
	"DisassociateKmsKey":            setOnLogGroup("kmsKeyId"),
	"PutLogGroupDeletionProtection": setOnLogGroup("deletionProtectionEnabled"),
}

// logsQuotas are requests a second. Each call has its own.
var logsQuotas = map[string]int{
	"CreateLogGroup": 10, "DeleteLogGroup": 10, "DescribeLogGroups": 10,
	"ListTagsForResource": 5, "TagResource": 5, "UntagResource": 5, "PutRetentionPolicy": 5, "AssociateKmsKey": 5,
}

func (c *call) logGroupARN(body doc) string {
	name := cmp.Or(raw.Text(body, "logGroupName"), raw.Text(body, "logGroupIdentifier"), raw.Text(body, "resourceIdentifier"))
	if strings.HasPrefix(name, "arn:") {
		return strings.TrimSuffix(name, ":*")
	}
	return c.arn("logs", "log-group:"+name)
}

func createLogGroup(c *call) (*sim.Reply, error) {
	reply, err := c.forward()
	if err == nil && succeeded(reply) {
		body := headJSON(c.Request)
		c.setNote("log group", c.logGroupARN(body), doc{
			"kmsKeyId":                  body["kmsKeyId"],
			"logGroupClass":             cmp.Or(raw.Text(body, "logGroupClass"), "STANDARD"),
			"deletionProtectionEnabled": body["deletionProtectionEnabled"] == true,
		})
	}
	return reply, err
}

func setOnLogGroup(field string) handler {
	return func(c *call) (*sim.Reply, error) {
		body := headJSON(c.Request)
		note := c.note("log group", c.logGroupARN(body))
		if note == nil {
			return nil, c.cloud.NotFound(c.Request)
		}
		note[field] = body[field]
		c.setNote("log group", c.logGroupARN(body), note)
		return sim.JSON(http.StatusOK, doc{}), nil
	}
}

func describeLogGroups(c *call) (*sim.Reply, error) {
	reply, err := c.forward()
	if err != nil {
		return nil, err
	}
	return amend(reply, func(answer doc) {
		for _, group := range children(answer, "logGroups") {
			arn := c.logGroupARN(group)
			maps.Copy(group, c.note("log group", arn))
			group["arn"], group["logGroupArn"] = arn+":*", arn
			if group["logGroupClass"] == "DELIVERY" {
				group["retentionInDays"] = 2
			}
			raw.DropBlank(group, "kmsKeyId", "retentionInDays")
		}
	})
}

func deleteLogGroup(c *call) (*sim.Reply, error) {
	arn := c.logGroupARN(headJSON(c.Request))
	if c.note("log group", arn)["deletionProtectionEnabled"] == true {
		return nil, refuse("ValidationException", "Cannot delete log group with deletion protection enabled. Disable deletion protection first.")
	}
	reply, err := c.forward()
	if err != nil || !succeeded(reply) {
		return reply, err
	}
	c.setNote("log group", arn, nil)
	return reply, c.dropLogGroupTags(arn)
}

// dropLogGroupTags keeps moto from handing the tags to the next group of that name.
func (c *call) dropLogGroupTags(arn string) error {
	listed, err := c.ask("cloudwatchlogs", "ListTagsForResource", doc{"resourceArn": arn})
	if keys := slices.Collect(maps.Keys(raw.Child(listed, "tags"))); len(keys) > 0 {
		_, err = c.ask("cloudwatchlogs", "UntagResource", doc{"resourceArn": arn, "tagKeys": keys})
	}
	return err
}

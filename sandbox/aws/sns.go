package aws

import (
	"bytes"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// moto returns only a few of a topic's attributes.
var snsCorrections = map[string]handler{
	"CreateTopic":        createTopic,
	"SetTopicAttributes": setTopicAttribute,
	"GetTopicAttributes": getTopicAttributes,
	"DeleteTopic":        deleteTopic,
}

const topicNote = "topic"

func motoForgets(attribute string) bool {
	return strings.Contains(attribute, "Feedback") ||
		slices.Contains([]string{"ArchivePolicy", "FifoThroughputScope", "SignatureVersion", "TracingConfig"}, attribute)
}

func createTopic(c *call) (*sim.Reply, error) {
	params, note := form(c.Request), doc{}
	for i := 1; params.Has(fmt.Sprintf("Attributes.entry.%d.key", i)); i++ {
		if key := params.Get(fmt.Sprintf("Attributes.entry.%d.key", i)); motoForgets(key) {
			note[key] = params.Get(fmt.Sprintf("Attributes.entry.%d.value", i))
		}
	}
	reply, err := c.forward()
	if arn := c.arn("sns", params.Get("Name")); err == nil && succeeded(reply) && c.note(topicNote, arn) == nil {
		c.setNote(topicNote, arn, note)
	}
	return reply, err
}

func setTopicAttribute(c *call) (*sim.Reply, error) {
	params := form(c.Request)
	reply, err := c.forward()
	if key := params.Get("AttributeName"); err == nil && succeeded(reply) && motoForgets(key) {
		note := fill(c.note(topicNote, params.Get("TopicArn")), nil)
		if note[key] = params.Get("AttributeValue"); note[key] == "" || note[key] == "{}" {
			delete(note, key)
		}
		c.setNote(topicNote, params.Get("TopicArn"), note)
	}
	return reply, err
}

func getTopicAttributes(c *call) (*sim.Reply, error) {
	note := c.note(topicNote, form(c.Request).Get("TopicArn"))
	reply, err := c.forward()
	if err != nil {
		return nil, err
	}
	const end = "</Attributes>"
	var entries []byte
	for _, key := range slices.Sorted(maps.Keys(note)) {
		entries = fmt.Appendf(entries, "<entry><key>%s</key><value>%s</value></entry>", html.EscapeString(key), html.EscapeString(raw.Text(note, key)))
	}
	reply.Body = bytes.Replace(reply.Body, []byte(end), append(entries, end...), 1)
	return reply, nil
}

func deleteTopic(c *call) (*sim.Reply, error) {
	arn := form(c.Request).Get("TopicArn")
	reply, err := c.forward()
	if err == nil && succeeded(reply) {
		c.setNote(topicNote, arn, nil)
	}
	return reply, err
}

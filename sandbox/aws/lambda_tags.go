package aws

import (
	"cmp"
	"maps"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func (c *lambdaCall) tagged() (*sim.Object, error) {
	arn := c.params.Get("Resource")
	if o := cmp.Or(c.lambda.Get(kindFunction, arn), c.lambda.Get(kindMapping, arn)); o != nil {
		return o, nil
	}
	return nil, errNoResource
}

func listTags(c *lambdaCall) (doc, error) {
	o, err := c.tagged()
	if err != nil {
		return nil, err
	}
	return doc{"Tags": fill(raw.Child(o.Data, "Tags"), nil)}, nil
}

func changeTags(c *lambdaCall) (doc, error) {
	o, err := c.tagged()
	if err != nil {
		return nil, err
	}
	tags := fill(raw.Child(o.Data, "Tags"), nil)
	maps.Copy(tags, raw.Child(c.body, "Tags"))
	for _, key := range c.params["tagKeys"] {
		delete(tags, key)
	}
	setTags(o.Data, tags)
	return nil, nil
}

func setTags(data, tags doc) {
	if data["Tags"] = tags; len(tags) == 0 {
		delete(data, "Tags")
	}
}

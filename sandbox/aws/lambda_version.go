package aws

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// fingerprint is equal for equal code and settings.
func fingerprint(data doc) string {
	settings := configuration(data)
	maps.DeleteFunc(settings, func(key string, _ any) bool {
		return key == "RevisionId" || strings.HasPrefix(key, "Last") || strings.HasPrefix(key, "State")
	})
	return string(encode(settings))
}

// publish makes a version, unless nothing has changed since the last one.
func (c *lambdaCall) publish(o *sim.Object) (version *sim.Object, isNew bool) {
	name := latest + ".PUBLISHED"
	if c.body["PublishTo"] == nil {
		last := c.lambda.Get(kindVersion, o.ID+":"+strconv.Itoa(c.versions[o.ID]))
		if last != nil && last.State != "Failed" && c.note("published", o.ID)["from"] == fingerprint(o.Data) {
			return last, false
		}
		c.versions[o.ID]++
		c.setNote("published", o.ID, doc{"from": fingerprint(o.Data)})
		name = strconv.Itoa(c.versions[o.ID])
	}
	data := raw.Clone(configuration(o.Data))
	maps.Copy(data, doc{"Version": name, "FunctionArn": o.ID + ":" + name, "RevisionId": uuid.NewString()})
	if snapStart := raw.Child(data, "SnapStart"); snapStart["ApplyOn"] == "PublishedVersions" {
		snapStart["OptimizationStatus"] = "On"
	}
	version = c.lambda.Put(kindVersion, o.ID+":"+name, data)
	version.Private, version.State = o.Private, o.State
	return version, true
}

func publishVersion(c *lambdaCall) (doc, error) {
	o, err := c.idle()
	if err != nil {
		return nil, err
	}
	if sum := raw.Text(c.body, "CodeSha256"); sum != "" && sum != o.Data["CodeSha256"] {
		return nil, invalid("CodeSHA256 (%s) is different from current CodeSHA256 in $LATEST (%s). Please try again with the CodeSHA256 in $LATEST.", sum, o.Data["CodeSha256"])
	}
	version, isNew := c.publish(o)
	if !isNew {
		return version.Data, nil
	}
	version.Data["Description"] = cmp.Or(raw.Text(c.body, "Description"), raw.Text(o.Data, "Description"))
	// A version is ready at once, unless it needs a snapshot or instances of its own.
	prepares := raw.Text(o.Data, "SnapStart", "ApplyOn") == "PublishedVersions" || o.Data["CapacityProviderConfig"] != nil
	if fault := c.Outcome(sim.State, sim.Operation); fault != nil || prepares {
		c.activate(version, c.Tenant.Timing().Operation, fault)
	} else {
		finish(version, "State", nil)
	}
	return version.Data, nil
}

func listVersions(c *lambdaCall) (doc, error) {
	o, err := c.function()
	if err != nil {
		return nil, err
	}
	all := []doc{fill(doc{"FunctionArn": o.ID + ":" + latest}, o.Data)}
	return c.page("Versions", schemas.FunctionConfiguration, append(all, dataOf(c.visible(kindVersion, o.ID+":"))...))
}

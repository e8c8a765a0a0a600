package aws

import (
	"crypto/rand"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// API keys and usage plans.

func checkAPIKey(c *restCall, key doc) error {
	fill(key, doc{"value": (rand.Text() + rand.Text())[:40]})
	if slices.ContainsFunc(c.below("ApiKey", "/apikeys"), func(o *sim.Object) bool { return o.Data["value"] == key["value"] && o.Data["id"] != key["id"] }) {
		return refuse("ConflictException", "API Key already exists")
	}
	return nil
}

func showAPIKey(c *restCall, key doc) {
	if c.Call != "CreateApiKey" && lookUp(c.sent, "includeValue", "includeValues") != "true" {
		delete(key, "value")
	}
}

func releaseAPIKey(c *restCall, key doc) error {
	for _, o := range c.below("UsagePlanKey", "/usageplans") {
		if o.Data["id"] == key["id"] {
			c.served.Delete(o.Kind, o.ID)
		}
	}
	return nil
}

func planStagePath(stage doc) string {
	return "/restapis/" + raw.Text(stage, "apiId") + "/stages/" + raw.Text(stage, "stage")
}

func checkUsagePlan(c *restCall, plan doc) error {
	for _, stage := range children(plan, "apiStages") {
		if c.at("Stage", planStagePath(stage)) == nil {
			return refuse("NotFoundException", "API Stage not found: %v:%v", stage["apiId"], stage["stage"])
		}
		for method := range raw.Child(stage, "throttle") {
			fill(raw.Child(stage, "throttle", method), doc{"burstLimit": 0.0, "rateLimit": 0.0})
		}
	}
	return nil
}

// releaseFromPlans takes a stage, or all the stages of an API, out of the usage plans.
func releaseFromPlans(c *restCall, _ doc) error {
	for _, plan := range c.below("UsagePlan", "/usageplans") {
		plan.Data["apiStages"] = raw.Array(slices.DeleteFunc(children(plan.Data, "apiStages"), func(stage doc) bool {
			return strings.HasPrefix(planStagePath(stage)+"/", c.path+"/")
		}))
	}
	return nil
}

func releaseUsagePlan(_ *restCall, plan doc) error {
	if len(items(plan, "apiStages")) > 0 {
		return restRefusal("Cannot delete Usage Plan %s because there are API Stages associated with it", plan["id"])
	}
	return nil
}

func checkUsagePlanKey(c *restCall, key doc) error {
	if c.at("ApiKey", "/apikeys/"+raw.Text(key, "id")) == nil {
		return refuse("NotFoundException", "Invalid API Key identifier specified")
	}
	return nil
}

func showUsagePlanKey(c *restCall, key doc) {
	raw.Carry(key, c.at("ApiKey", "/apikeys/"+raw.Text(key, "id")).Data, "name", "value")
}

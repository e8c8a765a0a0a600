package ibm

import (
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

var policyAPI = &api{name: "iampolicymanagementv1", errors: policyErrors, idHeader: "Transaction-Id", routes: []route{
	{"GET /v2/roles", "ListRoles", sim.List, nil, listRoles},
	{"POST /v2/policies", "CreateV2Policy", sim.Write, nil, createPolicy},
	{"GET /v2/policies", "ListV2Policies", sim.List, nil, listPolicies},
	{"GET /v2/policies/{id}", "GetV2Policy", sim.Get, policies, getPolicy},
	{"PUT /v2/policies/{id}", "ReplaceV2Policy", sim.Write, policies, replacePolicy},
	{"DELETE /v2/policies/{id}", "DeleteV2Policy", sim.Write, policies, deletePolicy},
	{"DELETE /v1/policies/{id}", "DeletePolicy", sim.Write, policies, deletePolicy},
}}

var policies = &kind{name: "iam/policy", noun: "policy", stateField: "state", owner: policyAccount}

var policyFields = []field{
	{"type", required, oneOf("authorization", "access")},
	{"description", optional, sized(0, 300)},
	{"subject", required, anyObject},
	{"resource", required, anyObject},
	{"control", required, anyObject},
}

const (
	serviceRolePrefix = "crn:v1:bluemix:public:iam::::serviceRole:"
	systemRolePrefix  = "crn:v1:bluemix:public:iam::::role:"
)

var (
	serviceRoles = roles(serviceRolePrefix, "Reader", "Writer", "Manager", "SecretsReader")
	systemRoles  = roles(systemRolePrefix, "Viewer", "Operator", "Editor", "Administrator")
)

// policyState is what IAM knows of a policy beyond its JSON.
type policyState struct {
	etag     string
	revision int
	enforced doc // the revision that has reached the services, if any has
}

func stateOfPolicy(o *sim.Object) *policyState { return o.Private.(*policyState) }

func roles(prefix string, names ...string) []doc {
	var all []doc
	for _, name := range names {
		all = append(all, doc{"display_name": name, "crn": prefix + name, "actions": []string{}})
	}
	return all
}

func listRoles(c *call) (*sim.Reply, error) {
	reply := doc{"custom_roles": []doc{}, "service_roles": []doc{}, "system_roles": systemRoles}
	if service := c.query.Get("service_name"); service != "" && service != "resource-controller" {
		reply["service_roles"] = sim.Visible(c.Request, serviceRoles)
	}
	return sim.JSON(http.StatusOK, reply), nil
}

func attributes(policy doc, side string) []doc { return raw.Items[doc](policy, side, "attributes") }

func policyAccount(policy doc) string { return attributeValue(policy, "resource", "accountId") }

func attributeValue(policy doc, side, key string) string {
	for _, a := range attributes(policy, side) {
		if a["key"] == key {
			return raw.Text(a, "value")
		}
	}
	return ""
}

// sourceAndTarget is equal for two policies that conflict: roles make no difference.
func sourceAndTarget(policy doc) string {
	terms := []string{raw.Text(policy, "type")}
	for _, side := range []string{"subject", "resource"} {
		for _, a := range attributes(policy, side) {
			terms = append(terms, fmt.Sprintln(side, a["key"], a["operator"], a["value"]))
		}
	}
	slices.Sort(terms)
	return fmt.Sprint(terms)
}

func grantedRoles(policy doc) []string {
	var ids []string
	for _, role := range raw.Items[doc](policy, "control", "grant", "roles") {
		ids = append(ids, raw.Text(role, "role_id"))
	}
	return ids
}

func validAttribute(a doc) bool {
	switch a["operator"] {
	case "stringEquals", "stringMatch":
		return raw.Text(a, "key") != "" && raw.Text(a, "value") != ""
	case "stringExists":
		return raw.Text(a, "key") != "" && is[bool](a["value"])
	}
	return false
}

// acceptPolicy checks the body of a create or a replace.
func acceptPolicy(c *call) (doc, error) {
	policy, err := accept(c.body, policyFields)
	if err != nil {
		return nil, err
	}
	for _, side := range []string{"subject", "resource"} {
		all := attributes(policy, side)
		if len(all) == 0 || slices.ContainsFunc(all, func(a doc) bool { return !validAttribute(a) }) {
			return nil, refuse(http.StatusBadRequest, "The %s needs attributes, each with a key, an operator and a value that suits it.", side)
		}
	}
	if policy["type"] == "authorization" && attributeValue(policy, "subject", "accountId") == "" {
		return nil, refuse(http.StatusBadRequest, "The subject of an authorization needs an accountId.")
	}
	if err := c.checkAccount(policyAccount(policy)); err != nil {
		return nil, err
	}
	granted := grantedRoles(policy)
	if len(granted) == 0 {
		return nil, refuse(http.StatusBadRequest, "A policy needs a role.")
	}
	for _, id := range granted {
		if !slices.ContainsFunc(slices.Concat(serviceRoles, systemRoles), func(role doc) bool { return role["crn"] == id }) {
			return nil, sim.Errorf(http.StatusNotFound, "role_not_found", "The role %s was not found.", id)
		}
	}
	wanted := sourceAndTarget(policy)
	for _, other := range c.all(policies, doc{"state": "active"}) {
		if other != c.object && sourceAndTarget(other.Data) == wanted {
			conflict := refuse(http.StatusConflict, "The policy %s has the same subject and resource.", other.ID)
			// The SDK types policy as a string, but IAM sends the whole object.
			conflict.Details = doc{"conflicts_with": doc{"etag": stateOfPolicy(other).etag, "policy": raw.Clone(other.Data)}}
			return nil, conflict
		}
	}
	return policy, nil
}

func createPolicy(c *call) (*sim.Reply, error) {
	policy, err := acceptPolicy(c)
	if err != nil {
		return nil, err
	}
	id := uuid.NewString()
	o := c.put(policies, id, doc{
		"id": id, "href": c.baseURL + "/v2/policies/" + id,
		"created_at": raw.Timestamp(c.store.Now()), "created_by_id": c.caller.iamID,
	})
	o.Private = &policyState{}
	policies.setState(o, "active")
	revisePolicy(c, policy)
	return showPolicy(c, http.StatusCreated)
}

func replacePolicy(c *call) (*sim.Reply, error) {
	if c.object.State == "deleted" {
		return nil, policies.notFound(c.object.ID)
	}
	if c.HTTP.Header.Get("If-Match") != stateOfPolicy(c.object).etag {
		return nil, refuse(http.StatusConflict, "If-Match is not the policy's current ETag.")
	}
	policy, err := acceptPolicy(c)
	if err != nil {
		return nil, err
	}
	revisePolicy(c, policy)
	return showPolicy(c, http.StatusOK)
}

// revisePolicy shows a revision at once, and enforces it once it has propagated.
func revisePolicy(c *call, policy doc) {
	o, state := c.object, stateOfPolicy(c.object)
	delete(o.Data, "description")
	maps.Copy(o.Data, policy)
	o.Data["last_modified_at"], o.Data["last_modified_by_id"] = raw.Timestamp(c.store.Now()), c.caller.iamID
	state.revision++
	state.etag = fmt.Sprintf("%d-%s", state.revision, compact(uuid.NewString()))
	revision, timing := state.revision, c.Tenant.Timing()
	c.store.After(timing.Of(o.ID, timing.Propagation), func() {
		if state.revision == revision {
			state.enforced = policy
		}
	})
}

func getPolicy(c *call) (*sim.Reply, error) { return showPolicy(c, http.StatusOK) }

func showPolicy(c *call, status int) (*sim.Reply, error) {
	reply := sim.JSON(status, c.object.Data)
	reply.Header.Set("ETag", stateOfPolicy(c.object).etag)
	return reply, nil
}

func deletePolicy(c *call) (*sim.Reply, error) {
	if c.object.State == "deleted" {
		return nil, policies.notFound(c.object.ID)
	}
	policies.setState(c.object, "deleted")
	c.object.Hidden = true
	return noBody(http.StatusNoContent)
}

func listPolicies(c *call) (*sim.Reply, error) {
	if err := c.checkAccount(c.query.Get("account_id")); err != nil {
		return nil, err
	}
	usuallyShown := func(o *sim.Object) bool { return c.query.Has("state") || o.State == "active" }
	return startPage(c, "policies", c.listed(policies, usuallyShown, "type", "state"))
}

// mayManage says whether an enforced authorization lets one instance manage
// the instance with the target CRN.
func (cu *Customer) mayManage(source *sim.Object, targetCRN string) bool {
	target := cu.store.Get(instances.name, targetCRN)
	if target == nil || deleted(target) {
		return false
	}
	return slices.ContainsFunc(cu.store.List(policies.name, ""), func(o *sim.Object) bool {
		policy := stateOfPolicy(o).enforced
		return o.State == "active" && policy["type"] == "authorization" &&
			slices.Contains(grantedRoles(policy), serviceRolePrefix+"Manager") &&
			covers(attributes(policy, "subject"), source) && covers(attributes(policy, "resource"), target)
	})
}

func covers(conditions []doc, instance *sim.Object) bool {
	name := crnOf(instance)
	facts := map[string]string{
		"serviceName": name.service, "accountId": name.account, "serviceInstance": name.instance,
		"region": name.location, "resourceGroupId": raw.Text(instance.Data, "resource_group_id"),
	}
	return !slices.ContainsFunc(conditions, func(a doc) bool {
		fact, exists := facts[raw.Text(a, "key")]
		switch a["operator"] {
		case "stringExists":
			return exists != raw.Flag(a, "value")
		case "stringMatch":
			matched, err := path.Match(raw.Text(a, "value"), fact)
			return !exists || !matched || err != nil
		}
		return fact != raw.Text(a, "value")
	})
}

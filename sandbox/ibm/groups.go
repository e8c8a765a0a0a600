package ibm

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

var groupAPI = &api{name: "resourcemanagerv2", errors: listedErrors, idHeader: "Transaction-Id", routes: []route{
	{"POST /v2/resource_groups", "CreateResourceGroup", sim.Write, nil, createResourceGroup},
	{"GET /v2/resource_groups", "ListResourceGroups", sim.List, nil, listResourceGroups},
	{"GET /v2/resource_groups/{id}", "GetResourceGroup", sim.Get, resourceGroups, get},
	{"PATCH /v2/resource_groups/{id}", "UpdateResourceGroup", sim.Write, resourceGroups, patchNamed(resourceGroupFields)},
	{"DELETE /v2/resource_groups/{id}", "DeleteResourceGroup", sim.Write, resourceGroups, deleteResourceGroup},
}}

var resourceGroups = &kind{name: "resourcemanager/group", noun: "resource group", owner: accountField, stateField: "state"}

var resourceGroupFields = []field{{"name", required | mutable, sized(1, 40)}}

func groupCRN(account, id string) string {
	return crn{service: "resource-controller", account: account}.child("resource-group", id).String()
}

func (cu *Customer) putGroup(account, id, name string) *sim.Object {
	now, quota := raw.Timestamp(cu.store.Now()), stableID("quota")
	o := cu.store.Put(resourceGroups.name, id, doc{
		"id": id, "crn": groupCRN(account, id), "account_id": account, "name": name, "default": false,
		"quota_id": quota, "quota_url": "/v2/quota_definitions/" + quota, "resource_linkages": []any{},
		"payment_methods_url": "/v2/resource_groups/" + id + "/payment_methods",
		"teams_url":           "/v2/resource_groups/" + id + "/teams", "created_at": now, "updated_at": now,
	})
	resourceGroups.setState(o, "ACTIVE")
	return o
}

func createResourceGroup(c *call) (*sim.Reply, error) {
	body, err := accept(c.body, resourceGroupFields)
	if err != nil {
		return nil, err
	}
	if err := c.checkNameFree(resourceGroups, body); err != nil {
		return nil, err
	}
	o := c.putGroup(c.caller.account, compact(uuid.NewString()), raw.Text(body, "name"))
	return sim.JSON(http.StatusCreated, doc{"id": o.ID, "crn": o.Data["crn"]}), nil
}

func listResourceGroups(c *call) (*sim.Reply, error) {
	if err := c.checkAccount(cmp.Or(c.query.Get("account_id"), c.caller.account)); err != nil {
		return nil, err
	}
	keep := func(o *sim.Object) bool { return c.query.Get("default") != "true" || raw.Flag(o.Data, "default") }
	return sim.JSON(http.StatusOK, doc{"resources": c.listed(resourceGroups, keep, "name")}), nil
}

func deleteResourceGroup(c *call) (*sim.Reply, error) {
	members := c.all(instances, doc{"resource_group_id": c.object.ID})
	if raw.Flag(c.object.Data, "default") || slices.ContainsFunc(members, func(o *sim.Object) bool { return o.State != "removed" }) {
		return nil, refuse(http.StatusBadRequest, "The group is the default one, or has instances, counting those in reclamation.")
	}
	return remove(c)
}

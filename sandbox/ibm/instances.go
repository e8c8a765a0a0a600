package ibm

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

var controllerAPI = &api{name: "resourcecontrollerv2", errors: controllerErrors, idHeader: "Transaction-Id", routes: []route{
	{"POST /v2/resource_instances", "CreateResourceInstance", sim.Write, nil, createInstance},
	{"GET /v2/resource_instances", "ListResourceInstances", sim.List, nil, listInstances},
	{"GET /v2/resource_instances/{id}", "GetResourceInstance", sim.Get, instances, get},
	{"PATCH /v2/resource_instances/{id}", "UpdateResourceInstance", sim.Write, instances, updateInstance},
	{"DELETE /v2/resource_instances/{id}", "DeleteResourceInstance", sim.Write, instances, deleteInstance},
	{"GET /v1/reclamations", "ListReclamations", sim.List, nil, listReclamations},
	{"POST /v1/reclamations/{id}/actions/{action}", "RunReclamationAction", sim.Write, reclamations, runReclamationAction},
}}

var (
	instances = &kind{
		name: "resourcecontroller/instance", noun: "instance", owner: accountField,
		alias: "guid", stateField: "state", withheld: []string{"tags"},
	}
	reclamations = &kind{name: "resourcecontroller/reclamation", noun: "reclamation", owner: accountField, stateField: "state"}
)

var instanceFields = []field{
	{"name", required | mutable, matching(`^[\p{L}\p{N} ._:-]{1,180}$`)},
	{"resource_plan_id", required | mutable, someText},
	{"parameters", mutable, anyObject},
	{"allow_cleanup", mutable, anyBool},
	{"target", required, someText},
	{"resource_group", required, someText},
	{"tags", optional, tagList},
}

var instancePager = pager{offset: "start", limit: "limit", usual: 100, most: 100}

// crnOf parses the id of an instance or a certificate.
func crnOf(o *sim.Object) crn {
	name, _ := parseCRN(o.ID)
	return name
}

// deleted takes an instance or a Code Engine project.
func deleted(o *sim.Object) bool {
	return o.State == "removed" || o.State == "pending_reclamation" || o.State == "soft_deleted"
}

func (cu *Customer) putInstance(by identity, guid, group string, d *deployment) *sim.Object {
	id := crn{service: d.name, location: d.location, account: by.account, instance: guid}.String()
	now, path := raw.Timestamp(cu.store.Now()), "/v2/resource_instances/"+guid
	o := cu.store.Put(instances.name, id, doc{
		"id": id, "crn": id, "guid": guid, "url": path, "type": "service_instance",
		"account_id": by.account, "region_id": d.location, "target_crn": d.catalogCRN(),
		"resource_id": stableID(d.name), "resource_group_id": group, "resource_group_crn": groupCRN(by.account, group),
		"created_at": now, "created_by": by.iamID, "updated_at": now, "updated_by": "",
		"deleted_at": nil, "deleted_by": "", "restored_at": nil, "restored_by": "",
		"scheduled_reclaim_at": nil, "scheduled_reclaim_by": "",
		"allow_cleanup": false, "locked": false, "migrated": false, "onetime_credentials": false,
		"dashboard_url":     "https://cloud.ibm.com/services/" + d.name + "/" + url.QueryEscape(id),
		"resource_keys_url": path + "/resource_keys", "resource_aliases_url": path + "/resource_aliases",
		"resource_bindings_url": path + "/resource_bindings", "extensions": doc{},
	})
	setPlan(o, d.planID, now)
	if d.name == secretsManagerService {
		cu.openVault(o)
	}
	return o
}

func setPlan(instance *sim.Object, plan, now string) {
	history := append(raw.Items[doc](instance.Data, "plan_history"), doc{"resource_plan_id": plan, "start_date": now})
	instance.Data["resource_plan_id"], instance.Data["plan_history"] = plan, raw.Array(history)
}

func setLastOperation(instance *sim.Object, operation, state, description string) {
	instance.Data["last_operation"] = doc{
		"type": operation, "state": state, "async": true, "cancelable": false, "poll": state == "in progress",
		"description": cmp.Or(description, "Instance "+operation+": "+state),
	}
}

// operate starts an operation on the call's instance, and runs done if it succeeds.
func operate(c *call, operation string, takes time.Duration, done func()) {
	o := c.object
	setLastOperation(o, operation, "in progress", "")
	c.work(takes, func(fault *sim.Fault) {
		if fault == nil {
			setLastOperation(o, operation, "succeeded", "")
			done()
			return
		}
		setLastOperation(o, operation, "failed", fault.Message)
		if fault.Code != "" {
			raw.Child(o.Data, "last_operation")["reason_code"] = fault.Code
		}
		if o.State == "provisioning" {
			instances.setState(o, "failed")
		}
	})
}

func createInstance(c *call) (*sim.Reply, error) {
	body, err := accept(c.body, instanceFields)
	if err != nil {
		return nil, err
	}
	plan, target, group := raw.Text(body, "resource_plan_id"), raw.Text(body, "target"), raw.Text(body, "resource_group")
	d := findDeployment(plan, target)
	if d == nil {
		return nil, refuse(http.StatusBadRequest, "The plan %s is not deployed at %s.", plan, target)
	}
	if c.find(resourceGroups, group) == nil {
		return nil, refuse(http.StatusBadRequest, "The account has no resource group %s.", group)
	}
	if err := checkPlanLimit(c, plan); err != nil {
		return nil, err
	}
	o := c.putInstance(c.caller, uuid.NewString(), group, d)
	c.kind, c.object = instances, o
	maps.Copy(o.Data, without(body, "target", "resource_group", "tags"))
	attach(c, o, raw.Items[string](body, "tags"))
	instances.setState(o, "provisioning")
	operate(c, "create", c.Tenant.Timing().Provision, func() { instances.setState(o, "active") })
	return c.show(http.StatusAccepted)
}

func checkPlanLimit(c *call, plan string) error {
	var kept, today int
	for _, o := range c.all(instances, doc{"resource_plan_id": plan}) {
		if o.State != "removed" {
			kept++
		}
		if !is[seeded](o.Private) && time.Since(o.Created) < 24*time.Hour {
			today++
		}
	}
	switch {
	case plan == planID(secretsManagerService, "trial") && kept >= 1:
		return refuse(http.StatusBadRequest, "An account can have one trial instance, counting one in reclamation.")
	case plan == planID(secretsManagerService, "standard") && today >= 10:
		return refuse(http.StatusBadRequest, "An account can create ten standard instances a day.")
	}
	return nil
}

func checkNotDeleted(instance *sim.Object) error {
	switch instance.State {
	case "removed":
		return refuse(http.StatusGone, "The instance has been removed.")
	case "pending_reclamation":
		return refuse(http.StatusUnprocessableEntity, "The instance is pending reclamation.")
	}
	return nil
}

// updateInstance renames at once; the rest waits for the service's broker.
func updateInstance(c *call) (*sim.Reply, error) {
	o := c.object
	if err := cmp.Or(checkNotDeleted(o), checkPatch(c.body, instanceFields)); err != nil {
		return nil, err
	}
	if o.State != "active" {
		return nil, refuse(http.StatusUnprocessableEntity, "An instance that is %s cannot be updated.", o.State)
	}
	plan := cmp.Or(raw.Text(c.body, "resource_plan_id"), raw.Text(o.Data, "resource_plan_id"))
	d := findDeployment(plan, crnOf(o).location)
	if d == nil || d.name != crnOf(o).service {
		return nil, refuse(http.StatusBadRequest, "The instance cannot move to the plan %s.", plan)
	}
	o.Data["name"] = cmp.Or(c.body["name"], o.Data["name"])
	o.Data["updated_at"], o.Data["updated_by"] = raw.Timestamp(c.store.Now()), c.caller.iamID
	operate(c, "update", c.Tenant.Timing().Operation, func() {
		if plan != o.Data["resource_plan_id"] {
			setPlan(o, plan, raw.Timestamp(c.store.Now()))
			o.Data["target_crn"] = d.catalogCRN()
		}
		maps.Copy(o.Data, c.body)
	})
	return c.show(http.StatusOK)
}

func deleteInstance(c *call) (*sim.Reply, error) {
	o := c.object
	if err := checkNotDeleted(o); err != nil {
		return nil, err
	}
	reclaims := o.State == "active" && findDeployment(raw.Text(o.Data, "resource_plan_id"), crnOf(o).location).reclaims
	operate(c, "delete", c.Tenant.Timing().Operation, func() {
		o.Hidden = true
		if reclaims {
			scheduleReclamation(c, o)
		} else {
			removeInstance(c, o)
		}
	})
	return c.show(http.StatusAccepted)
}

func removeInstance(c *call, o *sim.Object) {
	instances.setState(o, "removed")
	o.Data["deleted_at"], o.Data["deleted_by"] = raw.Timestamp(c.store.Now()), c.caller.iamID
}

func listInstances(c *call) (*sim.Reply, error) {
	usuallyShown := func(o *sim.Object) bool {
		return c.query.Has("state") || slices.Contains([]string{"active", "provisioning"}, o.State)
	}
	p, err := instancePager.cut(c, c.listed(instances, usuallyShown,
		"name", "guid", "resource_group_id", "resource_id", "resource_plan_id", "type", "sub_type", "state"))
	if err != nil {
		return nil, err
	}
	reply := doc{"rows_count": len(p.Items), "resources": p.Items, "next_url": nil}
	if p.More() {
		reply["next_url"] = instancePager.link(c, p.End())
	}
	return sim.JSON(http.StatusOK, reply), nil
}

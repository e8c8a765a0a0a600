package ibm

import (
	"maps"
	"net/http"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const reclamationPeriod = 7 * 24 * time.Hour

func scheduleReclamation(c *call, instance *sim.Object) {
	instances.setState(instance, "pending_reclamation")
	due := putReclamation(c, instance, raw.Text(instance.Data, "guid"))
	instance.Data["scheduled_reclaim_at"], instance.Data["scheduled_reclaim_by"] = due, c.caller.iamID
}

// putReclamation returns when the deleted instance or project will be erased.
func putReclamation(c *call, of *sim.Object, guid string) (due string) {
	id, due := uuid.NewString(), raw.Timestamp(c.store.Now().Add(reclamationPeriod))
	o := c.store.Put(reclamations.name, id, c.stamped(doc{
		"id": id, "entity_crn": of.Data["crn"], "resource_instance_id": guid, "target_time": due,
		"account_id": c.caller.account, "resource_group_id": of.Data["resource_group_id"],
	}))
	o.Hidden = true
	reclamations.setState(o, "SCHEDULED")
	return due
}

func listReclamations(c *call) (*sim.Reply, error) {
	found := c.listed(reclamations, nil, "account_id", "resource_instance_id", "resource_group_id")
	return sim.JSON(http.StatusOK, doc{"resources": found}), nil
}

func runReclamationAction(c *call) (*sim.Reply, error) {
	state, known := map[string]string{"reclaim": "RECLAIMING", "restore": "RESTORING"}[c.params["action"]]
	if !known {
		return nil, refuse(http.StatusBadRequest, "The action %q is neither reclaim nor restore.", c.params["action"])
	}
	if guid := raw.Text(c.object.Data, "resource_instance_id"); c.find(projects, guid) != nil {
		reclaimProject(c, c.find(projects, guid))
	} else {
		reclaimInstance(c, c.find(instances, guid))
	}
	reclamations.setState(c.object, state)
	c.store.Delete(reclamations.name, c.object.ID)
	return c.show(http.StatusOK)
}

func reclaimInstance(c *call, instance *sim.Object) {
	if c.params["action"] == "reclaim" {
		removeInstance(c, instance)
		return
	}
	instances.setState(instance, "active")
	setLastOperation(instance, "restore", "succeeded", "")
	instance.Hidden = is[seeded](instance.Private)
	maps.Copy(instance.Data, doc{
		"restored_at": raw.Timestamp(c.store.Now()), "restored_by": c.caller.iamID,
		"scheduled_reclaim_at": nil, "scheduled_reclaim_by": "",
	})
}

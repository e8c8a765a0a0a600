package ibm

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// codeEnginePrefix stands in for the host name that each region has.
const codeEnginePrefix = "/code-engine/{region}/v2"

var codeEngineAPI = &api{
	name: "codeengine", prefix: codeEnginePrefix, errors: listedErrors, idHeader: "X-Transaction-Id", enter: enterProject, mergePatch: true,
	routes: slices.Concat([]route{
		{"POST /projects", "CreateProject", sim.Write, nil, createProject},
		{"GET /projects", "ListProjects", sim.List, nil, listProjects},
		{"GET /projects/{id}", "GetProject", sim.Get, projects, get},
		{"DELETE /projects/{id}", "DeleteProject", sim.Write, projects, deleteProject},
		{"GET /projects/{project}/apps/{app}/revisions/{id}", "GetAppRevision", sim.Get, revisions, get},
	}, app.routes(), job.routes(), function.routes(), configMap.routes(), projectSecret.routes(), domainMapping.routes()),
}

var projects = &kind{name: "codeengine/project", noun: "project", owner: accountField, stateField: "status"}

var projectFields = []field{
	{"name", required, matching(`^([^\x00-\x7F]|[a-zA-Z0-9._: -]){1,128}$`)},
	{"resource_group_id", optional, matching(`^[a-z0-9]{32}$`)},
}

// maxProjects is for one region, and counts those that can be restored.
const maxProjects = 20

// enterProject lets a call reach only the projects of its region, and the contents only of an active one.
func enterProject(c *call) error {
	id := cmp.Or(c.params["project"], c.params["id"])
	if id == "" {
		return nil
	}
	project := c.find(projects, id)
	switch inside := c.params["project"] != ""; {
	case project == nil || project.Data["region"] != c.params["region"] || inside && project.Hidden:
		return projects.notFound(id)
	case inside && project.State != "active":
		return refuse(http.StatusBadRequest, "Project is not yet active.")
	}
	c.within = id + "/"
	return nil
}

// placed adds what Code Engine says of every new object. Its times have no fractions.
func (c *call) placed(data doc, resourceType, id, pathName string) doc {
	return raw.Merged(data, doc{
		"id": id, "resource_type": resourceType, "region": c.params["region"],
		"href": c.baseURL + c.HTTP.URL.Path + "/" + pathName, "created_at": c.store.Now().UTC().Format(time.RFC3339),
	})
}

func createProject(c *call) (*sim.Reply, error) {
	given, err := accept(c.body, projectFields)
	if err != nil {
		return nil, err
	}
	region, id := c.params["region"], uuid.NewString()
	group := cmp.Or(raw.Text(given, "resource_group_id"), c.first(resourceGroups, doc{"default": true}).ID)
	switch {
	case c.find(resourceGroups, group) == nil:
		return nil, refuse(http.StatusBadRequest, "The account has no resource group %s.", group)
	case c.first(projects, doc{"name": given["name"], "region": region}) != nil:
		return nil, refuse(http.StatusConflict, "The project name %s is in use in %s.", given["name"], region)
	case len(c.all(projects, doc{"region": region})) >= maxProjects:
		return nil, refuse(http.StatusBadRequest, "An account can have %d projects in a region.", maxProjects)
	}
	o := c.put(projects, id, c.placed(doc{
		"name": given["name"], "resource_group_id": group, "account_id": c.caller.account,
		"crn": crn{service: "codeengine", location: region, account: c.caller.account, instance: id}.String(),
	}, "project_v2", id, id))
	projects.setState(o, "creating")
	c.work(c.Tenant.Timing().Provision, func(fault *sim.Fault) {
		if projects.setState(o, "active"); fault != nil {
			projects.setState(o, "creation_failed")
		}
	})
	return c.show(http.StatusAccepted)
}

func listProjects(c *call) (*sim.Reply, error) {
	return startPage(c, "projects", c.listed(projects, nil))
}

// deleteProject leaves the project and its contents for a reclamation to restore or erase.
func deleteProject(c *call) (*sim.Reply, error) {
	if c.object.Hidden {
		return nil, projects.notFound(c.object.ID)
	}
	delete(c.operations, c.object)
	projects.setState(c.object, "soft_deleted")
	c.object.Hidden = true
	putReclamation(c, c.object, c.object.ID)
	return noBody(http.StatusAccepted)
}

func reclaimProject(c *call, project *sim.Object) {
	if c.params["action"] == "restore" {
		projects.setState(project, "active")
		project.Hidden = false
		return
	}
	c.store.Delete(projects.name, project.ID)
	for _, k := range []*kind{apps, revisions, jobs, functions, configMaps, projectSecrets, domainMappings} {
		for _, o := range c.store.List(k.name, project.ID+"/") {
			c.store.Delete(k.name, o.ID)
		}
	}
}

package ibm

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// component is one sort of object in a Code Engine project. Object.Private holds its settings as they were given.
type component struct {
	*kind
	typeName string // as in CreateApp
	path     string // of its collection
	fields   []field
	defaults doc
	replaces bool // an update is a PUT, and not a merge patch
	// complete checks what one field cannot, and adds what the service works out.
	complete func(c *call, data doc) error
	// deploy starts the work that follows each write, if there is any.
	deploy func(c *call)
}

func (p *component) routes() []route {
	collection := "/projects/{project}/" + p.path
	update := route{"PATCH " + collection + "/{id}", "Update" + p.typeName, sim.Write, p.kind, p.update}
	if p.replaces {
		update.pattern, update.name = "PUT "+collection+"/{id}", "Replace"+p.typeName
	}
	return []route{
		{"POST " + collection, "Create" + p.typeName, sim.Write, nil, p.create},
		{"GET " + collection, "List" + p.typeName + "s", sim.List, nil, p.list},
		{"GET " + collection + "/{id}", "Get" + p.typeName, sim.Get, p.kind, getTagged},
		update,
		{"DELETE " + collection + "/{id}", "Delete" + p.typeName, sim.Write, p.kind, p.delete},
	}
}

func (p *component) list(c *call) (*sim.Reply, error) {
	return startPage(c, p.path, c.listed(p.kind, nil))
}

func (p *component) resourceType() string { return strings.TrimSuffix(p.path, "s") + "_v2" }

// render checks the settings, and returns the object with them, its defaults and what it keeps.
func (p *component) render(c *call, given, kept doc) (doc, error) {
	settings, err := accept(given, p.fields)
	if err != nil {
		return nil, err
	}
	version, _ := strconv.Atoi(raw.Text(kept, "entity_tag")) // a new object has none
	data := raw.Merged(raw.Merged(kept, p.defaults), settings)
	if data["entity_tag"] = strconv.Itoa(version + 1); p.complete != nil {
		err = p.complete(c, data)
	}
	return data, err
}

func (p *component) create(c *call) (*sim.Reply, error) {
	name := raw.Text(c.body, "name")
	data, err := p.render(c, c.body, c.placed(doc{"project_id": c.params["project"]}, p.resourceType(), uuid.NewString(), name))
	if err != nil {
		return nil, err
	}
	if c.find(p.kind, name) != nil {
		return nil, refuse(http.StatusConflict, "The %s %s already exists.", p.noun, name)
	}
	c.put(p.kind, name, data).Private = c.body
	return p.written(c, http.StatusCreated)
}

func (p *component) update(c *call) (*sim.Reply, error) {
	o := c.object
	switch tag := c.HTTP.Header.Get("If-Match"); {
	case tag == "":
		return nil, refuse(http.StatusPreconditionRequired, "An update needs the header If-Match.")
	case tag != "*" && tag != o.Data["entity_tag"]:
		return nil, refuse(http.StatusPreconditionFailed, "The %s is no longer at version %s.", p.noun, tag)
	}
	given, kept := raw.Clone(o.Private.(doc)), maps.Clone(o.Data)
	for _, f := range p.fields {
		if delete(kept, f.name); p.replaces && f.flags&mutable != 0 {
			delete(given, f.name)
		}
	}
	if format := c.body["format"]; p.replaces && format != given["format"] {
		return nil, refuse(http.StatusBadRequest, "The format cannot change.")
	}
	if err := checkPatch(without(c.body, "format"), p.fields); err != nil {
		return nil, err
	}
	given = raw.Merged(given, c.body)
	data, err := p.render(c, given, kept)
	if err != nil {
		return nil, err
	}
	o.Data, o.Private = data, given
	return p.written(c, http.StatusOK)
}

func (p *component) written(c *call, status int) (*sim.Reply, error) {
	if p.deploy != nil {
		p.deploy(c)
	}
	c.ReplyHeader.Set("Etag", raw.Text(c.object.Data, "entity_tag"))
	return c.show(status)
}

func getTagged(c *call) (*sim.Reply, error) {
	c.ReplyHeader.Set("Etag", raw.Text(c.object.Data, "entity_tag"))
	return get(c)
}

// delete takes the object's revisions and custom domains along.
func (p *component) delete(c *call) (*sim.Reply, error) {
	for _, o := range slices.Concat(c.all(revisions, nil), c.all(domainMappings, nil)) {
		if raw.Text(o.Data, "component", "name") == c.params["id"] && raw.Text(o.Data, "component", "resource_type") == p.resourceType() {
			c.store.Delete(o.Kind, o.ID)
		}
	}
	c.store.Delete(p.name, c.object.ID)
	delete(c.operations, c.object)
	return noBody(http.StatusAccepted)
}

func setStatus(k *kind, o *sim.Object, status, reason string) {
	k.setState(o, status)
	raw.Set(o.Data, "status_details.reason", reason)
}

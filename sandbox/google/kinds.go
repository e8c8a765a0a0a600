package google

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/rules"
)

// settings is an API's file in apis/. An API needs none.
type settings struct {
	// AlwaysEnabled is for an API that need not be enabled in the project that holds the resource.
	AlwaysEnabled bool `json:"always_enabled"`
	// KeepsZero names the fields whose 0 or false is told from an absent value.
	KeepsZero   []string `json:"keeps_zero"`
	Quota       *rates
	Collections map[string]*kind
}

// kind is one collection: what its API's file says of it, its behaviour in Go, and what the discovery document shows.
type kind struct {
	Name        string `json:"kind"` // under which the store holds the objects
	Type        string // the protocol buffer message, for an operation's response
	Immutable   []string
	Oneof       [][]string // fields of which a patch that sets one clears the others
	WithoutMask string     `json:"without_mask"` // "refuse", "replace", or by default change the fields sent

	NotFound     rules.Rule `json:"not_found"`
	Exists, Busy rules.Rule

	Rules   rules.List            // for each object about to be stored
	Actions map[string]rules.List // methods that change the object in place
	Answers map[string]object     // methods with a fixed reply

	// These are for methods that return a long-running operation.
	Phases            map[phase]rules.List
	Operation         rules.List
	StateField        string `json:"state_field"`
	Deploys           bool   // takes Timing.Deployment
	KeepsFailedUpdate bool   `json:"keeps_failed_update"`

	behaviour
	singular string  // such as "ServiceAccount"
	resource *schema // refers to the objects' schema
	parent   *kind   // the collection of the object that must exist first, if any
	children []*kind
}

// handler serves one call. A nil answer is an empty one.
type handler func(*request) (object, error)

// behaviour is what data cannot say of a collection.
type behaviour struct {
	// locate gives the id of the object that a call is about; by default, its resource name.
	locate func(*request) string
	// prepare follows the rules, and deploy ends an operation. old is nil on create.
	prepare, deploy func(r *request, o, old object) error
	// deleting may refuse a delete, or tidy up what hangs on the object.
	deleting func(r *request, o object) error
	calls    map[string]handler
}

// behaviours is keyed by API and collection. Each API's own file adds its entries.
var behaviours = map[string]behaviour{}

var standardMethods = map[string]handler{
	"Create": create, "Insert": create, "Get": read, "List": list, "Patch": patch, "Update": patch, "Delete": remove,
	"GetIamPolicy": getPolicy, "SetIamPolicy": setPolicy, "TestIamPermissions": testPermissions,
}

func (a *api) newKind(name string, c *collection, parent *kind) *kind {
	k := cmp.Or(a.settings.Collections[name], &kind{})
	k.behaviour, k.resource = behaviours[a.id()+" "+name], &schema{}
	k.singular = raw.Singular(name[strings.LastIndex(name, ".")+1:])
	if get := c.Methods["get"]; get != nil && get.Response != nil {
		k.resource = get.Response
	}
	if strings.HasSuffix(name, "Operations") {
		k.Name, k.behaviour = kindOperation, operations
	}
	k.Name = cmp.Or(k.Name, a.Name+"/"+raw.Dashed(k.singular))
	k.Type = cmp.Or(k.Type, "google.cloud."+a.Name+"."+a.Version+"."+k.singular)
	if parent != nil && parent.singular != "Project" && slices.ContainsFunc(a.routes, func(m *method) bool { return m.kind == parent && m.creates() }) {
		k.parent, parent.children = parent, append(parent.children, k)
	}
	return k
}

// checkSettings reports a name in the API's file that would otherwise be ignored.
func (a *api) checkSettings() error {
	for name, k := range a.settings.Collections {
		if k.resource == nil {
			return fmt.Errorf("%s has no collection %s", a.id(), name)
		}
		for p := range k.Phases {
			if _, ok := usualStates[p]; !ok {
				return fmt.Errorf("%s %s: there is no phase %s", a.id(), name, p)
			}
		}
	}
	return nil
}

func (k *kind) handler(verb string) handler {
	switch {
	case k.calls[verb] != nil:
		return k.calls[verb]
	case k.Actions[verb] != nil:
		return act(func(*request, object) error { return nil })
	case k.Answers[verb] != nil:
		return func(r *request) (object, error) {
			return rules.Expand(k.Answers[verb], nil, r.facts(nil)).(object), nil
		}
	}
	return standardMethods[verb]
}

// facts is what rules can read of the call.
func (r *request) facts(old object) object {
	facts := object{
		"method": r.method.verb, "name": r.id(), "id": lastSegment(r.id()), "location": r.location(),
		"project": r.projectID(), "project_number": r.projectNumber(), "caller": CallerEmail,
		"now": raw.Timestamp(r.store.Now()), "serial": decimal(r.next()), "body": r.body, "bucket": r.bucket,
	}
	for name := range r.query {
		raw.Set(facts, "query."+name, r.query.Get(name))
	}
	if old != nil {
		facts["old"] = old
	}
	return facts
}

func (r *request) apply(list rules.List, o, old object) error { return list.Apply(o, r.facts(old)) }

// refusal words one of the kind's usual errors, as its file does if it does.
func (r *request) refusal(own rules.Rule, code, message string) error {
	return r.apply(rules.List{{Code: cmp.Or(own.Code, code), Refuse: cmp.Or(own.Refuse, message)}}, nil, nil)
}

func (r *request) missing() error {
	return r.refusal(r.kind.NotFound, "NOT_FOUND", "Resource '${call.name}' was not found")
}

func (r *request) location() string {
	_, rest, _ := strings.Cut(r.name, "/locations/")
	location, _, _ := strings.Cut(rest, "/")
	return location
}

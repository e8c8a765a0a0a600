package google

import (
	"reflect"
	"regexp"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindRunService = "run/service"
	knativeAPI     = "run/v1"
)

func init() {
	behaviours["run/v1 Namespaces.Domainmappings"] = domainMappings
	behaviours["run/v2 Projects.Locations.Services"] = runServices
}

var knativePrefix = regexp.MustCompile(`^(v1/projects|apis/[^/]+/v1/namespaces)/`)

// knativeName is the resource name in a path of Cloud Run's first API, where a namespace is a project.
func knativeName(path string) string { return knativePrefix.ReplaceAllLiteralString(path, "projects/") }

// A service gets a new revision only if its template changes or the call forces one. Until then, one that failed stays so.
var runServices = behaviour{
	prepare: func(r *request, o, old object) error {
		if reflect.DeepEqual(o["template"], old["template"]) && r.query.Get("forceNewRevision") != "true" {
			raw.Carry(o, old, "latestCreatedRevision")
		}
		return nil
	},
	deploy: func(_ *request, o, old object) error {
		if revision := o["latestCreatedRevision"]; revision == old["latestCreatedRevision"] && revision != old["latestReadyRevision"] {
			return unmet("%s", text(old, "terminalCondition.message"))
		}
		return nil
	},
}

// A domain mapping has no operation. Its status follows a while later, and waits for DNS records that never come.
var domainMappings = behaviour{prepare: func(r *request, o, _ object) error {
	id, route := r.id(), text(o, "spec.routeName")
	r.store.After(r.timing().Operation, func() {
		p := creating + failed
		for service := range r.entries(kindRunService, "projects/"+r.projectID()+"/") {
			if lastSegment(service) == route {
				p = ready
			}
		}
		if mapping := r.find(r.kind.Name, id); mapping != nil {
			r.save(r.kind.Name, id, r.inPhase(p, mapping, "Route "+route+" does not exist."))
		}
	})
	return nil
}}

package ibm

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	certificateManagerService = "cloudcerts"
	cisService                = "internet-svcs"
	secretsManagerService     = "secrets-manager"
)

var catalogAPI = &api{name: "globalcatalogv1", prefix: "/api/v1", errors: flatErrors, idHeader: "Transaction-Id", routes: []route{
	{"GET ", "ListCatalogEntries", sim.List, nil, searchCatalog},
	{"GET /{id}", "GetCatalogEntry", sim.Get, nil, getCatalogEntry},
	{"GET /{id}/{kind}", "GetChildObjects", sim.List, nil, listCatalogChildren},
}}

var catalogPager = pager{offset: "_offset", limit: "_limit", usual: 50, most: 200}

// offering is a service that can be provisioned.
type offering struct {
	name      string
	plans     []string
	locations []string
	reclaims  bool // a deleted instance can be restored for a week
}

var (
	regions   = []string{"us-south", "us-east", "eu-de", "eu-gb", "eu-es", "jp-tok", "jp-osa", "au-syd", "ca-tor", "br-sao"}
	worldwide = []string{"global"}
)

var offerings = []offering{
	{certificateManagerService, []string{"free"}, regions, false},
	{cisService, []string{"trial", "standard-next", "enterprise-usage"}, worldwide, false},
	{secretsManagerService, []string{"trial", "standard"}, regions, true},
	{"cloud-object-storage", []string{"lite", "standard"}, worldwide, true},
	{"kms", []string{"tiered-pricing"}, regions, true},
}

// realPlanIDs are IBM's own; every other catalog id is made up.
var realPlanIDs = map[string]string{
	"secrets-manager/trial":    "869c191a-3c2a-4faf-98be-18d48f95ba1f",
	"secrets-manager/standard": "7713c3a8-3be8-4a9a-81bb-ee822fcaac3d",
}

func planID(service, plan string) string {
	return cmp.Or(realPlanIDs[service+"/"+plan], stableID(service, plan))
}

// deployment is one plan of a service at one location.
type deployment struct {
	offering
	planID, location string
}

func (d deployment) id() string { return d.planID + ":" + d.location }

func (d deployment) catalogCRN() string {
	return "crn:v1:bluemix:public:globalcatalog::::deployment:" + d.planID + "%3A" + d.location
}

// findDeployment takes a location or a deployment's CRN, and may return nil.
func findDeployment(plan, target string) *deployment {
	for _, service := range offerings {
		if !slices.ContainsFunc(service.plans, func(name string) bool { return planID(service.name, name) == plan }) {
			continue
		}
		for _, location := range service.locations {
			if d := (deployment{service, plan, location}); target == location || target == d.catalogCRN() {
				return &d
			}
		}
	}
	return nil
}

// catalog is shared by all tenants and never changes.
var catalog = sync.OnceValue(func() []doc {
	var entries []doc
	add := func(kind, id, parent, name, crn string, metadata doc) {
		metadata["rc_compatible"] = true
		entries = append(entries, doc{
			"kind": kind, "id": id, "parent_id": parent, "name": name, "metadata": metadata, "active": true, "disabled": false,
			"catalog_crn": cmp.Or(crn, "crn:v1:bluemix:public:globalcatalog::::"+kind+":"+id),
		})
	}
	for _, service := range offerings {
		add("service", stableID(service.name), "", service.name, "", doc{
			"service": doc{"rc_provisionable": true, "provisionable": true, "iam_compatible": true, "plan_updateable": true},
		})
		for _, plan := range service.plans {
			add("plan", planID(service.name, plan), stableID(service.name), plan, "", doc{})
			for _, location := range service.locations {
				d := deployment{service, planID(service.name, plan), location}
				add("deployment", d.id(), d.planID, plan+"-"+location, d.catalogCRN(), doc{"deployment": doc{"location": location}})
			}
		}
	}
	return entries
})

func catalogEntry(id string) (doc, error) {
	if i := slices.IndexFunc(catalog(), func(entry doc) bool { return entry["id"] == id }); i >= 0 {
		return catalog()[i], nil
	}
	return nil, refuse(http.StatusNotFound, "The catalog entry %s was not found.", id)
}

func getCatalogEntry(c *call) (*sim.Reply, error) {
	entry, err := catalogEntry(c.params["id"])
	if err != nil {
		return nil, err
	}
	return sim.JSON(http.StatusOK, entry), nil
}

func searchCatalog(c *call) (*sim.Reply, error) {
	return listCatalog(c, func(entry doc) bool { return entry["parent_id"] == "" })
}

func listCatalogChildren(c *call) (*sim.Reply, error) {
	if _, err := catalogEntry(c.params["id"]); err != nil {
		return nil, err
	}
	return listCatalog(c, func(entry doc) bool {
		return entry["parent_id"] == c.params["id"] && (c.params["kind"] == "*" || entry["kind"] == c.params["kind"])
	})
}

// matchesSearch takes words, each a part of the name or a field:value pair.
func matchesSearch(entry doc, search string) bool {
	return !slices.ContainsFunc(strings.Fields(search), func(term string) bool {
		name, value, ok := strings.Cut(term, ":")
		if !ok {
			name, value = "name", term
		}
		return !strings.Contains(raw.Text(entry, name), value)
	})
}

func listCatalog(c *call, keep func(doc) bool) (*sim.Reply, error) {
	var found []doc
	for _, entry := range catalog() {
		if !keep(entry) || !matchesSearch(entry, c.query.Get("q")) {
			continue
		}
		if c.query.Get("include") == "" && c.query.Get("complete") != "true" {
			entry = without(entry, "metadata")
		}
		found = append(found, entry)
	}
	p, err := catalogPager.cut(c, sim.Visible(c.Request, found))
	if err != nil {
		return nil, err
	}
	reply := doc{"offset": p.Offset, "limit": p.Limit, "count": p.Total, "resource_count": len(p.Items), "resources": p.Items}
	if p.More() {
		reply["next"] = c.baseURL + catalogPager.link(c, p.End())
	}
	return sim.JSON(http.StatusOK, reply), nil
}

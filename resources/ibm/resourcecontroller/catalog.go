package resourcecontroller

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/IBM/go-sdk-core/v5/core"
	"github.com/IBM/platform-services-go-sdk/globalcatalogv1"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

type entry = globalcatalogv1.CatalogEntry

// offering is one plan of a service at one location.
type offering struct{ PlanID, TargetCRN string }

// findDeployment resolves names in the global catalog. Its errors list what there is to choose from.
func findDeployment(ctx context.Context, d *resource.Data) (offering, error) {
	serviceName, planName, location := d.String(InstanceAttr.Service), d.String(InstanceAttr.Plan), d.String(InstanceAttr.Location)
	return ibm.Search(ctx, d, searchingCatalog, func() (offering, error) { return searchDeployment(ctx, d, serviceName, planName, location) })
}

const searchingCatalog = "searching the catalog"

func searchDeployment(ctx context.Context, d *resource.Data, serviceName, planName, location string) (offering, error) {
	service, err := findService(ctx, d, serviceName)
	if err != nil {
		return offering{}, err
	}
	kind := "plan"
	if value.Val(service.Kind) == "iaas" {
		kind = "flavor"
	}
	plans, err := children(ctx, d, service, kind)
	if err != nil {
		return offering{}, err
	}
	plan, err := choose(plans, planName, "the service "+serviceName+" has no plan", func(e entry) string { return value.Val(e.Name) })
	if err != nil {
		return offering{}, err
	}
	deployments, err := children(ctx, d, plan, "deployment")
	if err != nil {
		return offering{}, err
	}
	deployment, err := choose(deployments, location, "the plan "+planName+" has no location", func(e entry) string {
		metadata := value.Val(e.Metadata)
		return value.If(value.Val(metadata.RcCompatible), value.Val(value.Val(metadata.Deployment).Location))
	})
	return offering{value.Val(plan.ID), value.Val(deployment.CatalogCRN)}, err
}

func choose(entries []entry, wanted, complaint string, nameOf func(entry) string) (entry, error) {
	var names []string
	for _, e := range entries {
		if name := nameOf(e); name == wanted {
			return e, nil
		} else if name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return entry{}, fault.NotFound("%s %q; it has: %s", complaint, wanted, strings.Join(slices.Compact(names), ", "))
}

// serviceID returns the catalog's id for a service name.
func serviceID(ctx context.Context, d *resource.Data, name string) (string, error) {
	service, err := ibm.Search(ctx, d, searchingCatalog, func() (entry, error) { return findService(ctx, d, name) })
	return value.Val(service.ID), err
}

func findService(ctx context.Context, d *resource.Data, name string) (entry, error) {
	found, err := listCatalog(ctx, d, "ListCatalogEntries", name,
		func(ctx context.Context, catalog *globalcatalogv1.GlobalCatalogV1, offset int64) (*globalcatalogv1.EntrySearchResult, *core.DetailedResponse, error) {
			return catalog.ListCatalogEntriesWithContext(ctx, &globalcatalogv1.ListCatalogEntriesOptions{Q: &name, Include: new("*"), Offset: &offset})
		})
	if err != nil {
		return entry{}, err
	}
	wanted := func(e entry) bool {
		return value.Val(e.Name) == name && slices.Contains([]string{"service", "iaas", "composite"}, value.Val(e.Kind))
	}
	if i := slices.IndexFunc(found, wanted); i >= 0 {
		return found[i], nil
	}
	for _, group := range found { // the search returns a group in place of its members
		if !value.Val(group.Group) && value.Val(group.Kind) != "composite" {
			continue
		}
		members, err := children(ctx, d, group, "*")
		if err != nil {
			return entry{}, err
		}
		if i := slices.IndexFunc(members, wanted); i >= 0 {
			return members[i], nil
		}
	}
	return entry{}, fault.NotFound("the catalog has no service %q; `ibmcloud catalog service-marketplace` lists the names", name)
}

func children(ctx context.Context, d *resource.Data, parent entry, kind string) ([]entry, error) {
	return listCatalog(ctx, d, "GetChildObjects", value.Val(parent.ID)+"/"+kind,
		func(ctx context.Context, catalog *globalcatalogv1.GlobalCatalogV1, offset int64) (*globalcatalogv1.EntrySearchResult, *core.DetailedResponse, error) {
			return catalog.GetChildObjectsWithContext(ctx, &globalcatalogv1.GetChildObjectsOptions{ID: parent.ID, Kind: &kind, Include: new("*"), Offset: &offset})
		})
}

type catalogPage func(context.Context, *globalcatalogv1.GlobalCatalogV1, int64) (*globalcatalogv1.EntrySearchResult, *core.DetailedResponse, error)

func listCatalog(ctx context.Context, d *resource.Data, call, key string, page catalogPage) ([]entry, error) {
	catalog, err := ibm.Client(ctx, d, "globalcatalogv1", globalcatalogv1.NewGlobalCatalogV1)
	if err != nil {
		return nil, err
	}
	return ibm.Once(d, call+" "+key, func() (entries []entry, _ error) {
		for {
			out, err := ibm.Ask(ctx, d, call, func(ctx context.Context) (*globalcatalogv1.EntrySearchResult, *core.DetailedResponse, error) {
				return page(ctx, catalog, int64(len(entries)))
			})
			if entries = append(entries, out.Resources...); err != nil || len(out.Resources) == 0 || value.Val(out.Next) == "" {
				return entries, err
			}
		}
	})
}

// catalogName returns the name of a service or plan, or "" for one that the catalog does not show to this account.
func catalogName(ctx context.Context, d *resource.Data, id string) (string, error) {
	catalog, err := ibm.Client(ctx, d, "globalcatalogv1", globalcatalogv1.NewGlobalCatalogV1)
	if err != nil {
		return "", err
	}
	return ibm.Once(d, "GetCatalogEntry "+id, func() (string, error) {
		out, err := ibm.Ask(ctx, d, "GetCatalogEntry", func(ctx context.Context) (*entry, *core.DetailedResponse, error) {
			out, response, err := catalog.GetCatalogEntryWithContext(ctx, &globalcatalogv1.GetCatalogEntryOptions{ID: &id})
			if status := value.Val(response).StatusCode; status == http.StatusForbidden || status == http.StatusNotFound {
				return nil, response, nil
			}
			return out, response, err
		})
		return value.Val(out.Name), err
	})
}

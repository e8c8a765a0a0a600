package engine

import (
	"testing"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func TestAChildFollowsOnlyTheParentInItsRegion(t *testing.T) {
	c := newFakeCloud()
	c.resource.Roles[resource.RoleRegion] = []string{"size"}
	c.resource.Parents = []resource.Parent{{Type: c.resource.Type, Attribute: "name", Equals: []value.Template{"{colour}"}}}
	c.do(t.Context(), resource.PhasePlan, inState, inState).passed(t)
	c.do(t.Context(), resource.PhasePlan, nil, wanted).passed(t)
	for region, follows := range map[string]bool{inState["size"]: true, "other": false} {
		child := values{"id": "widgets/b", "name": "b", "colour": inState["name"], "size": region}
		equal(t, "replaced in "+region, c.do(t.Context(), resource.PhasePlan, child, child).passed(t).Plan.ReplacedWith != "", follows)
	}
}

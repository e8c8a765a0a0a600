package bind

import (
	"maps"
	"slices"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

func (r *Resource) parents() string {
	return golang.List("[]resource.Parent", each(r.Spec.Parents, func(parent spec.Parent) string {
		r.need(parent.Pos, parent.Type.Given() && parent.Attribute.Given() && len(parent.Equals) > 0, "type, attribute or equals")
		forms := each(parent.Equals, func(form spec.Text) string { return string(r.template(form)) })
		return new(golang.Literal).Text("Type", parent.Type.Value).Text("Attribute", parent.Attribute.Value).
			Set("Equals", golang.List("[]value.Template", golang.Quote(forms))).Text("If", parent.If.Value).String()
	}))
}

// checkParents checks what one spec says of another, which needs them all bound.
func (p *Project) checkParents() {
	types := map[string]*Resource{}
	for _, r := range p.Resources {
		if !r.IsDataSource() {
			types[r.Spec.Resource.Value] = r
		}
	}
	for _, child := range p.Resources {
		for _, declared := range child.Spec.Parents {
			parent := types[declared.Type.Value]
			if parent == nil {
				p.problems.Unknown("resource type", declared.Type, slices.Sorted(maps.Keys(types)))
				continue
			}
			for _, name := range []spec.Text{declared.Attribute, declared.If} {
				if name.Given() && name.Value != "id" && find(parent.Fields, name.Value) == nil {
					p.problems.Unknown("attribute of "+declared.Type.Value, name, names(parent.Fields))
				}
			}
		}
	}
}

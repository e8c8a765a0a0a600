package draft

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/sdk"
)

// example writes the required arguments, with the traits' first.
func (d *drafter) example(inherited fields) []byte {
	file := hclwrite.NewEmptyFile()
	d.writeRequired(file.Body().AppendNewBlock("resource", []string{d.Type, "this"}).Body(), slices.Concat(inherited, d.fields), true)
	return hclwrite.Format(file.Bytes())
}

func (d *drafter) writeRequired(body *hclwrite.Body, all fields, top bool) {
	var blocks fields
	if !top && len(all) > 0 && !slices.ContainsFunc(all, func(f *field) bool { return f.has("required") }) {
		first := *all[0] // a required block has to hold something
		first.is = []string{"required"}
		all = fields{&first}
	}
	for _, f := range all {
		switch variable := d.variableFor(f); {
		case !f.has("required"):
		case len(f.fields) > 0 || f.kind == "block":
			blocks.add(f)
		case variable != "" && top:
			body.SetAttributeTraversal(f.name, hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: variable}})
		default:
			body.SetAttributeValue(f.name, sampleOf(f))
		}
	}
	for _, f := range blocks {
		d.writeRequired(body.AppendNewBlock(f.name, nil).Body(), f.fields, false)
	}
}

// variableFor returns the variable of the acceptance tests that suits an argument, if any.
func (d *drafter) variableFor(f *field) string {
	switch {
	case f.name == "name", sameName(f.name, d.noun+"Id"), sameName(f.name, d.noun+"Name"):
		return "name"
	case f.name == "location", f.name == "region":
		return d.pkg.Cloud + "_region"
	}
	return ""
}

func sampleOf(f *field) cty.Value {
	text := cty.StringVal(strings.TrimSuffix(Todo, ": "))
	switch shape := sdk.ShapeOf(f.part.Type); {
	case shape == sdk.Scalars:
		return cty.ListVal([]cty.Value{text})
	case shape == sdk.Map, shape == sdk.JSONMap, shape == sdk.Structs:
		return cty.MapVal(map[string]cty.Value{"key": text})
	case len(f.values) > 0:
		return cty.StringVal(f.values[0])
	case shape != sdk.Scalar || sdk.TerraformType(f.part.Type) == "string":
		return text
	case sdk.TerraformType(f.part.Type) == "bool":
		return cty.True
	}
	return cty.NumberIntVal(1)
}

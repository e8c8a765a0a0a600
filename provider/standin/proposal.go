package standin

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// Terraform proposes the old value for an unset argument that is computed, and null for any other. It goes by the
// official schema, and a few arguments are computed in only one of the two.

func innerSchema(block *schema.Schema) value.Schema { return block.Elem.(*schema.Resource).Schema }

// anyArgument reports whether a test holds for some argument, at any depth.
func anyArgument(attributes value.Schema, prefix string, holds func(path string, s *schema.Schema) bool) bool {
	for name, s := range attributes {
		switch {
		case !value.IsArgument(s):
		case value.IsBlock(s):
			if anyArgument(innerSchema(s), prefix+name+".", holds) {
				return true
			}
		case holds(prefix+name, s):
			return true
		}
	}
	return false
}

// repropose returns the proposal that Terraform would have made from Steady's schema.
func repropose(attributes value.Schema, prior, config, proposed cty.Value) cty.Value {
	if !isPresent(config) || !isPresent(proposed) {
		return proposed
	}
	values := proposed.AsValueMap()
	for name, s := range attributes {
		written, old := config.GetAttr(name), cty.NullVal(values[name].Type())
		if !prior.IsNull() {
			old = prior.GetAttr(name)
		}
		switch {
		case !value.IsArgument(s):
		case value.IsBlock(s):
			values[name] = reproposeBlocks(innerSchema(s), old, written, values[name])
		case written.IsNull() && s.Computed:
			values[name] = old
		case written.IsNull():
			values[name] = written
		}
	}
	return cty.ObjectVal(values)
}

func reproposeBlocks(attributes value.Schema, prior, config, proposed cty.Value) cty.Value {
	if !isPresent(config) || !isPresent(proposed) || config.LengthInt() == 0 || config.LengthInt() != proposed.LengthInt() {
		return proposed
	}
	if config.Type().IsSetType() && config.LengthInt() > 1 { // nothing pairs their items
		if anyArgument(attributes, "", func(_ string, s *schema.Schema) bool { return s.Computed }) {
			return proposed
		}
		return config
	}
	var old []cty.Value
	if !prior.IsNull() {
		old = prior.AsValueSlice()
	}
	written, items := config.AsValueSlice(), proposed.AsValueSlice()
	for i, item := range items {
		before := cty.NullVal(item.Type())
		if i < len(old) && (len(old) == 1 || !config.Type().IsSetType()) {
			before = old[i]
		}
		items[i] = repropose(attributes, before, written[i], item)
	}
	return collect(proposed.Type(), items)
}

func isPresent(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

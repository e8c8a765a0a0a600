package draft

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// config is a configuration of the resource, in which a block is written at most once. It holds true for a block.
type config map[*field]cty.Value

func (c config) has(f *field) bool {
	_, set := c[f]
	return set
}

// with adds an argument or a block and the blocks around it, in place of whatever they conflict with.
func (c config) with(f *field, value cty.Value) config {
	next := maps.Clone(c)
	for ; f != nil; f, value = f.parent, cty.True {
		for _, other := range f.conflicts {
			delete(next, other)
		}
		next[f] = value
	}
	return next
}

func (c config) without(f *field) config {
	next := maps.Clone(c)
	delete(next, f)
	return next
}

// complete adds what the fields, and the blocks among them that are written, cannot do without.
func (c config) complete(all fields) config {
	for _, f := range all.arguments() {
		needed := f.required || len(f.atLeastOneOf) > 0 && !slices.ContainsFunc(f.atLeastOneOf, c.has) && f == slices.MaxFunc(f.atLeastOneOf, bySize) ||
			slices.ContainsFunc(all, func(other *field) bool { return c.has(other) && slices.Contains(other.requires, f) })
		if needed && !c.has(f) {
			c = c.with(f, f.samples[0])
		}
		if c.has(f) {
			c = c.complete(f.fields)
		}
	}
	return c
}

// bySize lets an example take the alternative that shows the most.
func bySize(a, b *field) int { return len(a.fields.nested()) - len(b.fields.nested()) }

// object returns the configuration as the plugin protocol takes it. There a tuple passes for any list or set, and one
// null is like another.
func (c config) object(all fields) cty.Value {
	values := map[string]cty.Value{}
	for _, f := range all {
		switch {
		case !c.has(f) && f.block && !f.attribute && !f.typ.IsObjectType():
			values[f.name] = cty.EmptyTupleVal
		case !c.has(f):
			values[f.name] = cty.NullVal(cty.String)
		case !f.block:
			values[f.name] = c[f]
		case f.typ.IsObjectType():
			values[f.name] = c.object(f.fields)
		default:
			values[f.name] = cty.TupleVal([]cty.Value{c.object(f.fields)})
		}
	}
	return cty.ObjectVal(values)
}

// in returns the field's value in a state, following the first of each block.
func (f *field) in(state cty.Value) cty.Value {
	if f.parent != nil {
		state = f.parent.in(state)
	}
	if !state.IsKnown() || state.IsNull() || state.Type().IsCollectionType() && state.LengthInt() == 0 {
		return cty.NullVal(f.typ)
	}
	if state.Type().IsCollectionType() {
		state = state.AsValueSlice()[0]
	}
	return state.GetAttr(f.name)
}

// setting returns the least configuration in which an argument has a value.
func (d *drafter) setting(f *field, value cty.Value) config {
	return config{}.with(f, value).complete(d.fields)
}

// around returns the least configuration that has a block, or the least of all for nil.
func (d *drafter) around(block *field) config { return d.setting(block, cty.True) }

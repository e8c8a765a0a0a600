package standin

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
)

// difference is how Steady's type for a block departs from the official one, in dotted paths.
type difference struct {
	lacking    []string // only the official provider has these
	extra      []string // only Steady has these
	mismatched []string // both have these, with other types
	reordered  []string // one has these as a list, and the other as a set
}

func compare(official, native cty.Type) (d difference) {
	d.walk(official, native, "")
	return d
}

func (d *difference) walk(official, native cty.Type, path string) {
	switch {
	case official.Equals(native):
	case official.IsObjectType() && native.IsObjectType():
		both := maps.Clone(official.AttributeTypes())
		maps.Copy(both, native.AttributeTypes())
		for _, name := range slices.Sorted(maps.Keys(both)) {
			switch inner := strings.TrimPrefix(path+"."+name, "."); {
			case !native.HasAttribute(name):
				d.lacking = append(d.lacking, inner)
			case !official.HasAttribute(name):
				d.extra = append(d.extra, inner)
			default:
				d.walk(official.AttributeType(name), native.AttributeType(name), inner)
			}
		}
	case isSequence(official) && isSequence(native):
		if official.IsSetType() != native.IsSetType() {
			d.reordered = append(d.reordered, path)
		}
		d.walk(official.ElementType(), native.ElementType(), path)
	default:
		d.mismatched = append(d.mismatched, path)
	}
}

func isSequence(t cty.Type) bool { return t.IsListType() || t.IsSetType() }

// reshape gives a value a type that has no mismatch with its own. What that type lacks is dropped, and what it adds is null.
func reshape(v cty.Value, to cty.Type) cty.Value {
	switch {
	case v.IsNull():
		return cty.NullVal(to)
	case !v.IsKnown():
		return cty.UnknownVal(to)
	case v.Type().Equals(to):
		return v
	case to.IsObjectType():
		values := map[string]cty.Value{}
		for name, t := range to.AttributeTypes() {
			if values[name] = cty.NullVal(t); v.Type().HasAttribute(name) {
				values[name] = reshape(v.GetAttr(name), t)
			}
		}
		return cty.ObjectVal(values)
	}
	items := v.AsValueSlice()
	for i, item := range items {
		items[i] = reshape(item, to.ElementType())
	}
	return collect(to, items)
}

// collect makes a list or a set.
func collect(to cty.Type, items []cty.Value) cty.Value {
	switch {
	case len(items) == 0:
		return zero(to)
	case to.IsSetType():
		return cty.SetVal(items)
	}
	return cty.ListVal(items)
}

func zero(t cty.Type) cty.Value {
	switch {
	case t.IsListType():
		return cty.ListValEmpty(t.ElementType())
	case t.IsSetType():
		return cty.SetValEmpty(t.ElementType())
	case t.IsMapType():
		return cty.MapValEmpty(t.ElementType())
	case t == cty.String:
		return cty.StringVal("")
	case t == cty.Number:
		return cty.Zero
	case t == cty.Bool:
		return cty.False
	}
	return cty.NullVal(t)
}

// widen gives Steady's object the official type. What Steady lacks comes from the official object that it started from,
// in each attribute that Steady has left as it was.
func widen(native, start cty.Value) cty.Value {
	widened := reshape(native, start.Type())
	if widened.IsNull() || start.IsNull() {
		return widened
	}
	values := widened.AsValueMap()
	for name, before := range start.AsValueMap() {
		if !native.Type().HasAttribute(name) {
			values[name] = cty.UnknownAsNull(before)
		} else if now := native.GetAttr(name); !now.Type().Equals(before.Type()) && reshape(before, now.Type()).RawEquals(now) {
			values[name] = before
		}
	}
	return cty.ObjectVal(values)
}

// holds reports whether there is anything at a dotted path but null, false, 0 or an empty value.
func holds(v cty.Value, path string) bool {
	switch {
	case v.IsNull() || !v.IsKnown():
		return false
	case path == "":
		return !v.RawEquals(zero(v.Type()))
	case isSequence(v.Type()):
		return slices.ContainsFunc(v.AsValueSlice(), func(item cty.Value) bool { return holds(item, path) })
	}
	name, rest, _ := strings.Cut(path, ".")
	return holds(v.GetAttr(name), rest)
}

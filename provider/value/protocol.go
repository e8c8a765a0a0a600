package value

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
)

// WithoutEmptyAlternatives unsets the empty ones among conflicting arguments, at any depth. When SDKv2 generates a
// configuration it keeps whichever comes first in the alphabet, so an absent block could push out the one in use.
func WithoutEmptyAlternatives(attributes Schema, state cty.Value) cty.Value {
	object, values := NewSettings(attributes, state), state.AsValueMap()
	for name, s := range attributes {
		if IsBlock(s) && object.Is(name) && values[name].Type().IsListType() {
			values[name] = cty.ListVal(each(values[name].AsValueSlice(), func(block cty.Value) cty.Value { return WithoutEmptyAlternatives(blockSchema(s), block) }))
		}
		for _, other := range slices.Concat(s.ConflictsWith, s.ExactlyOneOf) {
			for _, name := range []string{name, lastName(other)} {
				if attribute := attributes[name]; attribute != nil && attribute.Default == nil && !object.Is(name) {
					values[name] = cty.NullVal(values[name].Type())
				}
			}
		}
	}
	return cty.ObjectVal(values)
}

func lastName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// KeepUnknown marks as unknown the planned numbers and switches whose configuration is. Where they are also computed,
// SDKv2 plans the old value, and the apply then ends in "inconsistent final plan".
func KeepUnknown(planned, config cty.Value) (cty.Value, error) {
	return cty.Transform(planned, func(path cty.Path, value cty.Value) (cty.Value, error) {
		if value.Type() == cty.Number || value.Type() == cty.Bool {
			if configured, err := path.Apply(config); err == nil && !configured.IsKnown() {
				return cty.UnknownVal(value.Type()), nil
			}
		}
		return value, nil
	})
}

// Alternatives lists the top-level arguments that a configuration may set in place of one.
func Alternatives(attributes Schema, name string) []string {
	s := attributes[name]
	return slices.DeleteFunc(slices.Concat(s.ConflictsWith, s.ExactlyOneOf), func(other string) bool { return other == name || attributes[other] == nil })
}

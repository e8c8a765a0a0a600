package value

import (
	"maps"
	"slices"
	"strings"
)

// Names maps the API's names for the parts of a request to the attributes that fill them.
type Names map[string][]string

func (n Names) where(holds func(attributes []string) bool) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(n)) {
		if holds(n[name]) {
			names = append(names, name)
		}
	}
	return names
}

// Mask lists the parts that this change touches, as an update mask.
func Mask(o *Object, parts Names) string {
	return strings.Join(parts.where(func(attributes []string) bool { return o.Changed(attributes...) }), ",")
}

// Forced lists the parts to send although they are zero, for a ForceSendFields.
func Forced(o *Object, parts Names) []string {
	return parts.where(func(attributes []string) bool { return o.Has(attributes...) })
}

// Nulled lists the parts and map entries that a merge patch must remove, for a NullFields.
func Nulled(o *Object, parts Names) (names []string) {
	for _, name := range parts.where(func(attributes []string) bool { return o.Has(attributes...) }) {
		attribute := parts[name][0]
		if _, isMap := o.Old(attribute).raw.(map[string]any); isMap {
			for _, key := range o.Strings(attribute + "|removed") {
				names = append(names, name+"."+key)
			}
		} else if o.Get(attribute).presence == cleared && !o.Is(parts[name]...) {
			names = append(names, name)
		}
	}
	return names
}

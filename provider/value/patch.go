package value

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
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
			for _, key := range Slice[string](Removed(o, attribute)) {
				names = append(names, name+"."+key)
			}
		} else if o.Get(attribute).presence == cleared && !o.Is(parts[name]...) {
			names = append(names, name)
		}
	}
	return names
}

// PatchField is an argument with its path in a list of patch operations. Each item of a collection is added and removed
// by itself: in the path if that ends in /*, or else as the value. A path that ends in /0 takes a list's only item.
type PatchField struct {
	Path, Name string
	Value      Value
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Patch lists the operations for what this change touches, or with full also for all that is set.
func Patch[T any](o *Object, full bool, fields []PatchField, operation func(op, path, v Value) T) (operations []T) {
	for _, f := range fields {
		if !o.Changed(f.Name) && (!full || !o.Has(f.Name)) {
			continue
		}
		add := func(op, item string, v Value) {
			path, inPath := strings.CutSuffix(f.Path, "*")
			if !inPath && item != "" {
				v = From(item)
			}
			operations = append(operations, operation(From(op), From(path+If(inPath, pointerEscapes.Replace(item))), v))
		}
		items, isList := f.Value.raw.([]any)
		settings, isMap := f.Value.raw.(map[string]any)
		if !isMap && (!isList || strings.HasSuffix(f.Path, "/0")) {
			add("replace", "", Choose(isList, From(text(First(items))), f.Value.Always()))
			continue
		}
		removed, added := Removed(o, f.Name), Choose(full, f.Value, Added(o, f.Name))
		if isList && reorders(o, f.Name) {
			removed, added = o.Old(f.Name), f.Value
		}
		for _, item := range Slice[string](removed) {
			add("remove", item, Value{})
		}
		for _, item := range added.Items() {
			add("add", item.String(), Value{})
		}
		for _, key := range slices.Sorted(maps.Keys(entries(added.raw))) {
			add("replace", key, Value{settings[key], given})
		}
	}
	return operations
}

// Against returns a view whose change leads from what the cloud has shown back to the values. Those that are not set
// are no change, and so stay as the cloud has them.
func Against(o, shown *Object) *Object {
	view := *o
	view.before, view.forced = map[string]any{}, nil
	for name, s := range o.schema {
		switch {
		case o.Get(name).presence != given:
			view.before[name] = o.values[name]
		case isSingleBlock(s):
			view.before[name] = []any{Against(o.Block(name), shown.Block(name)).before}
		default:
			view.before[name] = shown.values[name]
		}
	}
	return &view
}

// reorders reports a list that removing some items and appending others cannot give its new order.
func reorders(o *Object, name string) bool {
	for outer, rest, nested := strings.Cut(name, "."); nested; outer, rest, nested = strings.Cut(name, ".") {
		o, name = o.Block(outer), rest
	}
	now := o.Strings(name)
	kept := slices.DeleteFunc(Slice[string](o.Old(name)), func(item string) bool { return !slices.Contains(now, item) })
	return o.schema[name].Type == schema.TypeList && !slices.Equal(append(kept, Slice[string](Added(o, name))...), now)
}

package draft

import (
	"go/types"
	"slices"

	"terraform.local/steady/generator/sdk"
)

// field is an argument, an output or a block of the spec.
type field struct {
	name            string
	api, is         []string
	kind, as, same  string
	fields, outputs fields
	constant, todo  string

	part      sdk.Part // zero for one that only templates use
	values    []string // of an enum
	immutable bool
	read      bool // a read step returns it
	owned     bool // an update step sends it
	amendment bool // adds to a trait's field, which has the doc
}

func (f *field) flag(flags ...string) *field {
	for _, flag := range flags {
		if !f.has(flag) {
			f.is = append(f.is, flag)
		}
	}
	return f
}

func (f *field) has(flag string) bool { return slices.Contains(f.is, flag) }

// rename keeps the field's place in the API.
func (f *field) rename(name string) {
	if len(f.api) == 0 && !sameName(name, f.name) {
		f.api = []string{f.part.Name}
	}
	f.name = name
}

// at resolves the field in a request or reply as the generator will.
func (f *field) at(unions sdk.Unions, root types.Type) (types.Type, bool) {
	paths := f.api
	if len(paths) == 0 {
		paths = []string{f.name}
	}
	for _, path := range paths {
		if parts, found := unions.Resolve(root, path); found && (f.part.Type == nil || family(f.part.Type) == family(sdk.End(root, parts))) {
			return sdk.End(root, parts), true
		}
	}
	return nil, false
}

// family tells a field's own place in the API from a namesake of another type.
func family(t types.Type) sdk.Shape {
	switch shape := sdk.ShapeOf(t); {
	case shape == sdk.JSONMap, sdk.IsPairs(t):
		return sdk.Map
	case shape == sdk.Time, shape == sdk.Bytes, shape == sdk.JSON:
		return sdk.Scalar
	default:
		return shape
	}
}

type fields []*field

// get finds a field by its own name or by the API's.
func (all fields) get(name string) *field {
	i := slices.IndexFunc(all, func(f *field) bool { return sameName(f.name, name) || sameName(f.part.Name, name) })
	if i < 0 {
		return nil
	}
	return all[i]
}

func (all *fields) add(f *field) *field {
	*all = append(*all, f)
	return f
}

func (all *fields) remove(name string) (removed *field) {
	removed = all.get(name)
	*all = slices.DeleteFunc(*all, func(f *field) bool { return f == removed })
	return removed
}

// itemOf returns the struct that holds a block's fields, nil if the type is no block's.
func itemOf(t types.Type) types.Type {
	switch sdk.ShapeOf(t) {
	case sdk.Struct:
		return t
	case sdk.Structs:
		return sdk.Elem(t)
	}
	return nil
}

// readFrom notes the fields that a reply's struct returns, and returns the names of those that no other has.
func (d *drafter) readFrom(all fields, root types.Type) (names []string) {
	for _, f := range all {
		t, found := f.at(d.unions, root)
		if !found || f.read || f.has("unread") || f.has("local") {
			continue
		}
		f.read, names = true, append(names, f.name)
		if item := itemOf(t); item != nil && len(f.fields) > 0 {
			d.readFrom(f.fields, item)
			markUnread(f.fields)
		}
	}
	return names
}

func markUnread(all fields) {
	for _, f := range all {
		if !f.read && !f.has("unread") && !f.has("local") {
			f.flag("unread")
			mark(&f.todo, "no read returns it by this name; if one does by another, add that to api and drop unread")
		}
	}
}

// addOutputs drafts what a reply's struct has beyond the fields so far.
func (d *drafter) addOutputs(root types.Type) {
	for _, part := range sdk.Fields(root) {
		found := fields{}
		if keys := d.source.about(root, part).keys; len(keys) > 0 {
			found = settings(part, keys)
		} else if f := d.output(root, part, nil); f != nil {
			found.add(f)
		}
		for _, f := range found {
			if d.fields.get(f.name) == nil && d.outputs.get(f.name) == nil && !d.isTaken(f) {
				f.same, f.read = "", true
				f.is = slices.DeleteFunc(f.is, func(flag string) bool { return flag == "computed" })
				d.outputs.add(f)
			}
		}
	}
}

// isTaken reports a part of the API that a field with another name stands for.
func (d *drafter) isTaken(f *field) bool {
	return slices.ContainsFunc(slices.Concat(d.fields, d.outputs), func(other *field) bool {
		return slices.ContainsFunc(other.api, func(path string) bool { return sameName(path, f.name) || slices.Contains(f.api, path) })
	})
}

// own gives an update step the arguments that fit a request's struct and that no earlier step has.
func (d *drafter) own(update *step, root types.Type) {
	for _, f := range d.fields {
		if _, fits := f.at(d.unions, root); fits && f.changeable() {
			f.owned, update.fields = true, append(update.fields, f.name)
		}
	}
}

func (f *field) changeable() bool {
	return !f.owned && !f.immutable && !f.has("replace") && !f.has("local")
}

// finishFields marks what no step reads or updates.
func (d *drafter) finishFields() {
	markUnread(d.fields)
	for _, f := range d.fields {
		if !f.owned {
			f.flag("replace")
		}
	}
}

package draft

import (
	"go/types"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
)

// suffixes are the words by which an official name and the API's most often differ.
var suffixes = []string{"Name", "Arn", "Id", "Identifier", "List", "Config", "Configuration", "Specification", "Definitions", "Settings"}

// spellings lists what the API may call a field, the likeliest first.
func (d *drafter) spellings(f *field) []string {
	name := golang.Exported(f.name)
	names := []string{sdk.Plural(name), sdk.Singular(name), d.noun + name, "New" + name, strings.TrimPrefix(name, d.noun)}
	for _, suffix := range suffixes {
		names = append(names, name+suffix, strings.TrimSuffix(name, suffix))
	}
	if f.parent != nil { // such as the IndexName of a global_secondary_index
		names = append(names, sdk.Singular(golang.Exported(f.parent.name[strings.LastIndex(f.parent.name, "_")+1:]))+name)
	}
	return names
}

// holds reports whether a part of the API can hold the field's value.
func (f *field) holds(t types.Type) bool {
	switch typ := typeOf(t); {
	case f.block:
		return sdk.ShapeOf(t) == sdk.Struct || sdk.ShapeOf(t) == sdk.Structs || typ == cty.NilType
	case typ == cty.NilType || itemOf(t) != nil:
		return false
	case sdk.ShapeOf(t) == sdk.JSON:
		return true
	default:
		return f.typ.IsPrimitiveType() == typ.IsPrimitiveType() && f.typ.IsMapType() == typ.IsMapType() && (f.typ == cty.Bool) == (typ == cty.Bool)
	}
}

// place is where a field lies in a request or a reply.
type place struct {
	path  string
	owner types.Type
	part  sdk.Part
}

// find looks for a field in a struct: by its name, by another spelling that no field beside it has, in a struct one level
// down, and last as a key of a map of settings.
func (d *drafter) find(f *field, root types.Type) (place, bool) {
	beside := d.fields
	if f.parent != nil {
		beside = f.parent.fields
	}
	isTaken := func(name string) bool {
		return beside.first(func(other *field) bool {
			return other != f && !other.inherited && (sameName(other.name, name) || sameName(other.part.Name, name))
		}) != nil
	}
	for i, name := range append([]string{f.name, f.part.Name}, d.spellings(f)...) {
		if part, found := sdk.Field(root, name); found && f.holds(d.narrow(part).Type) && (i == 0 || !isTaken(name)) {
			return place{part.Name, root, d.narrow(part)}, true
		}
	}
	var inner []place
	for _, outer := range sdk.Fields(root) {
		if part, found := sdk.Field(outer.Type, f.name); found && d.schema != nil && f.holds(part.Type) && !isTaken(outer.Name) {
			inner = append(inner, place{outer.Name + "." + part.Name, outer.Type, part})
		}
	}
	if len(inner) == 1 {
		return inner[0], true
	}
	if settings, _ := sdk.Field(root, "Attributes"); d.pkg.Cloud == sdk.AWS && d.schema != nil && f.parent == nil && f.isArgument() &&
		f.typ.IsPrimitiveType() && (f.part.Name == "" || f.part.IsKey) && !f.required && sdk.ShapeOf(settings.Type) == sdk.Map && !isTaken(settings.Name) {
		key := golang.Exported(f.name)
		return place{"Attributes." + key, root, sdk.Part{Name: key, Type: sdk.Elem(settings.Type), IsKey: true}}, true
	}
	return place{}, false
}

// match binds the fields that a struct has, with those of their blocks, and returns them.
func (d *drafter) match(all fields, root types.Type, mark func(*field)) (found fields) {
	for _, f := range all {
		at, ok := d.find(f, root)
		if !ok || f.inherited || f.has("local") {
			continue
		}
		if f.part.Name == "" {
			f.part, f.facts = at.part, f.facts.merge(d.source.about(at.owner, at.part))
		}
		if !slices.Contains(f.api, at.path) {
			f.api = append(f.api, at.path)
		}
		mark(f)
		if found = append(found, f); f.block && sdk.ShapeOf(at.part.Type) == sdk.Structs {
			d.match(f.fields, sdk.Elem(at.part.Type), mark)
		} else {
			d.match(f.fields, at.part.Type, mark)
		}
	}
	return found
}

func markSent(f *field) { f.sent = true }

func markRead(f *field) { f.read = !f.facts.inputOnly }

// holder returns the field that a part of a request stands for, nil for none.
func (d *drafter) holder(request types.Type, part sdk.Part) *field {
	return d.fields.first(func(f *field) bool {
		at, found := d.find(f, request)
		return found && at.path == part.Name && !f.inherited && !f.block
	})
}

// markLeftOver says what no call sends or returns.
func markLeftOver(all fields) {
	for _, f := range all {
		switch {
		case f.inherited, f.has("local"), f.value != "", f.decode != "":
			continue
		case f.part.Name == "" && f.isArgument():
			mark(&f.todo, "no call has it by this name; give its api, write is: local, or list it under omit")
			continue
		case f.part.Name == "":
			mark(&f.todo, "no reply has it by this name; give its api or its value, or list it under omit")
			continue
		case !f.read && !f.facts.inputOnly:
			mark(&f.todo, "no read returns it by this name; if one does by another, add that to api and drop unread")
			fallthrough
		case !f.read:
			f.flag("unread")
			continue
		}
		markLeftOver(f.fields)
	}
}

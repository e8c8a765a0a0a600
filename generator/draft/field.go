package draft

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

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

// plumbing is what SDKs put in their structs besides the object.
var plumbing = []string{
	"ClientRequestToken", "ClientToken", "DryRun", "Etag", "ForceSendFields", "Headers", "IdempotencyToken", "Kind",
	"Marker", "NextToken", "NullFields", "ResultMetadata", "RevisionId", "UpdateMask",
}

var (
	reserved   = []string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner", "timeouts"}
	secretName = regexp.MustCompile(`(^|_)(password|passphrase|payload|private_key|api_?key|token|secret_(string|binary|data|access_key)|client_secret)$`)
	secretNoun = regexp.MustCompile(`(?i)secret|parameter`)
)

const maxBlockDepth = 6

// arguments drafts the fields of a request's struct, and the outputs that the SDK marks in it.
func (d *drafter) arguments(owner types.Type, outer []types.Type) (arguments, outputs fields) {
	for _, part := range sdk.Fields(owner) {
		about := d.source.about(owner, part)
		if about.outputOnly {
			if f := d.output(owner, part, outer); f != nil {
				outputs.add(f)
			}
			continue
		}
		if len(about.keys) > 0 && len(outer) == 0 {
			arguments = append(arguments, settings(part, about.keys)...)
			continue
		}
		f, item := d.field(owner, part, outer)
		if f == nil {
			continue
		}
		if item != nil {
			if f.fields, f.outputs = d.arguments(item, append(outer, owner)); len(f.fields) == 0 {
				f.kind = "block"
			}
		}
		switch {
		case about.required:
			f.flag("required")
		case (about.defaulted || len(about.values) > 0) && sdk.ShapeOf(part.Type) == sdk.Scalar && !about.inputOnly:
			f.flag("computed") // left out, it comes back with the cloud's default, as any enum does
		}
		if f.immutable = about.immutable; f.immutable && len(outer) > 0 {
			f.flag("replace")
		}
		if about.inputOnly {
			f.flag("unread")
		}
		f.same = map[string]string{"google-duration": "duration", "google-datetime": "time", "date-time": "time"}[about.format]
		if sdk.ShapeOf(part.Type) == sdk.Time {
			f.same = "time"
		}
		if isPolicy(f) {
			f.same = "json"
		}
		arguments.add(f)
	}
	slices.SortStableFunc(arguments, func(a, b *field) int { return rank(a) - rank(b) })
	return arguments, outputs
}

func rank(f *field) int {
	if f.has("required") {
		return 0
	}
	return 1
}

func isPolicy(f *field) bool {
	return len(f.values) == 0 && sdk.IsPointer(f.part.Type) && sdk.ShapeOf(f.part.Type) == sdk.Scalar && strings.HasSuffix(f.name, "policy_document")
}

func (d *drafter) output(owner types.Type, part sdk.Part, outer []types.Type) *field {
	f, item := d.field(owner, part, outer)
	if item != nil {
		for _, inner := range sdk.Fields(item) {
			if child := d.output(item, inner, append(outer, owner)); child != nil {
				f.outputs.add(child)
			}
		}
		if len(f.outputs) == 0 {
			f.kind = "block"
		}
	}
	return f
}

// field drafts what arguments and outputs share. For a block it also returns the struct that holds its fields.
// It returns nil for a part that is no attribute.
func (d *drafter) field(owner types.Type, part sdk.Part, outer []types.Type) (_ *field, item types.Type) {
	about := d.source.about(owner, part)
	if about.deprecated || slices.Contains(plumbing, part.Name) && !about.required {
		return nil, nil
	}
	part = d.narrow(part)
	f := &field{name: snake(part.Name), part: part, values: about.values}
	if wire := part.JSONName(); d.pkg.Cloud == sdk.IBM && sameName(wire, part.Name) {
		f.name = snake(wire)
	}
	if len(outer) == 0 && (slices.Contains(reserved, f.name) || f.name == "id") {
		f.rename(snake(d.noun) + "_" + f.name)
	}
	switch shape := sdk.ShapeOf(part.Type); {
	case sdk.IsPairs(part.Type):
	case shape == sdk.Struct:
		item = part.Type
	case shape == sdk.Structs:
		item = sdk.Elem(part.Type)
	case shape == sdk.Other, shape == sdk.Union:
		d.skip(owner, part)
		return nil, nil
	}
	if item != nil && (len(outer) >= maxBlockDepth || slices.ContainsFunc(append(outer, owner), func(t types.Type) bool { return types.Identical(sdk.Deref(t), sdk.Deref(item)) })) {
		d.skip(owner, part)
		return nil, nil
	}
	if about.format == "byte" {
		f.as = "base64"
	}
	if item == nil && (secretName.MatchString(f.name) || secretNoun.MatchString(d.noun) && (f.name == "value" || f.name == "data")) {
		f.flag("sensitive")
	}
	return f, item
}

func (d *drafter) skip(owner types.Type, part sdk.Part) {
	if name := sdk.Name(owner) + "." + part.Name; !slices.Contains(d.skipped, name) {
		d.skipped = append(d.skipped, name)
	}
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

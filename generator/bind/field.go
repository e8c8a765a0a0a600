package bind

import (
	"cmp"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// Field is an argument, attribute or block, with what binding has learnt about it.
type Field struct {
	Spec     *spec.Field
	Name     string
	At       spec.Pos
	Output   bool   // a configuration cannot set it
	Replaces bool   // its change, or that of a block around it, makes a new object
	Type, Of string // as in a spec; a block is a list or a set
	Single   bool   // at most one block
	Children []*Field
	Parent   *Field

	note       bool
	sent, read bool
	lookedUp   bool         // a step ahead of the creating one fills it
	checks     []string     // what its API type asks of text
	soughtIn   []types.Type // requests and replies that lack it
}

// Is reports a flag of the spec.
func (f *Field) Is(flag string) bool { return spec.Contains(f.Spec.Is, flag) }

// IsBlock reports whether the field has fields.
func (f *Field) IsBlock() bool { return len(f.Children) > 0 || f.Spec.Type.Value == "block" }

// Path returns its name after those of the blocks around it.
func (f *Field) Path() string {
	if f.Parent == nil {
		return f.Name
	}
	return f.Parent.Path() + "." + f.Name
}

func (f *Field) isCollection() bool { return f.Type == "list" || f.Type == "set" || f.Type == "map" }

// inSet reports a field of a set's blocks, which SDKv2 tells apart by their exact spelling.
func (f *Field) inSet() bool { return f.Parent != nil && (f.Parent.Type == "set" || f.Parent.inSet()) }

func (f *Field) sendable() bool {
	return (!f.Output || f.Is("sent")) && !f.Is("local") && !f.Is("unsent")
}

func (f *Field) readable() bool {
	return !f.Is("local") && !f.Is("unread") && !f.Is("write_only") && !f.Spec.Value.Given()
}

// changeable reports whether an update may have to send it.
func (f *Field) changeable() bool {
	if f.Replaces || f.Is("local") || f.Is("write_only") || f.Output && !f.Is("sent") {
		return false
	}
	return len(f.Children) == 0 || !f.Is("required") && !f.Is("computed") || slices.ContainsFunc(f.Children, (*Field).changeable)
}

func (f *Field) paths() []string {
	if len(f.Spec.API) == 0 {
		return []string{f.Name}
	}
	return spec.Values(f.Spec.API)
}

var attributeName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func (r *Resource) declare(parent *Field, arguments, outputs spec.Map[*spec.Field]) (fields []*Field) {
	for i, entry := range slices.Concat(arguments, outputs) {
		f := &Field{Spec: entry.Value, Name: entry.Key.Value, At: entry.Key.Pos, Parent: parent, Type: entry.Value.Type.Value, Of: entry.Value.Of.Value}
		f.Output = i >= len(arguments) || parent != nil && parent.Output
		f.Replaces = !f.Output && (f.Is("replace") || parent != nil && parent.Replaces)
		switch {
		case !attributeName.MatchString(f.Name):
			r.Add(f.At, "a field's name has lower-case letters, digits and underscores")
			continue
		case parent == nil && spec.IsReserved(f.Name):
			r.Add(f.At, "Terraform reserves the name %s", f.Name)
		case find(fields, f.Name) != nil:
			r.Add(f.At, "%s is both a field and an output; for one that the cloud fills in when unset, write is: computed", f.Name)
			continue
		}
		f.Children = r.declare(f, f.Spec.Fields, f.Spec.Outputs)
		if f.IsBlock() && f.Type != "set" {
			if !slices.Contains([]string{"", "block", "list"}, f.Type) {
				r.Add(f.Spec.Type.Pos, "a field with fields is a list or a set")
			}
			f.Type = "list"
		}
		f.Single = f.IsBlock() && len(f.Spec.Length) == 2 && f.Spec.Length[1] == 1
		fields = append(fields, f)
	}
	return fields
}

// find takes a dotted name.
func find(fields []*Field, name string) *Field {
	name, rest, nested := strings.Cut(name, ".")
	i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name })
	switch {
	case i < 0:
		return nil
	case nested:
		return find(fields[i].Children, rest)
	}
	return fields[i]
}

func walk(fields []*Field, visit func(*Field)) {
	for _, f := range fields {
		visit(f)
		walk(f.Children, visit)
	}
}

func names(fields []*Field) []string { return each(fields, (*Field).Path) }

// locate finds a field in a request or reply. A map has every key, so only an api that the spec gives, or a
// free-form patch, leads into one.
func (r *Resource) locate(f *Field, root types.Type) ([]sdk.Part, bool) {
	for _, path := range f.paths() {
		parts, found := r.unions.Resolve(root, path)
		if found && (len(f.Spec.API) > 0 || sdk.ShapeOf(root) != sdk.Map) && (len(parts) > 0 || f.IsBlock()) {
			return parts, true
		}
	}
	f.soughtIn = append(f.soughtIn, root)
	return nil, false
}

// infer takes a field's type from the API's, or checks the one it has against it. It reports whether they fit.
func (r *Resource) infer(f *Field, api types.Type) bool {
	shape := sdk.ShapeOf(api)
	kind, item := "", "string"
	switch {
	case f.IsBlock():
		f.Single = f.Single || shape == sdk.Struct || shape == sdk.JSON
		return shape == sdk.Struct || shape == sdk.Structs || r.mismatch(f, api)
	case shape == sdk.Scalar, shape == sdk.Time, shape == sdk.Bytes:
		kind = sdk.TerraformType(api)
	case shape == sdk.Scalars:
		kind, item = "list", sdk.TerraformType(sdk.Elem(api))
	case shape == sdk.Map, shape == sdk.JSONMap:
		kind, item = "map", sdk.TerraformType(sdk.Elem(api))
	case sdk.IsPairs(api):
		kind = "map"
	case shape == sdk.JSON, f.Output && f.Type != "" && f.Type != "bool":
		return true // converted through JSON
	case shape == sdk.Struct && sdk.IsPointer(api) && (f.Type == "bool" || f.Type == "" && len(f.Spec.API) > 0):
		kind = "bool"
	default:
		return r.mismatch(f, api)
	}
	f.Type, f.Of = cmp.Or(f.Type, kind), cmp.Or(f.Of, item)
	switch {
	case shape == sdk.Time:
		f.checks = []string{"value.ValidTime"}
	case f.Type == "string" && kind == "int" && !f.Spec.As.Given():
		f.checks = []string{"value.ValidInteger"}
	}
	fits := f.Type == kind || kind == "list" && f.Type != "map" || // a scalar is a list of one
		!f.isCollection() && kind != "map" && (f.Type == "string" || kind == "string" || f.Type != "bool" && kind != "bool")
	return fits || r.mismatch(f, api)
}

func (r *Resource) mismatch(f *Field, api types.Type) bool {
	is, advice := cmp.Or(f.Type, "plain field"), "change its type or its api"
	switch shape := sdk.ShapeOf(api); {
	case f.IsBlock() && shape != sdk.Union:
		is = "block"
	case shape == sdk.Struct || shape == sdk.Structs:
		advice = "give it fields, or point api at one of the struct's"
	case shape == sdk.Union:
		advice = "name its struct under types"
	}
	r.Add(f.At, "%s is a %s, but the API has %s there; %s", f.Name, is, types.TypeString(api, (*types.Package).Name), advice)
	return false
}

// checkBound refuses a field that would be accepted and ignored, or whose drift would go unseen.
func (r *Resource) checkBound(f *Field) {
	if f.note || f.Is("local") || f.Parent != nil && !f.Parent.sent && !f.Parent.read {
		return
	}
	mustSend := f.sendable() && !r.IsDataSource() && !r.mentioned[f.Path()] && (f.Parent == nil || f.Parent.sent)
	mustRead := f.readable() && (f.Parent == nil || f.Parent.read) && !r.isKey(f) && !r.isContent(f.Name) && (f.Output || !r.IsDataSource())
	missing := mustSend && !f.sent || mustRead && !f.read
	changes := f.Parent == nil && f.changeable() && !r.IsDataSource() && !r.isContent(f.Name)
	switch {
	case r.unbound:
	case missing:
		r.reportUnbound(f, mustSend)
	case changes && !r.owned[f.Name]:
		r.Add(f.At, "%s can change, but no update step owns it; add it to a step's fields, or mark it replace", f.Name)
	}
}

func (r *Resource) reportUnbound(f *Field, mustSend bool) {
	var nearby []string
	for _, root := range f.soughtIn {
		nearby = append(nearby, r.pathsIn(root)...)
	}
	switch hint := spec.Suggest(f.paths()[0], nearby); {
	case !f.sent && !f.read:
		r.Add(f.At, "%s fits no request or reply; give its api, or mark it local%s", f.Name, hint)
	case mustSend && !f.sent:
		r.Add(f.At, "no call sends %s; add its request path to api, or mark it unsent%s", f.Name, hint)
	default:
		r.Add(f.At, "no read returns %s; add its reply path to api, or mark it unread%s", f.Name, hint)
	}
}

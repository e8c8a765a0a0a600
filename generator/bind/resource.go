package bind

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// Resource is a resource's or data source's spec, bound.
type Resource struct {
	scope
	File      *spec.File
	Spec      *spec.Spec
	Fields    []*Field
	ImportIDs []string
	Creating  *spec.Step

	constructor, prefix string // names in Go
	notes               []*Field
	unions              sdk.Unions
	keys                []string // attributes that name the object
	contentArguments    []string
	variables           []string
	mentioned, owned    map[string]bool
	movesID, mergePatch bool
	inEach              bool // the call being printed is made for each item of a list
	unbound             bool // a call is unknown, so what its fields lack says nothing
	blockFunctions      map[string]string
}

// IsDataSource reports whether it only reads.
func (r *Resource) IsDataSource() bool { return r.Spec.DataSource.Given() }

func (r *Resource) values() []*Field { return slices.Concat(r.Fields, r.notes) }

func (r *Resource) isKey(f *Field) bool {
	return !f.Output && len(f.Spec.API) == 0 && slices.Contains(r.keys, f.Path())
}

// pathsIn lists the paths to suggest for a request or a reply.
func (r *Resource) pathsIn(root types.Type) []string { return r.unions.Paths(root, 2) }

func bindResource(in scope, file *spec.File, s *spec.Spec) *Resource {
	r := &Resource{
		scope: in, File: file, Spec: s, constructor: golang.Exported(file.Name), prefix: golang.Unexported(file.Name),
		mentioned: map[string]bool{}, owned: map[string]bool{}, blockFunctions: map[string]string{},
	}
	kind := "resource"
	if r.IsDataSource() {
		kind, r.constructor, r.prefix = "data source", r.constructor+"Data", r.prefix+"Data"
	}
	r.checkOutline()
	r.declareAll()
	constructor := r.code.Add(&golang.Function{
		Doc: fmt.Sprintf("%s is the %s %q.", r.constructor, kind, s.Type().Value), Name: r.constructor, Results: "*resource.Resource",
	})
	schema := r.code.Add(&golang.Function{Name: r.prefix + "Schema", Results: "value.Schema"})
	body := r.describe(schema.Name)
	walk(r.values(), r.checkBound)
	walk(r.values(), settle)
	schema.Return = r.schema(r.Fields)
	constructor.Return = body.Texts("Variables", r.variables).String()
	for _, function := range r.code.Functions {
		if _, taken := r.project.hooks[r.dir][function.Name]; taken {
			r.Add(s.Pos, "generated code needs the name %s; rename the hand-written one", function.Name)
		}
	}
	return r
}

func (r *Resource) checkOutline() {
	s := r.Spec
	switch name := s.Type(); {
	case s.Resource.Given() == s.DataSource.Given():
		r.Add(s.Pos, "a spec starts with either resource or data_source")
	case !attributeName.MatchString(name.Value) || !strings.HasPrefix(name.Value, r.cloud+"_"):
		r.Add(name.Pos, "a type's name starts with %s_ and has lower-case letters, digits and underscores", r.cloud)
	case r.IsDataSource() && len(s.Create)+len(s.Update)+len(s.Delete) > 0:
		r.Add(name.Pos, "a data source only reads; remove create, update and delete")
	}
	r.need(s.Pos, s.Doc.Value != "", "doc")
	r.need(s.Pos, s.ID.Value != "", "id")
	r.need(s.Pos, len(s.Read) > 0, "read")
	r.need(s.Pos, len(s.Create) > 0 || r.IsDataSource(), "create")
	r.need(s.Pos, len(s.Delete) > 0 || r.IsDataSource(), "delete")
}

func (r *Resource) declareAll() {
	s := r.Spec
	outputs := slices.Clone(s.Outputs)
	own := func(name, doc string) {
		if outputs.Get(name) == nil {
			field := &spec.Field{Doc: spec.Text{Value: doc}, Is: []spec.Text{{Value: "local"}}}
			outputs = append(outputs, spec.Entry[*spec.Field]{Key: spec.Text{Pos: s.Pos, Value: name}, Value: field})
		}
	}
	if s.Content != nil {
		own(contentHash, "Digest of the bytes that were uploaded, by which a plan notices new ones.")
	}
	if r.movesID = slices.ContainsFunc(s.Update, func(step *spec.Step) bool { return spec.Contains(step.Changes, "id") }); r.movesID {
		own("id", "The id, which an update moves on.")
	}
	r.Fields, r.notes = r.declare(nil, s.Fields, outputs), r.declare(nil, nil, slices.Concat(s.Notes, countNotes(s)))
	walk(r.notes, func(f *Field) { f.note = true })

	r.unions = sdk.Unions{}
	for _, entry := range s.Types {
		if pkg := r.project.SDKs[s.SDK.Value]; pkg != nil {
			r.chooseMember(pkg, entry)
		}
	}
}

func (r *Resource) chooseMember(pkg *sdk.Package, entry spec.Entry[spec.Text]) {
	declared := pkg.Types.Scope()
	union, member := declared.Lookup(entry.Key.Value), declared.Lookup(entry.Value.Value)
	switch {
	case union == nil || sdk.ShapeOf(union.Type()) != sdk.Union:
		r.Unknown("union", entry.Key, declared.Names())
	case member == nil || !types.AssignableTo(types.NewPointer(member.Type()), union.Type()):
		r.Unknown("member of "+entry.Key.Value, entry.Value, pkg.Members(union.Type()))
	default:
		r.unions[entry.Key.Value] = types.NewPointer(member.Type())
	}
}

func (r *Resource) describe(schema string) *golang.Literal {
	s := r.Spec
	literal := (&golang.Literal{Type: "&resource.Resource"}).Text("Type", s.Type().Value).
		Flag("DataSource", r.IsDataSource()).Text("Description", s.Doc.Value).Int("SchemaVersion", s.SchemaVersion).Set("Schema", schema)
	timeouts := (&golang.Literal{Type: "resource.Timeouts"}).Set("Create", r.duration(s.Timeouts.Create)).
		Set("Read", r.duration(s.Timeouts.Read)).Set("Update", r.duration(s.Timeouts.Update)).Set("Delete", r.duration(s.Timeouts.Delete))
	if !timeouts.Empty() {
		literal.Set("Timeouts", timeouts.String())
	}
	r.describeIDs(literal)
	r.describeValues(literal)
	literal.Set("Content", r.content()).Set("Plan", r.plan())
	r.describeSteps(literal)
	r.describeTimes(literal)
	literal.Set("Hold", r.duration(s.Hold)).Set("Parents", r.parents())
	refusals := each(s.Refuse, func(refusal spec.Refusal) string {
		r.need(refusal.Pos, len(refusal.When) > 0 && refusal.Say.Value != "", "when or say")
		return new(golang.Literal).Set("When", r.condition(refusal.When)).Text("Message", refusal.Say.Value).String()
	})
	return literal.Text("Lock", string(r.template(s.Lock))).Set("Keep", r.condition(s.Keep)).
		Set("Refusals", golang.List("[]resource.Refusal", refusals)).Set("Rules", r.ownRules(s.Rules)).
		Set("NotFound", r.matches(s.NotFound)).Set("Exists", r.matches(s.Exists))
}

func (r *Resource) describeIDs(literal *golang.Literal) {
	s := r.Spec
	if s.ID.Value == "{id}" && find(r.Fields, "id") == nil {
		r.Add(s.ID.Pos, "this id needs an output named id")
	}
	id := r.template(s.ID)
	literal.Text("ID", string(id))
	r.keys = id.Names()
	switch {
	case len(s.Import) == 0:
		r.ImportIDs = []string{string(id)}
	case s.Import[0].Value != "none":
		for i, form := range s.Import {
			if r.IsDataSource() && slices.ContainsFunc(value.Template(form.Value).Names(), func(name string) bool { return find(r.Fields, name) == nil }) {
				continue
			}
			template := r.template(form)
			if r.ImportIDs = append(r.ImportIDs, string(template)); i == 0 {
				r.keys = append(r.keys, template.Names()...)
			}
		}
	}
	for i, key := range r.keys {
		r.keys[i], _, _ = strings.Cut(key, "|")
	}
	if r.IsDataSource() {
		r.ImportIDs = nil
	}
	literal.Set("ImportIDs", golang.List("[]value.Template", golang.Quote(r.ImportIDs)))
	if identity := s.Identity; identity != nil {
		for _, name := range identity.Of {
			r.checkName(spec.Text{Pos: name.Pos, Value: strings.TrimSuffix(name.Value, "?")})
		}
		literal.Set("Identity", (&golang.Literal{Type: "&resource.Identity"}).Int("Version", identity.Version).Texts("Names", spec.Values(identity.Of)).String())
	}
}

// describeValues lists the attributes that the provider itself fills in.
func (r *Resource) describeValues(literal *golang.Literal) {
	var inherited, derived []string
	generated := map[string]string{}
	var forms, restated, assumed []string
	for _, f := range r.values() {
		if f.Output && f.Is("restated") {
			restated = append(restated, f.Name)
		}
		if f.Is("assumed") || f.Replaces && f.Is("unread") && !f.Is("required") && !f.Is("computed") {
			assumed = append(assumed, f.Name)
		}
		for _, form := range f.Spec.Forms {
			forms = append(forms, new(golang.Literal).Text("Name", f.Name).Text("Template", string(r.template(form))).String())
		}
		if variable := f.Spec.Inherit; variable.Given() {
			if known := spec.Values(r.project.Clouds[r.cloud].Variables); !slices.Contains(known, variable.Value) {
				r.Unknown("provider variable", variable, known)
			}
			inherited = append(inherited, new(golang.Literal).Text("Name", f.Name).Text("Variable", variable.Value).Text("Fallback", f.Spec.Default.Value).String())
		}
		if f.Spec.PrefixedBy.Given() && len(r.attributes([]spec.Text{f.Spec.PrefixedBy})) > 0 {
			generated[f.Name] = f.Spec.PrefixedBy.Value
		}
		if f.Spec.Value.Given() {
			template := r.template(f.Spec.Value)
			code := fmt.Sprintf("d.Format(%q)", template)
			if f.Spec.As.Given() {
				code = r.codec(f) + ".Decode(" + code + ")"
			}
			derived = append(derived, new(golang.Literal).Text("Name", f.Name).Set("Value", "func(d *resource.Data) value.Value { return "+code+" }").
				Texts("Needs", value.If(f.Is("planned"), template.Names())).Flag("Planned", f.Is("planned")).String())
		}
	}
	prefixes := each(slices.Sorted(maps.Keys(generated)), func(name string) string { return strconv.Quote(name) + ": " + strconv.Quote(generated[name]) })
	literal.Set("Inherited", golang.List("[]resource.Inherited", inherited)).Set("Generated", golang.List("map[string]string", prefixes)).
		Set("Forms", golang.List("[]resource.Form", forms)).Set("Derived", golang.List("[]resource.Derived", derived)).Texts("Restated", restated).
		Texts("Assumed", assumed).Set("Removals", r.removals()).Set("Roles", r.roles()).
		Texts("Notes", each(r.notes, func(f *Field) string { return f.Name }))
}

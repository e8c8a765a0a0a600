package bind

import (
	"cmp"
	"fmt"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// SweepDir is the package that takes the code which lists each resource's objects.
var SweepDir = filepath.Join("internal", "sweep")

// printSweepers leaves out a resource that goes with its parent, or is a setting that is always there.
func (p *Project) printSweepers() {
	for _, r := range p.Resources {
		given := r.Spec.Sweep
		if r.IsDataSource() || r.Creating == nil || r.unbound || given != nil && given.Call.Value == "none" || given == nil && r.soleKey() == nil {
			continue
		}
		in := p.scope(r.cloud, SweepDir, newFile(filepath.Base(SweepDir), filepath.ToSlash(r.File.Path)))
		if given == nil { // what is wrong with a guess is no mistake of the spec's
			given, in.Problems = new(spec.Sweep), new(spec.Problems)
		}
		if printed := r.printSweeper(in, given); r.Spec.Sweep == nil && (!printed || in.Err() != nil) {
			r.Add(r.Spec.Type().Pos, "how to list these objects does not follow from the SDK; say it under sweep, or write sweep: none if they go with another object")
		}
		p.Code[filepath.Join(SweepDir, r.Spec.Type().Value+golang.Suffix)] = in.code
	}
}

// soleKey returns the attribute that names the object, or nil if it also takes a parent's name.
func (r *Resource) soleKey() *Field {
	var keys []*Field
	for _, name := range value.Template(anyLocation(cmp.Or(value.First(r.ImportIDs), r.Spec.ID.Value))).Names() {
		if f := find(r.Fields, value.RootName(name)); f != nil && !f.Spec.Inherit.Given() {
			keys = append(keys, f)
		}
	}
	if len(keys) != 1 {
		return nil
	}
	return keys[0]
}

var location = regexp.MustCompile(`/locations/\{\w+\}`)

// anyLocation puts Google's wildcard in a name.
func anyLocation(template string) string { return location.ReplaceAllString(template, "/locations/-") }

func (r *Resource) printSweeper(in scope, given *spec.Sweep) bool {
	if len(r.ImportIDs) == 0 {
		in.Add(given.Pos, "a sweeper imports what it removes, so it needs an import id")
		return false
	}
	// The listing has no arguments of its own: its templates name provider variables.
	lister := &Resource{
		scope: in, File: r.File, Spec: &spec.Spec{Pos: given.Pos, SDK: r.Spec.SDK}, unions: r.unions,
		mentioned: map[string]bool{},
	}
	s := &step{Resource: lister, role: finds, spec: &spec.Step{Pos: given.Pos, SDK: r.SDKOf(r.Creating), Call: cmp.Or(given.Call, r.listCall()), With: given.With}}
	if !s.spec.Call.Given() {
		in.Add(given.Pos, "no call that lists these objects follows from the creating one; give call")
		return false
	}
	if !s.resolve() {
		return false
	}
	if len(given.With) == 0 {
		s.spec.With = r.listParams(s.call)
	}
	list, found := s.firstList()
	if !found {
		return false
	}
	itemType := sdk.Elem(list.Type)
	item := place{code: "item", Type: itemType, safe: true}.narrow(lister, r.unions.Narrow(sdk.Part{Type: itemType}))
	name, id := r.listedNames(item.Type, given)
	text := func(path spec.Text) string {
		parts, _ := s.path(item.Type, path)
		if sdk.ShapeOf(sdk.End(item.Type, parts)) != sdk.Scalar {
			in.Add(given.Pos, "give the paths of a listed item's name and id")
		}
		return s.text(item.follow(lister, parts))
	}

	register := in.code.Add(&golang.Function{Name: "init"})
	s.function = in.code.Add(&golang.Function{
		Name: "list" + golang.Exported(r.Spec.Type().Value), Params: hookParams + ", found func(name, id string)", Results: "error", OnError: "err",
	})
	s.openCall()
	pages := s.pages(list.code, itemType)
	if strings.HasPrefix(pages, "func") { // a list with no paging is a plain function
		pages = fmt.Sprintf("resource.Pages[%s](%s)", in.code.Type(itemType), pages)
	}
	s.function.Return = fmt.Sprintf("%[2]s.Each(func(item %[1]s) bool {\nfound(%[3]s, %[4]s)\nreturn true\n})",
		in.code.Type(itemType), pages, text(name), text(id))
	r.checkSweptBefore(in, given.Before)
	register.Do("register(%s)", (&golang.Literal{Type: "&sweeper"}).Text("Type", r.Spec.Type().Value).Text("API", s.call.API).Text("Call", s.call.Name).
		Texts("Variables", lister.variables).Texts("Before", spec.Values(given.Before)).Set("List", s.function.Name))
	return true
}

func (r *Resource) checkSweptBefore(in scope, others []spec.Text) {
	for _, other := range others {
		if known := each(r.project.Resources, func(r *Resource) string { return r.Spec.Resource.Value }); !slices.Contains(known, other.Value) {
			in.Unknown("resource", other, known)
		}
	}
}

// listCall follows the clouds' naming from the creating call: CreatePolicy to ListPolicies, Topics.Create to Topics.List.
func (r *Resource) listCall() spec.Text {
	create, pkg := r.Creating.Call, r.project.SDKs[r.SDKOf(r.Creating).Value]
	noun := strings.TrimPrefix(strings.TrimPrefix(create.Value, "Create"), "Put")
	candidates := []string{create.Value[:strings.LastIndex(create.Value, ".")+1] + "List"}
	for _, plural := range []string{noun + "s", noun + "es", strings.TrimSuffix(noun, "y") + "ies"} {
		candidates = append(candidates, "List"+plural, "Describe"+plural)
	}
	for _, name := range candidates {
		if pkg != nil && pkg.Call(name) != nil {
			return spec.Text{Pos: create.Pos, Value: name}
		}
	}
	return spec.Text{}
}

var collectionAndName = regexp.MustCompile(`/\w+/\{[^{}]+\}$`)

// parentPath returns "projects/{project}" for an object that is named "projects/{project}/topics/{name}", or "".
func (r *Resource) parentPath() string {
	if form := anyLocation(r.ImportIDs[0]); r.cloud == sdk.Google && collectionAndName.MatchString(form) {
		return collectionAndName.ReplaceAllString(form, "")
	}
	return ""
}

// listParams gives a Google call its parent, or what the creating call has there, or the provider variable of that name.
func (r *Resource) listParams(call *sdk.Call) (with spec.Map[spec.Text]) {
	for _, param := range call.Params {
		with = append(with, spec.Entry[spec.Text]{
			Key:   spec.Text{Pos: r.Spec.ID.Pos, Value: param.Name()},
			Value: spec.Text{Pos: r.Spec.ID.Pos, Value: cmp.Or(r.parentPath(), r.Creating.With.Get(param.Name()).Value, "{"+param.Name()+"}")},
		})
	}
	return with
}

// firstList finds the reply's first list of structs, or else of text.
func (s *step) firstList() (place, bool) {
	for _, shape := range []sdk.Shape{sdk.Structs, sdk.Scalars} {
		for _, part := range sdk.Fields(s.call.Reply) {
			if sdk.ShapeOf(part.Type) == shape {
				return place{code: "out." + part.Name, Type: part.Type}, true
			}
		}
	}
	s.Add(s.spec.Pos, "%s returns no list", s.call.Name)
	return place{}, false
}

// listedNames returns the paths of a listed item's name and import id. An item that is text is both.
func (r *Resource) listedNames(item types.Type, given *spec.Sweep) (name, id spec.Text) {
	pathOf := func(f *Field) (path spec.Text) {
		for _, candidate := range append(f.paths(), "Name") {
			if _, found := r.unions.Resolve(item, candidate); found {
				return spec.Text{Value: candidate}
			}
		}
		if only := sdk.Fields(item); len(only) == 1 { // such as a topic, which is listed by its ARN alone
			path.Value = only[0].Name
		}
		return path
	}
	key := r.soleKey()
	if r.parentPath() != "" {
		id = spec.Text{Value: "Name"}
	} else if key != nil {
		id = pathOf(key)
		if label := find(r.Fields, "name"); label != nil && key.Output {
			name = pathOf(label)
		}
	}
	id = cmp.Or(given.ID, id)
	return cmp.Or(given.Name, name, id), id
}

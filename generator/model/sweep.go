package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// resolveSweeper leaves out a resource that goes with its parent, or is a setting that is always there.
func (r *resolver) resolveSweeper() {
	given := r.Spec.List
	if r.DataSource || r.Creating == nil || r.unbound || given != nil && given.Call.Value == "none" || given == nil && r.soleKey() == nil {
		return
	}
	// The listing has no arguments of its own: its templates name provider variables.
	lister := r.newResolver(r.File, spec.Spec{Pos: r.Spec.Pos, SDK: r.SDKOf(r.Creating)})
	lister.unions = r.unions
	if given == nil { // what is wrong with a guess is no mistake of the spec's
		given, lister.Problems = &spec.Step{Pos: r.Spec.Pos}, new(spec.Problems)
	}
	if r.Sweeper = r.sweeper(lister, *given); r.Spec.List != nil || r.Sweeper != nil && lister.Err() == nil {
		return
	}
	if r.Sweeper = nil; len(r.Spec.Parents) == 0 {
		r.Add(r.Spec.Type().Pos, "how to list these objects does not follow from the SDK; say it under list, or write list: none if they go with another object")
	}
}

// soleKey returns the attribute that names the object, or nil if an import also takes a parent's name.
func (r *resolver) soleKey() *Field {
	var keys []*Field
	for _, name := range Keys(each(orElse(r.ImportIDs, []Pattern{r.ID}), anyLocation)...) {
		if f := find(r.Fields, strings.Split(name, ".")[0]); f != nil && f.Inherit == "" && !slices.Contains(Keys(r.wildcard()), name) {
			keys = append(keys, f)
		}
	}
	if len(keys) != 1 {
		return nil
	}
	return keys[0]
}

var location = regexp.MustCompile(`/locations/\$?\{\w+\}`)

// anyLocation puts Google's wildcard in a name.
func anyLocation(name Pattern) Pattern {
	return Pattern(location.ReplaceAllString(string(name), "/locations/-"))
}

// wildcard is the part of the id that a listing leaves open.
func (r *resolver) wildcard() Pattern { return Pattern(location.FindString(string(r.ID))) }

func (r *resolver) sweeper(lister *resolver, source spec.Step) *Sweeper {
	source.Call = cmp.Or(source.Call, r.listCall())
	if len(r.ImportIDs) == 0 || !source.Call.Given() {
		lister.Add(source.Pos, "a sweeper needs an import id, and a call if none follows from the creating one")
		return nil
	}
	s := &step{resolver: lister, role: List, source: &source}
	if !s.findCall() {
		return nil
	}
	parent := fullName.FindStringSubmatch(r.Spec.ID.Value)
	for _, param := range s.call.Params {
		template := cmp.Or(r.Creating.With.Get(param.Name()).Value, "${"+param.Name()+"}")
		if parent != nil {
			template = string(anyLocation(Pattern(parent[1])))
		}
		if !source.With.Get(param.Name()).Given() {
			source.With = append(slices.Clone(source.With), spec.Entry[spec.Text]{Key: spec.Text{Pos: source.Pos, Value: param.Name()}, Value: spec.Text{Pos: source.Pos, Value: template}})
		}
	}
	list, found := s.firstList()
	if !found {
		return nil
	}
	s.resolveRequest()
	_, item := s.pages(list)
	name, id := r.listedNames(item, parent != nil)
	if given := source.Set.Get("id"); given.Given() {
		id = s.template(given, s.names)
	}
	name = cmp.Or(s.template(source.Set.Get("name"), s.names), name, id)
	if id == nil || slices.ContainsFunc(source.Set, func(entry spec.Entry[spec.Text]) bool { return entry.Key.Value != "id" && entry.Key.Value != "name" }) {
		lister.Add(source.Pos, "give a listed item's name and import id under set, as name and id")
		return nil
	}
	return &Sweeper{s.exchange, lister.Variables, name.text(), id.text()}
}

// listCall follows the clouds' naming from the creating call: CreatePolicy to ListPolicies, Topics.Create to Topics.List.
func (r *resolver) listCall() spec.Text {
	create, pkg := r.Creating.Call, r.sdks[r.SDKOf(r.Creating).Value]
	collection, plural := create.Value[:strings.LastIndex(create.Value, ".")+1], sdk.Plural(r.noun)
	for _, name := range []string{collection + "List", "List" + plural, "Describe" + plural, "Get" + plural} {
		if pkg != nil && pkg.Call(name) != nil {
			return spec.Text{Pos: create.Pos, Value: name}
		}
	}
	return spec.Text{}
}

// firstList is the one that from names, or the reply's first list of structs, or else of text.
func (s *step) firstList() (place, bool) {
	for _, shape := range []sdk.Shape{sdk.Structs, sdk.UnionList, sdk.Scalars} {
		for _, part := range s.call.Results() {
			if sdk.ShapeOf(part.Type) == shape && cmp.Or(s.source.From.Value, part.Name) == part.Name {
				return s.reply().follow([]sdk.Part{part}), true
			}
		}
	}
	s.Add(s.source.Pos, "%s returns no such list", s.call.Name)
	return place{}, false
}

// listedNames returns a listed item's name and import id, or nil. An item that is text is both.
func (r *resolver) listedNames(item place, hasFullName bool) (name, id *Node) {
	at := func(candidates ...string) *Node {
		if only := sdk.Fields(item.Type); len(only) == 1 { // such as a topic, which is listed by its ARN alone
			candidates = append(candidates, only[0].Name)
		}
		for _, candidate := range append(candidates, "") {
			if path, found := r.unions.Resolve(item.Type, candidate); found && sdk.ShapeOf(sdk.End(item.Type, path)) == sdk.Scalar {
				return decodeScalar(item.follow(path))
			}
		}
		return nil
	}
	switch key, label := r.soleKey(), find(r.Fields, "name"); {
	case hasFullName:
		return nil, at("Name")
	case key == nil:
		return nil, nil
	case label != nil && key.Output:
		return at(append(r.pathsOf(label), "Name")...), at(append(r.pathsOf(key), "Name")...)
	default:
		return nil, at(append(r.pathsOf(key), "Name")...)
	}
}

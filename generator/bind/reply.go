package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// takeReply prints the sending of the request, and what is kept of its reply.
func (s *step) takeReply() {
	switch {
	case s.role == lists:
		s.takeList()
		return
	case s.role == fetches && s.call.Reply != nil:
		s.function.Results, s.function.OnError = "("+s.code.Type(s.call.Reply)+", error)", "nil, err"
		s.function.Return = s.send("")
		return
	case s.call.Reply == nil:
		s.function.Return = s.send("")
		return
	case s.call.StartsOperation() && s.role != reads:
		s.awaitOperation()
		return
	case (s.role == updates || s.role == deletes) && sdk.ShapeOf(s.call.Reply) == sdk.Union && len(s.spec.Changes) == 0 && !s.spec.After.Given():
		s.function.Do("_, err = %s", s.send("")) // nothing is taken, so the spec need not name the struct
		s.function.Return = "err"
		return
	}
	roots, receive := s.roots()
	if len(roots) == 0 {
		s.unbound = true
		return
	}
	if sdk.IsPointer(roots[0].Type) && !roots[0].safe {
		roots[0].held = "object"
	}
	taken := new(golang.Function)
	s.takeFields(taken, roots)
	if s.role == reads && s.spec == s.siblings[0] {
		s.observe(taken, roots)
	}
	if s.spec.After.Given() {
		main := roots[0].pointer()
		s.function.Return = fmt.Sprintf("%s(ctx, d, %s)", s.hook(s.spec.After, hookSignature([]types.Type{main.Type}, "error")), main.code)
	}
	if roots[0].held != "" && golang.Mentions(taken.Lines(), "object") {
		taken.Body = slices.Insert(taken.Body, 0, golang.Statement{Code: "object := value.Val(" + roots[0].code + ")"})
	}
	receive(append(taken.Lines(), s.function.Return))
	s.function.Body = append(s.function.Body, taken.Body...)
}

// roots returns the places in the reply where paths start, and a function that prints how to get those that code uses.
func (s *step) roots() (roots []place, receive func(code []string)) {
	reply := place{code: "out", Type: s.call.Reply, safe: true}.narrow(s.Resource, s.unions.Narrow(sdk.Part{Type: s.call.Reply}))
	if sdk.ShapeOf(reply.Type) == sdk.Union {
		s.Add(s.spec.Call.Pos, "%s returns the union %s; name its struct under types", s.call.Name, sdk.Name(reply.Type))
		return nil, nil
	}
	path, found := s.path(reply.Type, s.spec.From)
	if !found {
		return nil, nil
	}
	from := reply.follow(s.Resource, path)
	if _, isList := from.Type.Underlying().(*types.Slice); isList {
		return s.listRoots(from)
	}
	roots = []place{from}
	mustHold := s.role == reads && sdk.IsPointer(from.Type) && !from.safe && s.spec == s.siblings[0]
	if mustHold {
		roots[0] = place{code: "object", Type: from.Type, safe: true}
	}
	if len(path) > 0 {
		roots = append(roots, reply)
	}
	return roots, func(code []string) {
		if !golang.Mentions(code, "out") && !golang.Mentions(code, "object") {
			s.function.Do("_, err = %s", s.send(""))
			s.function.Return = "err"
			return
		}
		s.function.Try("out, err := %s", s.send(""))
		if mustHold && golang.Mentions(code, "object") {
			s.function.Try("object, err := resource.Need(%s)", from.code)
		}
	}
}

func (s *step) listRoots(list place) ([]place, func([]string)) {
	declared := sdk.Elem(list.Type)
	item := place{code: "item", Type: declared, safe: true}.narrow(s.Resource, s.unions.Narrow(sdk.Part{Type: declared}))
	pick := "First"
	if s.IsDataSource() && len(s.spec.Where) > 0 { // a search, whose result must not be a guess
		pick = "Only"
	}
	find := fmt.Sprintf("resource.%s(%s, func(item %s) bool {\nreturn %s\n})", pick, s.pages(list.code, declared), s.code.Type(declared), s.fits(item))
	return []place{item}, func(code []string) {
		if golang.Mentions(code, "item") {
			s.function.Try("item, err := %s", find)
		} else {
			s.function.Do("_, err = %s", find)
			s.function.Return = "err"
		}
	}
}

// fits prints the test of a listed item against where.
func (s *step) fits(item place) string {
	tests := []string{}
	for _, entry := range s.spec.Where {
		if path, found := s.path(item.Type, entry.Key); found {
			tests = append(tests, fmt.Sprintf("resource.Fits(%s, %s)", s.decode(item.follow(s.Resource, path), nil), valueOf(s.template(entry.Value))))
		}
	}
	if !item.safe {
		tests = append(tests, item.code+" != nil")
	}
	if len(tests) == 0 {
		tests = []string{"true"}
	}
	return strings.Join(tests, " &&\n")
}

func (s *step) takeFields(taken *golang.Function, roots []place) {
	listed, byHook := len(s.spec.Fields) > 0, s.attributes(s.spec.Sets)
	s.need(s.spec.Pos, len(byHook) == 0 || s.spec.Via.Given() || s.spec.After.Given() || len(s.spec.Then) > 0, "via, after or then, which sets needs,")
	for _, f := range s.values() {
		if slices.Contains(byHook, f) {
			walk([]*Field{f}, func(f *Field) { f.read = true })
			continue
		}
		wanted := s.role != reads && spec.Contains(s.spec.Changes, f.Name) || (s.role == reads || s.role == finds) && slices.Contains(s.fields, f)
		switch s.role {
		case reads:
			s.takeRead(taken, roots, f, wanted, !listed && !s.listedElsewhere(f) && (s.spec == s.siblings[0] || !f.read || s.IsDataSource()))
		case creates, looksUp, finds, updates, amends:
			identifies := (s.role == creates || s.role == finds && !listed) && f.Output && !f.Is("sent") && (!f.isCollection() || f.note) ||
				s.role == looksUp && f.note
			if (wanted || identifies) && !f.IsBlock() && !f.Is("local") && !f.Spec.Value.Given() {
				if at, found := s.seek(f, roots); found && s.infer(f, at.Type) {
					f.lookedUp = f.lookedUp || s.role == looksUp
					taken.Do("d.Fill(%q, %s)", f.Name, s.incoming(f, at, false))
				}
			}
		}
	}
}

func (s *step) takeRead(taken *golang.Function, roots []place, f *Field, wanted, byDefault bool) {
	if !wanted && !byDefault {
		return
	}
	for _, entry := range s.Spec.Joined {
		template := value.Template(entry.Value.Value)
		if at, found := s.seekPath(entry.Key.Value, roots); found && slices.Contains(template.Names(), f.Name) {
			if f.read = true; template.Names()[0] == f.Name {
				taken.Do("d.Split(%q, %s)", string(s.template(entry.Value)), s.decode(at, nil))
			}
			return
		}
	}
	if !f.readable() || !wanted && (s.isKey(f) || s.isContent(f.Name) && !f.Computed()) {
		return
	}
	switch at, found := s.seek(f, roots); {
	case found:
		s.set(taken, onData, f, at)
		if !wanted {
			s.fields = append(s.fields, f)
		}
	case wanted && (s.spec.After.Given() || s.spec.Via.Given()):
		walk([]*Field{f}, func(f *Field) { f.read = true })
	case wanted:
		s.Add(s.spec.Pos, "%s does not return %s%s", s.call.Name, f.Name, spec.Suggest(f.paths()[0], s.pathsIn(roots[0].Type)))
	}
}

func (r *Resource) seek(f *Field, roots []place) (place, bool) {
	for _, root := range roots {
		if path, found := r.locate(f, root.Type); found {
			return root.follow(r, path), true
		}
	}
	return place{}, false
}

func (r *Resource) seekPath(path string, roots []place) (place, bool) {
	for _, root := range roots {
		if parts, found := r.unions.Resolve(root.Type, path); found {
			return root.follow(r, parts), true
		}
	}
	return place{}, false
}

func (s *step) observe(taken *golang.Function, roots []place) {
	text := func(path spec.Text) string {
		if !path.Given() {
			return ""
		}
		at, found := s.seekPath(path.Value, roots)
		if !found {
			s.path(roots[0].Type, path)
			return ""
		}
		return s.text(at)
	}
	for _, state := range s.Spec.States {
		s.need(state.Pos, state.At.Given() && len(state.Done) > 0, "at or done")
		var seen []string
		for _, name := range slices.Concat(state.Done, state.Failed, state.Gone) {
			if slices.Contains(seen, name.Value) {
				s.Add(name.Pos, "state %q is listed twice; it is either done, failed or gone, or in no list and so pending", name.Value)
			}
			seen = append(seen, name.Value)
		}
		taken.Do("d.Observe(%s)", (&golang.Literal{Type: "resource.Status"}).Set("State", text(state.At)).
			Texts("Done", spec.Values(state.Done)).Texts("Failed", spec.Values(state.Failed)).Texts("Gone", spec.Values(state.Gone)).
			Set("Code", text(state.Code)).Set("Reason", text(state.Reason)))
	}
}

package bind

import (
	"go/token"
	"go/types"
	"slices"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// buildRequest prints `in`, and returns what goes into a Google call's parameters and options.
func (s *step) buildRequest() map[string]slot {
	source := onData
	if s.spec.Send.Value == "changed" {
		source = onChanges
	}
	root, slots := &part{Part: sdk.Part{Type: s.call.Request}, fixed: true, fresh: s.role == creates}, map[string]slot{}
	intoPath, _ := s.path(s.call.Request, s.spec.Into)
	if shape := sdk.ShapeOf(sdk.End(root.Type, intoPath)); len(intoPath) > 0 && shape != sdk.Struct && shape != sdk.Map && shape != sdk.JSONMap {
		s.Add(s.spec.Into.Pos, "%s holds no fields; into names a struct or a map, or a union that types has narrowed", s.spec.Into.Value)
		intoPath, s.unbound = nil, true
	}
	into := root.at(intoPath)
	into.fixed = true
	for _, entry := range s.spec.With {
		if name, t := googleSlot(s.call, entry.Key.Value); t != nil {
			slots[name] = s.slot(t, entry.Value)
		} else if parts, found := s.path(s.call.Request, entry.Key); found && len(parts) == 0 {
			s.Add(entry.Key.Pos, "with sets the parts of a request, not the whole of it")
		} else if found {
			s.placeTemplate(root.at(parts), entry.Value)
		}
	}
	s.placeOwnName(slots)
	if s.spec.Upload.Given() {
		s.placeUpload(root)
	}
	if s.setting() != nil {
		s.placeSetting(root)
	}
	s.placeFields(root, into, source)
	for _, key := range s.keys {
		if f := find(s.Fields, key); f != nil && s.call.Cloud != sdk.Google && !f.Is("local") {
			s.place(f, onData, "", root)
		}
	}
	s.placeToken(root, slots)
	if s.role == updates && s.call.Cloud == sdk.Google && s.call.TakesMask() {
		s.placeMask(root, into, slots)
	}
	if s.call.Request == nil {
		return slots
	}
	s.checkRequired(root)
	if source == onChanges && s.role != updates {
		s.Add(s.spec.Send.Pos, "only an update step has changed fields to send; remove send")
	}
	start := len(s.function.Body)
	if s.spec.Edit != nil {
		s.edit(into, source)
	}
	s.function.Do("in := %s", s.render(root, source))
	if golang.Mentions(s.function.Lines()[start:], onChanges.receiver) {
		s.function.Body = slices.Insert(s.function.Body, start, golang.Statement{Code: "changes := d.Changes()"})
	}
	return slots
}

// placeFields puts in what the step sends, and settles which fields it owns.
func (s *step) placeFields(root, into *part, source object) {
	listed := len(s.spec.Fields) > 0
	for _, f := range s.Fields {
		wanted := slices.Contains(s.fields, f)
		byDefault := !listed && !s.listedElsewhere(f) &&
			(s.role == creates || s.role == updates && f.changeable() && (!s.isContent(f.Name) || s.joins(f)))
		along := s.spec.Send.Value == "all" || slices.Contains(s.contentArguments, f.Name) && slices.Contains(names(s.fields), contentHash)
		if s.role == reads || s.role == finds || !wanted && !byDefault && !along {
			continue
		}
		placed := s.placeJoined(f, into) || f.sendable() && (s.place(f, source, "", into) || into != root && s.place(f, source, "", root))
		if !placed && root.uses(f.Name) && !slices.Contains(s.keys, f.Name) {
			placed = true
		}
		switch {
		case placed && byDefault:
			s.fields = append(s.fields, f)
		case !placed && wanted && f.sendable() && (s.spec.Before.Given() || s.spec.Via.Given() || s.mentions(f)):
			walk([]*Field{f}, func(f *Field) { f.sent = true })
		case !placed && wanted && f.sendable():
			s.Add(s.spec.Pos, "%s has no place for %s%s", s.call.Name, f.Name, spec.Suggest(f.paths()[0], s.pathsIn(into.Type)))
		}
	}
}

func (s *step) mentions(f *Field) bool {
	return slices.ContainsFunc(s.spec.With, func(entry spec.Entry[spec.Text]) bool {
		return slices.Contains(each(value.Template(entry.Value.Value).Names(), value.RootName), f.Name)
	})
}

func (r *Resource) joins(f *Field) bool {
	return slices.ContainsFunc(r.Spec.Joined, func(entry spec.Entry[spec.Text]) bool {
		return slices.Contains(value.Template(entry.Value.Value).Names(), f.Name)
	})
}

func (s *step) placeJoined(f *Field, into *part) (placed bool) {
	for _, entry := range s.Spec.Joined {
		parts, found := s.unions.Resolve(into.Type, entry.Key.Value)
		if found && slices.Contains(value.Template(entry.Value.Value).Names(), f.Name) {
			s.placeTemplate(into.at(parts), entry.Value)
			f.sent, placed = true, true
		}
	}
	return placed
}

func (s *step) placeTemplate(target *part, text spec.Text) {
	template := s.template(text)
	target.attributes, target.fixed = template.Names(), len(template.Names()) == 0
	target.code = s.slot(target.Type, text).code
	if target.IsKey {
		target.code = valueOf(template)
	}
}

// slot prints a template as a value of an SDK type.
func (s *step) slot(t types.Type, text spec.Text) slot {
	template := s.template(text)
	if len(template.Names()) == 0 && sdk.ShapeOf(t) == sdk.Scalar {
		code := s.constant(sdk.TerraformType(t), text)
		if basic := sdk.Deref(t).Underlying().String(); sdk.TerraformType(t) == "int" {
			if _, err := types.Eval(token.NewFileSet(), nil, token.NoPos, basic+"("+code+")"); err != nil {
				s.Add(text.Pos, "%s does not fit the API's %s", code, basic)
			}
		}
		if kind := s.code.Type(sdk.Deref(t)); sdk.IsPointer(t) && kind != "string" && kind != "bool" {
			code = kind + "(" + code + ")"
		}
		if sdk.IsPointer(t) {
			code = "new(" + code + ")"
		}
		return slot{code: code}
	}
	if f := find(s.values(), template.Lone()); f != nil && f.Type == "" && sdk.ShapeOf(t) != sdk.Struct {
		s.infer(f, t)
	}
	code := s.encode(valueOf(template), t)
	if text.Value == "" && sdk.ShapeOf(t) == sdk.Struct && sdk.IsPointer(t) {
		code = "nil"
	} else if text.Value == "true" && sdk.ShapeOf(t) == sdk.Struct && sdk.IsPointer(t) {
		code = "&" + s.code.Type(sdk.Deref(t)) + "{}"
	} else if code == "" {
		s.Add(text.Pos, "a template cannot fill a %s", types.TypeString(t, (*types.Package).Name))
	}
	return slot{code, "!" + valueOf(template) + ".IsZero()"}
}

func (s *step) placeUpload(root *part) {
	parts, found := s.path(root.Type, s.spec.Upload)
	if found && (sdk.ShapeOf(sdk.End(root.Type, parts)) != sdk.Bytes || s.Spec.Content == nil) {
		s.Add(s.spec.Upload.Pos, "upload needs content, and a place that takes bytes; to send a stream, use via")
	} else if found {
		s.function.Try("bytes, release, err := d.Content().Load(ctx)")
		s.function.Do("defer release()")
		target := root.at(parts)
		target.code, target.fixed = "bytes", true
	}
}

// placeToken makes resending safe where the API has a way.
func (s *step) placeToken(root *part, slots map[string]slot) {
	if s.role != creates && s.role != updates {
		return
	}
	if token, found := s.call.Token(); found && root.at([]sdk.Part{token}).code == "" {
		root.at([]sdk.Part{token}).code, s.hasToken = s.encode("value.From(d.Token())", token.Type), true
	}
	if _, given := slots["RequestId"]; s.call.Options["RequestId"] != nil && !given {
		slots["RequestId"], s.hasToken = slot{code: "d.Token()"}, true
	}
}

// checkRequired reads the tags by which IBM's SDKs refuse a request before sending it.
func (s *step) checkRequired(p *part) {
	for _, field := range sdk.Fields(p.Type) {
		i := slices.IndexFunc(p.children, func(child *part) bool { return child.Name == field.Name })
		if i >= 0 && p.children[i].code == "" {
			s.checkRequired(p.children[i])
		} else if i < 0 && field.Required() && !s.spec.Before.Given() && !s.spec.Via.Given() && s.spec.Edit == nil {
			s.Add(s.spec.Pos, "%s needs %s; set it under with, or give a field that api", s.call.Name, field.Name)
		}
	}
}

// edit fetches the object that the request changes, and writes the step's values over it.
func (s *step) edit(into *part, source object) {
	fetch := s.nested(s.spec.Edit, fetches)
	if !fetch.resolve() {
		return
	}
	name := fetch.generate()
	if !types.Identical(fetch.call.Reply, into.Type) {
		s.Add(s.spec.Edit.Pos, "%s returns a %s, but the request takes a %s there; see into", fetch.call.Name, sdk.Name(fetch.call.Reply), sdk.Name(into.Type))
	}
	s.function.Try("current, err := %s(ctx, d)", name)
	for _, setting := range s.settings(into, source) {
		s.function.Do("current.%s = %s", setting[0], setting[1])
	}
	into.code, into.children = "current", nil
}

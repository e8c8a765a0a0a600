package spec

import (
	"reflect"
	"slices"
)

// dataSource derives the data source that a resource's spec asks for.
func (s *Spec) dataSource() *Spec {
	data := *s.Data
	data.DataSource, data.Fields, data.Outputs = s.Resource, slices.Clone(data.Fields), slices.Clone(data.Outputs)
	var unread []string
	for _, entry := range slices.Concat(s.Fields, s.Outputs) {
		name, field := entry.Key.Value, entry.Value.asRead()
		switch argument := slices.IndexFunc(data.Fields, func(own Entry[*Field]) bool { return own.Key.Value == name }); {
		case argument >= 0 && data.Fields[argument].Value.Doc.Given(): // described anew
		case argument >= 0:
			field.Default = Text{}
			merge(reflect.ValueOf(&data.Fields[argument].Value).Elem(), reflect.ValueOf(field))
		case data.Outputs.Get(name) != nil:
		case Contains(data.Omit, name), Contains(field.Is, "unread"), slices.Contains(s.Content.Sources(), name):
			unread = append(unread, name)
		default:
			data.Outputs = append(data.Outputs, Entry[*Field]{entry.Key, field})
		}
	}
	data.Omit = slices.Clone(data.Omit)
	for _, name := range unread {
		data.Omit = append(data.Omit, Text{Value: name})
	}
	if data.Read == nil {
		data.Read = stepsWithout(s.Read, unread)
	}
	merge(reflect.ValueOf(&data).Elem(), reflect.ValueOf(Spec{
		SDK: s.SDK, ID: s.ID, Import: s.Import, Types: s.Types, Locals: s.Locals, States: s.States, Rules: s.Rules, NotFound: s.NotFound,
	}))
	return &data
}

// asRead keeps what a read needs to know of a field.
func (f *Field) asRead() *Field {
	flags := slices.DeleteFunc(slices.Clone(f.Is), func(flag Text) bool {
		return !slices.Contains([]string{"sensitive", "local", "unread", "map_key"}, flag.Value)
	})
	return &Field{
		Pos: f.Pos, Doc: f.Doc, API: f.API, Type: f.Type, Is: flags, Default: f.Default, Value: f.Value, Decode: f.Decode, As: f.As,
		Valid: f.Valid, Same: f.Same, Forms: f.Forms, Role: f.Role, Fields: f.Fields, Outputs: f.Outputs,
	}
}

// stepsWithout drops fields from read steps, and the steps that then have nothing left to read.
func stepsWithout(steps []*Step, omitted []string) (kept []*Step) {
	for _, step := range steps {
		rest := *step
		rest.Fields = slices.DeleteFunc(slices.Clone(step.Fields), func(name Text) bool { return slices.Contains(omitted, name.Value) })
		if len(rest.Fields) > 0 || len(step.Fields) == 0 {
			kept = append(kept, &rest)
		}
	}
	return kept
}

// Sources names the arguments that say where the bytes are, besides those in Object.
func (c *Content) Sources() []string {
	if c == nil {
		return nil
	}
	return []string{c.File.Value, c.Text.Value, c.Base64.Value, c.Version.Value}
}

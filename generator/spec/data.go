package spec

import "slices"

// dataSource derives the data source that a resource's spec asks for.
func (s *Spec) dataSource(problems *Problems) *Spec {
	data := s.Data
	derived := &Spec{
		Pos: data.Pos, DataSource: s.Resource, Doc: data.Doc, SDK: s.SDK, ID: s.ID, Import: s.Import, Types: s.Types, Notes: s.Notes,
		Joined: s.Joined, States: s.States, Plan: data.Plan, Read: data.Read, Rules: s.Rules, NotFound: s.NotFound,
		Fields: slices.Clone(data.Fields), Outputs: slices.Clone(data.Outputs),
	}
	var names, omitted []string
	for _, entry := range slices.Concat(s.Fields, s.Outputs) {
		name, field := entry.Key.Value, *entry.Value
		names = append(names, name)
		field.Is = slices.DeleteFunc(slices.Clone(field.Is), func(flag Text) bool {
			return !slices.Contains([]string{"sensitive", "local", "unread"}, flag.Value)
		})
		field.PrefixedBy, field.Conflicts, field.Requires = Text{}, nil, nil
		switch {
		case data.Fields.Get(name) != nil || data.Outputs.Get(name) != nil:
		case Contains(data.Omit, name):
			omitted = append(omitted, name)
		case Contains(data.Required, name):
			field.Is, field.Default, field.Inherit = append(field.Is, Text{field.Pos, "required"}), Text{}, Text{}
			derived.Fields = append(derived.Fields, Entry[*Field]{entry.Key, &field})
		case Contains(data.Optional, name), field.Inherit.Given() && !field.Default.Given():
			field.Is, field.Default = append(field.Is, Text{field.Pos, "computed"}), Text{}
			derived.Fields = append(derived.Fields, Entry[*Field]{entry.Key, &field})
		case Contains(field.Is, "unread"), slices.Contains(s.Content.Sources(), name):
			omitted = append(omitted, name)
		default:
			field.Inherit = Text{}
			derived.Outputs = append(derived.Outputs, Entry[*Field]{entry.Key, &field})
		}
	}
	for _, name := range slices.Concat(data.Required, data.Optional, data.Omit) {
		if !slices.Contains(names, name.Value) {
			problems.Unknown("field", name, names)
		}
	}
	if data.Read == nil {
		derived.Read = stepsWithout(s.Read, omitted)
	}
	return derived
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

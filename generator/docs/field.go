package docs

import (
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/spec"
)

// Entry is a list item about an argument or an attribute. Those of a block follow it, indented.
type Entry struct{ Indent, Name, Facts, Doc string }

func indented(children []Entry) []Entry {
	for i := range children {
		children[i].Indent += "  "
	}
	return children
}

func entries(r *bind.Resource) (arguments, attributes []Entry) {
	if !slices.ContainsFunc(r.Fields, func(f *bind.Field) bool { return f.Name == "id" }) {
		attributes = []Entry{{Name: "id", Facts: "String", Doc: "Has the form " + code(readableForm(r.Spec.ID.Value)) + "."}}
	}
	for _, f := range requiredFirst(r.Fields) {
		if f.Output {
			attributes = append(attributes, describe(f, r.IsDataSource())...)
		} else {
			arguments = append(arguments, describe(f, r.IsDataSource())...)
		}
	}
	return arguments, attributes
}

func requiredFirst(fields []*bind.Field) []*bind.Field {
	rank := func(f *bind.Field) int {
		if f.Is("required") {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(fields), func(a, b *bind.Field) int { return rank(a) - rank(b) })
}

func describe(f *bind.Field, dataSource bool) []Entry {
	facts := []string{typeName(f.Type, f.Of, f.IsBlock(), f.Single)}
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	note(f.Output && f.Parent != nil && !f.Parent.Output, "read-only")
	note(!f.Output && f.Is("required"), "required")
	note(!f.Output && !f.Is("required"), "optional")
	note(f.Is("sensitive"), "sensitive")
	note(f.Is("write_only"), "write-only")
	note(f.Replaces && !dataSource && (f.Parent == nil || !f.Parent.Replaces), "forces replacement")

	sentences := []string{inline(f.Spec.Doc.Value)}
	if !f.Output {
		sentences = append(sentences, constraints(f)...)
	}
	if f.Spec.Deprecated.Given() {
		sentences = append(sentences, "**Deprecated.** "+inline(f.Spec.Deprecated.Value))
	}
	described := []Entry{{Name: f.Name, Facts: strings.Join(facts, ", "), Doc: strings.TrimSpace(strings.Join(sentences, " "))}}
	for _, child := range requiredFirst(f.Children) {
		described = append(described, indented(describe(child, dataSource))...)
	}
	return described
}

var typeNames = map[string]string{
	"string": "String", "int": "Number", "float": "Number", "bool": "Boolean", "list": "List", "set": "Set", "map": "Map",
}

func typeName(kind, of string, block, single bool) string {
	switch {
	case block && single:
		return "Block"
	case block:
		return "Block " + typeNames[kind]
	case kind == "list" || kind == "set" || kind == "map":
		return typeNames[kind] + " of " + typeNames[of]
	}
	return typeNames[kind]
}

// constraints are what the schema checks or fills in, less what the field's own doc has said.
func constraints(f *bind.Field) (sentences []string) {
	s := f.Spec
	say := func(holds bool, format string, args ...any) {
		if holds {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	unsaid := func(values []spec.Text) bool {
		return slices.ContainsFunc(values, func(value spec.Text) bool { return !strings.Contains(s.Doc.Value, "`"+value.Value+"`") })
	}
	say(unsaid(s.OneOf), "One of %s.", either(spec.Values(s.OneOf)))
	if len(s.Between) == 2 {
		say(true, "From %d to %d.", s.Between[0], s.Between[1])
	}
	if len(s.Length) == 2 && !f.Single {
		unit := "items"
		if f.Type == "string" {
			unit = "characters"
		}
		say(s.Length[0] == 0, "At most %d %s.", s.Length[1], unit)
		say(s.Length[0] > 0, "From %d to %d %s.", s.Length[0], s.Length[1], unit)
	}
	say(s.Matches.Given(), "Must match %s.", code(s.Matches.Value))
	say(s.Default.Given() && !strings.Contains(s.Doc.Value, "Defaults to"), "Defaults to %s.", code(s.Default.Value))
	action, to := f.OnRemove()
	say(action == "clear", "Removing it clears what the configuration had set.")
	say(action == "reset" && to == "", "Removing it lets the cloud choose again.")
	say(to != "", "Removing it goes back to %s.", code(to))
	say(action == "keep", "Removing it changes nothing; an empty value clears it.")
	say(len(s.Conflicts) > 0, "Cannot be set with %s.", either(spec.Values(s.Conflicts)))
	say(len(s.Or) > 0, "Set exactly one of this, %s.", either(spec.Values(s.Or)))
	for _, other := range s.Requires {
		say(true, "Needs %s.", code(other.Value))
	}
	return sentences
}

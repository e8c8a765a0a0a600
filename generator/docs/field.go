package docs

import (
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/generator/model"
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

func entries(r *model.Resource) (arguments, attributes []Entry) {
	if !slices.ContainsFunc(r.Fields, func(f *model.Field) bool { return f.Name == "id" }) {
		attributes = []Entry{{Name: "id", Facts: "String", Doc: "Has the form " + code(readableForm(r.ID)) + "."}}
	}
	for _, f := range requiredFirst(r.Fields) {
		if f.Output {
			attributes = append(attributes, describe(f)...)
		} else {
			arguments = append(arguments, describe(f)...)
		}
	}
	return arguments, attributes
}

func requiredFirst(fields []*model.Field) []*model.Field {
	rank := func(f *model.Field) int {
		if f.Required {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(fields), func(a, b *model.Field) int { return rank(a) - rank(b) })
}

func describe(f *model.Field) []Entry {
	facts := []string{typeName(f.Type, f.Of, f.Block, f.Single)}
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	note(f.Output && f.Parent != nil && !f.Parent.Output, "read-only")
	note(!f.Output && f.Required, "required")
	note(!f.Output && !f.Required, "optional")
	note(f.Sensitive, "sensitive")
	note(f.WriteOnly, "write-only")
	note(f.ForceNew && (f.Parent == nil || !f.Parent.ForceNew), "forces replacement")
	note(f.Deprecated, "deprecated")

	sentences := []string{inline(f.Spec.Doc.Value)}
	if !f.Output {
		sentences = append(sentences, constraints(f)...)
	}
	described := []Entry{{Name: f.Name, Facts: strings.Join(facts, ", "), Doc: strings.TrimSpace(strings.Join(sentences, " "))}}
	for _, child := range requiredFirst(f.Children) {
		described = append(described, indented(describe(child))...)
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
func constraints(f *model.Field) (sentences []string) {
	s := f.Spec
	say := func(holds bool, format string, args ...any) {
		if holds {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	say(slices.ContainsFunc(f.OneOf, func(value string) bool { return !strings.Contains(s.Doc.Value, "`"+value+"`") }), "One of %s.", either(f.OneOf))
	if f.Between != nil {
		say(true, "From %d to %d.", f.Between[0], f.Between[1])
	}
	least, most, unit := f.MinItems, f.MaxItems, "items"
	if f.Length != nil {
		least, most, unit = f.Length[0], f.Length[1], "characters"
	}
	say(!f.Single && most > 0 && least == 0, "At most %d %s.", most, unit)
	say(!f.Single && most > 0 && least > 0, "From %d to %d %s.", least, most, unit)
	say(f.Matches != "", "Must match %s.", code(f.Matches))
	say(f.Default.Given() && !strings.Contains(s.Doc.Value, "Defaults to"), "Defaults to %s.", code(f.Default.Value))
	say(f.OnRemove == "clear", "Removing it clears what the configuration had set.")
	say(f.OnRemove == "reset" && f.ResetTo == "", "Removing it lets the cloud choose again.")
	say(f.ResetTo != "", "Removing it goes back to %s.", code(string(f.ResetTo)))
	say(f.OnRemove == "keep", "Removing it changes nothing; an empty value clears it.")
	say(len(s.ConflictsWith) > 0, "Cannot be set with %s.", either(spec.Values(s.ConflictsWith)))
	say(len(s.ExactlyOneOf) > 0, "Set exactly one of this, %s.", either(spec.Values(s.ExactlyOneOf)))
	for _, other := range s.RequiredWith {
		say(true, "Needs %s.", code(other.Value))
	}
	return sentences
}

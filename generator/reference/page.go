package reference

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/templates"
)

type table struct {
	Name, Shorthand string
	Rows            []row
}

type row struct{ Key, Takes, Doc string }

func page() ([]byte, error) {
	var tables []table
	for _, section := range sections(reflect.TypeFor[spec.Spec](), reflect.TypeFor[spec.Cloud]()) {
		t := table{Name: section.Name()}
		for _, key := range spec.Keys(section) {
			t.Rows = append(t.Rows, row{key.Name, takes(key.Type, key.Enum), cell(key.Doc)})
			if key.Shorthand {
				t.Shorthand = key.Name
			}
		}
		tables = append(tables, t)
	}
	return templates.Print("spec-language.md", struct {
		Tables                        []table
		Modeline, Filters             string
		MaxBytes, MaxDepth, MaxValues int
	}{tables, Modeline, codes(value.Filters()), spec.MaxBytes, spec.MaxDepth, spec.MaxValues})
}

func takes(t reflect.Type, enum string) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return takes(inner(t), enum)
	case spec.IsMap(t):
		return "map of " + takes(inner(t), enum)
	case kind == reflect.Slice:
		return "list of " + takes(inner(t), enum)
	case kind == reflect.Int:
		return "number"
	case kind == reflect.Bool:
		return "bool"
	case enum != "":
		return codes(strings.Split(enum, ","))
	case isSection(t):
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	}
	return "text"
}

func codes(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

// signature finds the Go types in a key's doc, whose stars Markdown would take for emphasis.
var signature = regexp.MustCompile(`func\([^)]*\)(?: \([^)]*\)| error| bool)?`)

func cell(doc string) string {
	return strings.ReplaceAll(signature.ReplaceAllString(doc, "`$0`"), "|", `\|`)
}

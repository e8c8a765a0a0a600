package bind

import (
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// template checks a template's names, and returns it with the id's own template in place of {id}.
func (r *Resource) template(text spec.Text) value.Template {
	if find(r.Fields, "id") == nil || r.movesID {
		text.Value = strings.ReplaceAll(text.Value, "{id}", r.Spec.ID.Value)
	}
	template := value.Template(text.Value)
	for _, name := range template.Names() {
		r.checkName(spec.Text{Pos: text.Pos, Value: name})
	}
	if strings.Count(text.Value, "{") != len(template.Names())+strings.Count(text.Value, "{_}") && !strings.HasPrefix(text.Value, `{"`) {
		r.Add(text.Pos, "a placeholder is written {name}, {name...} or {name|filter}")
	}
	return template
}

// checkName accepts an attribute, a note or a provider variable, with or without a filter.
func (r *Resource) checkName(text spec.Text) {
	name, filter, filtered := strings.Cut(text.Value, "|")
	if filtered && !slices.Contains(value.Filters(), filter) {
		r.Unknown("filter", spec.Text{Pos: text.Pos, Value: filter}, value.Filters())
	}
	variables := spec.Values(r.project.Clouds[r.cloud].Variables)
	switch {
	case find(r.values(), name) != nil, name == "id", name == "importing":
		r.mentioned[name] = true
	case name == itemNote && r.inEach:
	case slices.Contains(variables, name):
		if !slices.Contains(r.variables, name) {
			r.variables = append(r.variables, name)
		}
	default:
		r.Unknown("name", spec.Text{Pos: text.Pos, Value: name}, append(names(r.values()), variables...))
	}
}

// valueOf prints the Value of a template. A lone placeholder keeps its type.
func valueOf(template value.Template) string {
	if name := template.Lone(); name != "" {
		return fmt.Sprintf("d.Get(%q)", name)
	}
	return fmt.Sprintf("d.Format(%q)", string(template))
}

// attributes checks names that must be top-level attributes.
func (r *Resource) attributes(texts []spec.Text) (fields []*Field) {
	for _, text := range texts {
		if f := find(r.values(), text.Value); f != nil && f.Parent == nil {
			fields = append(fields, f)
		} else {
			r.Unknown("field", text, names(r.values()))
		}
	}
	return fields
}

package reference

import (
	"encoding/json"
	"reflect"
	"strings"

	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
)

// schema is the part of JSON Schema, draft 7, that the language needs. That draft is the one that editors know best.
type schema struct {
	Comment     string             `json:"$comment,omitempty"`
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Others      any                `json:"additionalProperties,omitempty"` // false, or the schema of a map's values
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

func schemaOf(root reflect.Type) ([]byte, error) {
	document := &schema{
		Comment: "Code " + output.Mark + ". DO NOT EDIT.",
		Dialect: "http://json-schema.org/draft-07/schema#",
		AllOf:   []*schema{ref(root.Name())},
		Definitions: map[string]*schema{
			"Text": {AnyOf: []*schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}},
		},
	}
	for _, section := range sections(root) {
		document.Definitions[section.Name()] = definition(section)
	}
	printed, err := json.MarshalIndent(document, "", "  ")
	return append(printed, '\n'), err
}

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

func definition(section reflect.Type) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}, Others: false}
	whole := object
	for _, key := range spec.Keys(section) {
		property := typeSchema(key.Type, key.Enum)
		if property.Ref != "" { // draft 7 ignores whatever stands beside a $ref
			property = &schema{AllOf: []*schema{property}}
		}
		property.Description, object.Properties[key.Name] = key.Doc, property
		if key.Shorthand {
			whole = &schema{AnyOf: []*schema{object, ref("Text")}}
		}
	}
	return whole
}

func typeSchema(t reflect.Type, enum string) *schema {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return typeSchema(inner(t), enum)
	case spec.IsMap(t):
		return &schema{Type: "object", Others: typeSchema(inner(t), enum)}
	case kind == reflect.Slice:
		item := typeSchema(inner(t), enum)
		return &schema{AnyOf: []*schema{item, {Type: "array", Items: item}}}
	case kind == reflect.Int:
		return &schema{Type: "integer"}
	case kind == reflect.Bool:
		return &schema{Type: "boolean"}
	case enum != "":
		return &schema{Enum: strings.Split(enum, ",")}
	}
	return ref(t.Name())
}

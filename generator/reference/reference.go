// Package reference describes the spec language to editors and to people, from the types that the parser fills.
package reference

import (
	"errors"
	"path/filepath"
	"reflect"

	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
)

// The schemas' names in the folder of the specs. A trait has the schema of a spec.
const (
	SpecSchema  = "spec.schema.json"
	CloudSchema = "cloud.schema.json"
)

// Modeline is the comment by which an editor finds the schema of a spec or a trait.
const Modeline = "# yaml-language-server: $schema=../../" + SpecSchema

// Files returns the JSON Schemas, which go beside the specs, and the reference page.
func Files(specDir string) (output.Files, error) {
	specSchema, specErr := schemaOf(reflect.TypeFor[spec.Spec]())
	cloudSchema, cloudErr := schemaOf(reflect.TypeFor[spec.Cloud]())
	page, pageErr := page()
	return output.Files{
		filepath.Join(specDir, SpecSchema):                  specSchema,
		filepath.Join(specDir, CloudSchema):                 cloudSchema,
		filepath.Join("docs", "guides", "spec-language.md"): page,
	}, errors.Join(specErr, cloudErr, pageErr)
}

// isSection reports a type that has keys of its own.
func isSection(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[spec.Text]()
}

// inner returns what a list, a map or a pointer holds, and nil for any other type.
func inner(t reflect.Type) reflect.Type {
	switch {
	case spec.IsMap(t):
		return t.Elem().Field(1).Type
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Pointer:
		return t.Elem()
	}
	return nil
}

// sections lists the types with keys that a file can hold, outermost first.
func sections(roots ...reflect.Type) []reflect.Type {
	seen := map[reflect.Type]bool{}
	var found []reflect.Type
	for _, root := range roots {
		for queue := []reflect.Type{root}; len(queue) > 0; queue = queue[1:] {
			t := queue[0]
			for inner(t) != nil {
				t = inner(t)
			}
			if isSection(t) && !seen[t] {
				seen[t], found = true, append(found, t)
				for _, key := range spec.Keys(t) {
					queue = append(queue, key.Type)
				}
			}
		}
	}
	return found
}

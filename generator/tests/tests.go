// Package tests works out the acceptance tests that specs stand for. They are data for internal/spectest.
package tests

import (
	"fmt"
	"path/filepath"
	"slices"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/convert"
)

// Dir is the folder of the acceptance tests.
const Dir = "acceptance"

// Plan returns one test file for each spec file, by path.
func Plan(project *bind.Project) map[string]*golang.File {
	files := map[string]*golang.File{}
	for _, r := range project.Resources {
		path := filepath.Join(Dir, r.File.Specs[0].Type().Value+"_gen_test.go")
		if files[path] == nil {
			files[path] = newFile(r.File.Path)
		}
		addTest(files[path], kind(r), r.Spec.Type().Value, golang.Args(append([]string{r.Spec.Type().Value}, unread(r)...)...))
	}
	return files
}

func newFile(source string) *golang.File {
	file := &golang.File{Package: Dir, Source: filepath.ToSlash(source)}
	file.Import("testing", "testing")
	file.Import(golang.Module+"/internal/spectest", "spectest")
	return file
}

func kind(r *bind.Resource) string {
	if r.IsDataSource() {
		return "DataSource"
	}
	return "Resource"
}

func addTest(file *golang.File, runner, name, args string) {
	file.Add(&golang.Function{Name: fmt.Sprintf("Test%s_%s", runner, name), Params: "t *testing.T"}).Do("spectest.%s(t, %s)", runner, args)
}

// unread lists the attributes that the cloud does not return, and that no import id or template gives.
func unread(r *bind.Resource) (paths []string) {
	var fromContent []string
	if c := r.Spec.Content; c != nil {
		fromContent = slices.Concat(convert.Template(c.Object.Value).Names(), spec.Values(c.Triggers),
			[]string{c.File.Value, c.Text.Value, c.Base64.Value, c.Version.Value})
	}
	var keys []string
	for _, form := range r.ImportIDs {
		keys = append(keys, convert.Template(form).Names()...)
	}
	var visit func(fields []*bind.Field)
	visit = func(fields []*bind.Field) {
		for _, f := range fields {
			switch path := f.Path(); {
			case slices.Contains(keys, path), path == "id", f.Spec.Value.Given(), f.Spec.Inherit.Given() && f.Replaces:
			case f.Is("local"), f.Is("unread"), slices.Contains(fromContent, path):
				paths = append(paths, path)
			default:
				visit(f.Children)
			}
		}
	}
	visit(r.Fields)
	slices.Sort(paths)
	return paths
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"terraform.local/steady/generator/docs"
	"terraform.local/steady/generator/emit"
	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/parallel"
	"terraform.local/steady/generator/reference"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/generator/tests"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/templates"
)

const specDir = "resources"

// produce returns everything that generate writes, or else every mistake in the specs. notes holds what a type's author
// should know, by the path of its page.
func produce(formatter *output.Formatter) (files output.Files, notes map[string]string, err error) {
	if files, notes, err = printAll(); err != nil {
		return nil, nil, err
	}
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(path string) bool { return filepath.Ext(path) != ".go" })
	formatted, err := parallel.TryMap(paths, func(path string) ([]byte, error) { return formatter.Format(path, files[path]) })
	for i, path := range paths {
		files[path] = formatted[i]
	}
	return files, notes, err
}

// printAll parses, resolves and prints, and leaves the Go unformatted.
func printAll() (output.Files, map[string]string, error) {
	var problems spec.Problems
	specs, err := spec.Load(specDir, &problems)
	if err != nil {
		return nil, nil, err
	}
	inputs, err := model.Load(specs, &problems)
	if err != nil {
		return nil, nil, errors.Join(err, problems.Err())
	}
	project := model.Resolve(specs, inputs, &problems)
	planned := tests.Plan(project, &problems)
	pages := parallel.Map(project.Resources, func(r *model.Resource) *page { return &page{Resource: r, examples: loadExamples(r, &problems)} })
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	files, codeErr := emit.Code(project, inputs.Hooks, planned, &problems)
	_, pageErr := parallel.TryMap(pages, (*page).print)
	notes := map[string]string{}
	for _, page := range pages {
		files[page.path], notes[page.path] = page.text, page.note
	}
	references, referenceErr := reference.Files(specDir)
	maps.Copy(files, references)
	files[docs.IndexPath], err = templates.Print("index.md", docs.NewIndex(project))
	return files, notes, errors.Join(problems.Err(), codeErr, pageErr, referenceErr, err)
}

type page struct {
	*model.Resource
	examples *example.Set

	path, note string
	text       []byte
}

func (p *page) print() (_ *page, err error) {
	if unset := docs.Unexampled(p.Resource, p.examples); len(unset) > 0 && !p.DataSource {
		p.note = fmt.Sprintf("%s: no example sets %s\n", p.Type, strings.Join(unset, ", "))
	}
	described := docs.NewPage(p.Resource, p.examples)
	p.path = described.Path
	p.text, err = templates.Print("page.md", described)
	return p, err
}

func loadExamples(r *model.Resource, problems *spec.Problems) *example.Set {
	name := r.Spec.Type()
	examples, err := example.Load(".", name.Value, r.DataSource)
	switch {
	case err == nil || !name.Given():
	case errors.Is(err, fs.ErrNotExist):
		path := filepath.Join(example.Folder(".", name.Value, r.DataSource), example.Minimal+".tf")
		problems.Add(name.Pos, "%s is missing; its page and its tests need that example, with a block named %q", filepath.ToSlash(path), example.Subject)
	default:
		problems.Add(name.Pos, "%v", err)
	}
	return examples
}

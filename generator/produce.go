package main

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/docs"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/parallel"
	"terraform.local/steady/generator/reference"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/generator/tests"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/templates"
)

const specDir = "resources"

// printing is a generated file that is ready for its template.
type printing struct {
	path, template string
	data           any
}

// subject is what a page describes.
type subject struct {
	resource *bind.Resource
	examples *example.Set
}

// produce returns everything that generate writes, or else every mistake in the specs.
func produce(formatter *output.Formatter) (output.Files, error) {
	printings, err := workOut()
	if err != nil {
		return nil, err
	}
	printed, err := parallel.TryMap(printings, func(p printing) ([]byte, error) {
		text, err := templates.Print(p.template, p.data)
		if err != nil || filepath.Ext(p.path) != ".go" {
			return text, err
		}
		return formatter.Format(p.path, text)
	})
	if err != nil {
		return nil, err
	}
	files, err := reference.Files(specDir)
	for i, p := range printings {
		files[p.path] = printed[i]
	}
	return files, err
}

func workOut() ([]printing, error) {
	var problems spec.Problems
	specs, err := spec.Load(specDir, &problems)
	if err != nil {
		return nil, err
	}
	project, err := bind.Bind(specs, &problems)
	if err != nil {
		return nil, errors.Join(err, problems.Err())
	}
	maps.Copy(project.Code, tests.Plan(project, &problems))
	subjects := parallel.Map(project.Resources, func(r *bind.Resource) subject { return subject{r, loadExamples(r, &problems)} })
	if err := problems.Err(); err != nil {
		return nil, err
	}
	printings := parallel.Map(subjects, func(s subject) printing {
		page := docs.NewPage(s.resource, s.examples)
		return printing{page.Path, "page.md", page}
	})
	printings = append(printings, printing{docs.IndexPath, "index.md", docs.NewIndex(project)})
	for path, code := range project.Code {
		printings = append(printings, printing{path, "file.go", code})
	}
	return printings, nil
}

func loadExamples(r *bind.Resource, problems *spec.Problems) *example.Set {
	name := r.Spec.Type()
	examples, err := example.Load(".", name.Value, r.IsDataSource())
	switch {
	case err == nil || !name.Given():
	case errors.Is(err, fs.ErrNotExist):
		path := filepath.Join(example.Folder(".", name.Value, r.IsDataSource()), example.Minimal+".tf")
		problems.Add(name.Pos, "%s is missing; its page and its tests need that example, with a block named %q", filepath.ToSlash(path), example.Subject)
	default:
		problems.Add(name.Pos, "%v", err)
	}
	return examples
}

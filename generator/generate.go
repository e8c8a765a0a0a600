package main

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/docs"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/generator/tests"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/provider"
	"terraform.local/steady/templates"
)

const specDir = "resources"

// outputDirs are the folders that hold generated files.
var outputDirs = []string{specDir, tests.Dir, docs.Dir, bind.SweepDir}

// load reads and binds the specs in a folder. Its error lists every mistake in them.
func load(dir string) (*bind.Project, error) {
	var problems spec.Problems
	specs, err := spec.Load(dir, &problems)
	if err != nil {
		return nil, err
	}
	project, err := bind.Bind(specs, &problems)
	if err != nil {
		return nil, errors.Join(err, problems.Err())
	}
	maps.Copy(project.Code, tests.Plan(project, &problems))
	for _, r := range project.Resources {
		checkExamples(project, r, &problems)
	}
	return project, problems.Err()
}

// examplesOf looks beside the folder of the specs.
func examplesOf(project *bind.Project, r *bind.Resource) (*example.Set, error) {
	return example.Load(filepath.Dir(project.Dir), r.Spec.Type().Value, r.IsDataSource())
}

func checkExamples(project *bind.Project, r *bind.Resource, problems *spec.Problems) {
	name := r.Spec.Type()
	switch _, err := examplesOf(project, r); {
	case err == nil || !name.Given():
	case errors.Is(err, fs.ErrNotExist):
		path := filepath.Join(example.Folder(filepath.Dir(project.Dir), name.Value, r.IsDataSource()), example.Minimal+".tf")
		problems.Add(name.Pos, "%s is missing; its page and its tests need that example, with a block named %q", filepath.ToSlash(path), example.Subject)
	default:
		problems.Add(name.Pos, "%v", err)
	}
}

// render prints every generated file, in memory.
func render(project *bind.Project) (output.Files, error) {
	var (
		files = output.Files{}
		mutex sync.Mutex
		group errgroup.Group
	)
	add := func(path, template string, data any) error {
		printed, err := templates.Print(template, data)
		mutex.Lock()
		defer mutex.Unlock()
		files[path] = printed
		return err
	}
	group.SetLimit(runtime.GOMAXPROCS(0))
	for path, code := range project.Code {
		group.Go(func() error { return add(path, "file.go", code) })
	}
	for _, r := range project.Resources {
		group.Go(func() error {
			examples, err := examplesOf(project, r)
			if err != nil {
				return err
			}
			page := docs.NewPage(r, examples)
			return add(page.Path, "page.md", page)
		})
	}
	group.Go(func() error {
		return add(docs.IndexPath, "index.md", docs.NewIndex(project, provider.New("", nil).Schema, provider.CloudSettings()))
	})
	return files, group.Wait()
}

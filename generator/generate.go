package main

import (
	"errors"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/generator/tests"
	"terraform.local/steady/templates"
)

const specDir = "resources"

// outputDirs are the folders that hold generated files.
var outputDirs = []string{specDir, tests.Dir}

// load reads and binds the specs in a folder. Its error lists every mistake in them.
func load(dir string) (*bind.Project, error) {
	var problems spec.Problems
	specs, err := spec.Load(dir, &problems)
	if err != nil {
		return nil, err
	}
	project, err := bind.Bind(specs, &problems)
	return project, errors.Join(err, problems.Err())
}

// render prints every generated file, in memory.
func render(project *bind.Project) (output.Files, error) {
	var (
		files = output.Files{}
		mutex sync.Mutex
		group errgroup.Group
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	sources := tests.Plan(project, new(spec.Problems))
	maps.Copy(sources, project.Code)
	for path, code := range sources {
		group.Go(func() error {
			printed, err := templates.Print("file.go", code)
			mutex.Lock()
			defer mutex.Unlock()
			files[path] = printed
			return err
		})
	}
	return files, group.Wait()
}

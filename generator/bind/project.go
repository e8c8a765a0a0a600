// Package bind checks specs against the SDKs' types and the hand-written hooks, and works out the Go that they stand for.
package bind

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/parallel"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// Project is a set of specs, bound.
type Project struct {
	*spec.Project
	Resources []*Resource
	Code      map[string]*golang.File // by path
	SDKs      map[string]*sdk.Package

	hooks    Hooks
	problems *spec.Problems
}

// Bind adds every mistake that it finds to problems; the result is only of use if there is none.
// It runs in the module's root.
func Bind(specs *spec.Project, problems *spec.Problems) (*Project, error) {
	var (
		written Hooks
		reading errgroup.Group
	)
	reading.Go(func() (err error) { // while the SDKs' loader waits for the go command
		written, err = ReadHooks(specs)
		return err
	})
	sdks, err := sdk.Load(specs.Clouds, sdkNames(specs), problems)
	if err := errors.Join(err, reading.Wait()); err != nil {
		return nil, err
	}
	return To(sdks, written, specs, problems), nil
}

// To is Bind with SDK packages and hooks that are already loaded.
func To(sdks map[string]*sdk.Package, written Hooks, specs *spec.Project, problems *spec.Problems) *Project {
	p := &Project{Project: specs, SDKs: sdks, Code: map[string]*golang.File{}, hooks: written, problems: problems}
	for _, file := range specs.Files {
		p.Code[codePath(file)] = newFile(file.Service, filepath.Base(file.Path))
	}
	p.Resources = slices.Concat(parallel.Map(specs.Files, func(file *spec.File) (bound []*Resource) {
		for _, s := range file.Specs {
			bound = append(bound, bindResource(p.scope(file.Cloud, filepath.Dir(file.Path), p.Code[codePath(file)]), file, s))
		}
		return bound
	})...)
	p.checkTypeNames()
	p.checkGoNames()
	p.checkParents()
	p.printRegistry()
	p.printSweepers()
	return p
}

func codePath(file *spec.File) string { return strings.TrimSuffix(file.Path, ".yaml") + golang.Suffix }

func sdkNames(specs *spec.Project) (names []spec.Text) {
	for _, file := range specs.Files {
		for _, s := range file.Specs {
			names = append(names, s.SDK)
			for _, step := range s.Steps() {
				names = append(names, step.SDK)
			}
		}
	}
	for _, cloud := range specs.Clouds {
		if cloud == nil {
			continue
		}
		for _, rule := range cloud.Rules {
			names = append(names, rule.SDK)
		}
		for _, quota := range cloud.Quotas {
			names = append(names, quota.SDK)
		}
	}
	return slices.DeleteFunc(names, func(name spec.Text) bool { return !name.Given() })
}

// Hooks are the hand-written functions, by folder.
type Hooks map[string]hooks.Index

// ReadHooks reads the folders in which the specs can name a hook.
func ReadHooks(p *spec.Project) (Hooks, error) {
	dirs := []string{providerDir("value"), p.Dir}
	for cloud := range p.Clouds {
		dirs = append(dirs, providerDir(cloud), traitsDir(p, cloud))
	}
	for _, file := range p.Files {
		dirs = append(dirs, filepath.Dir(file.Path))
	}
	dirs = slices.Compact(dirs)
	indexes, err := parallel.TryMap(dirs, func(dir string) (hooks.Index, error) { return hooks.Read(dir, importPath(dir)) })
	written := Hooks{}
	for i, dir := range dirs {
		written[dir] = indexes[i]
	}
	return written, err
}

func providerDir(name string) string { return filepath.Join("provider", name) }

func traitsDir(p *spec.Project, cloud string) string { return filepath.Join(p.Dir, cloud, "traits") }

func importPath(dir string) string { return golang.Module + "/" + filepath.ToSlash(dir) }

func newFile(pkg, source string) *golang.File {
	file := &golang.File{Package: pkg, Source: source}
	file.Import("context", "context")
	file.Import("time", "time")
	file.Import("github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema", "schema")
	for _, name := range []string{"value", "fault", "retry", "content", "resource", sdk.AWS, sdk.Google, sdk.IBM} {
		file.Import(importPath(providerDir(name)), name)
	}
	return file
}

func (p *Project) checkTypeNames() {
	taken := map[string]spec.Pos{}
	for _, r := range p.Resources {
		name := r.Spec.Type()
		key := fmt.Sprint(r.IsDataSource(), name.Value)
		if first, found := taken[key]; found && name.Given() {
			p.problems.Add(name.Pos, "%s is already defined in %s", name.Value, first.File)
		}
		taken[key] = name.Pos
	}
}

// checkGoNames refuses folder and file names that make no Go package.
func (p *Project) checkGoNames() {
	taken := map[[2]string]string{}
	for _, file := range p.Files {
		if token.IsKeyword(file.Service) || slices.Contains([]string{"init", "internal", "main", "testdata", "under", "vendor"}, file.Service) {
			p.problems.Add(spec.Pos{File: file.Path}, "%s cannot name a Go package here; rename the folder", file.Service)
		}
		for _, function := range p.Code[codePath(file)].Functions {
			key := [2]string{filepath.Dir(file.Path), function.Name}
			if other, found := taken[key]; found {
				p.problems.Add(spec.Pos{File: file.Path}, "its code and that of %s both need the name %s; rename one of the files", other, function.Name)
				break
			}
			taken[key] = file.Path
		}
	}
}

// printRegistry lists each cloud's resources under its policy, so that nobody edits a list by hand.
func (p *Project) printRegistry() {
	all := newFile(filepath.Base(p.Dir), "")
	all.Import("slices", "slices")
	var lists []string
	for _, cloud := range slices.Sorted(maps.Keys(p.Clouds)) {
		if p.Clouds[cloud] == nil {
			continue
		}
		file := newFile(all.Package, cloud+"/cloud.yaml")
		items := []string{cloud + "Policy()"}
		for _, r := range p.Resources {
			if r.File.Cloud == cloud {
				items = append(items, file.Import(importPath(filepath.Dir(r.File.Path)), r.File.Service)+"."+r.constructor+"()")
			}
		}
		file.Add(&golang.Function{Name: cloud + "Resources", Results: "[]*resource.Resource", Return: "under(\n" + strings.Join(items, ",\n") + ",\n)"})
		file.Add(&golang.Function{Name: cloud + "Policy", Results: "*resource.Policy", Return: p.scope(cloud, p.Dir, file).policy()})
		p.Code[filepath.Join(p.Dir, cloud+golang.Suffix)] = file
		lists = append(lists, cloud+"Resources()")
	}
	all.Add(&golang.Function{
		Doc: "All returns every resource and data source.", Name: "All", Results: "[]*resource.Resource",
		Return: "slices.Concat[[]*resource.Resource](" + strings.Join(lists, ", ") + ")",
	})
	p.Code[filepath.Join(p.Dir, "all"+golang.Suffix)] = all
}

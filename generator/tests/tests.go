// Package tests works out the acceptance tests that specs stand for. They are data for internal/spectest.
package tests

import (
	"path/filepath"
	"slices"
	"strings"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// Dir is the folder of the acceptance tests.
const Dir = "acceptance"

type planner struct {
	*bind.Project
	problems *spec.Problems
	tested   map[*spec.Rule]bool
	claims   []*claim
}

// Plan returns the test files by path. Each type has one in its service's package. Beside the hand-written tests are
// one for each cloud, and one for the rules that those tests prove. A rule that no test can reach is a problem.
func Plan(project *bind.Project, problems *spec.Problems) map[string]*golang.File {
	p := &planner{Project: project, problems: problems, tested: map[*spec.Rule]bool{}}
	files := map[string]*golang.File{}
	for _, r := range project.Resources {
		name := r.Spec.Type().Value
		folder := filepath.Join(Dir, r.File.Cloud, r.File.Service)
		path := filepath.Join(folder, name+"_gen_test.go")
		if files[path] == nil {
			files[path] = newFile(r.File.Service, r.File.Path)
			files[filepath.Join(folder, "main_gen_test.go")] = mainFile(r.File.Service, filepath.Dir(r.File.Path))
		}
		addTest(files[path], kind(r), kind(r)+"_"+name, golang.Args(append([]string{name}, unread(r)...)...))
		if r.IsDataSource() {
			name = "data_" + name
		} else {
			addTest(files[path], "Bystander", "Bystander_"+name, golang.Args(name))
			addTest(files[path], "Values", "Values_"+name, golang.Args(name))
		}
		addRules(files[path], name, p.ownRules(r))
	}
	for name, cloud := range project.Clouds {
		if cloud == nil {
			continue
		}
		if rules := p.cloudRules(name); len(rules) > 0 {
			path := filepath.Join(Dir, name+"_gen_test.go")
			files[path] = newFile(Dir, filepath.Join(project.Dir, name, "cloud.yaml"))
			addRules(files[path], name, rules)
		}
	}
	if len(p.claims) > 0 {
		file := newFile(Dir, project.Dir)
		files[filepath.Join(Dir, "proofs_gen_test.go")] = file
		p.addProofs(file)
	}
	p.checkAllTested()
	return files
}

func newFile(packageName, source string) *golang.File {
	file := &golang.File{Package: packageName, Source: filepath.ToSlash(source)}
	file.Import("testing", "testing")
	file.Import(golang.Module+"/internal/spectest", "spectest")
	file.Import(golang.Module+"/sandbox/sim", "sim")
	return file
}

func mainFile(packageName, source string) *golang.File {
	file := newFile(packageName, source)
	file.Add(&golang.Function{Name: "TestMain", Params: "m *testing.M"}).Do("spectest.Main(m)")
	return file
}

func kind(r *bind.Resource) string {
	if r.IsDataSource() {
		return "DataSource"
	}
	return "Resource"
}

func addTest(file *golang.File, runner, name, args string) {
	file.Add(&golang.Function{Name: "Test" + name, Params: "t *testing.T"}).Do("spectest.%s(t, %s)", runner, args)
}

func addRules(file *golang.File, name string, rules []string) {
	if len(rules) > 0 {
		addTest(file, "Rules", "Rules_"+name, strings.Join(rules, ", "))
	}
}

// unread lists the attributes that the cloud does not return, and that no import id or template gives.
func unread(r *bind.Resource) (paths []string) {
	var fromContent []string
	if c := r.Spec.Content; c != nil {
		fromContent = slices.Concat(value.Template(c.Object.Value).Names(), spec.Values(c.Triggers), c.Sources())
	}
	var keys []string
	for _, form := range r.ImportIDs {
		keys = append(keys, value.Template(form).Names()...)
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

package model_test

import (
	"errors"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/generator/emit"
	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// FuzzSpec gives any bytes to the parser and the resolver. They must not panic, and what they pass must print as Go.
// It lives apart from the command's tests, for which fuzzing would compile every cloud SDK anew.
// Shortening each new input would take most of a run, so bound that:
//
//	go test ./generator/model -fuzz Spec -fuzzminimizetime 10x
func FuzzSpec(f *testing.F) {
	testdata := filepath.Join("..", "testdata")
	seeds, err := filepath.Glob(filepath.Join(testdata, "*", "*", "resources", "*", "*", "*.yaml"))
	must(f, err)
	for _, path := range seeds {
		source, err := os.ReadFile(path)
		must(f, err)
		f.Add(string(source))
	}
	var problems spec.Problems
	base, err := spec.Load(filepath.Join(testdata, "base", "resources"), &problems)
	must(f, err)
	builtin, err := hooks.Read(filepath.Join("..", "..", "provider", "value"), golang.Module+"/provider/value")
	must(f, err)
	names := []spec.Text{{Value: "aws/lambda"}, {Value: "aws/sqs"}, {Value: "aws/things"}, {Value: "google/cloudfunctions/v1"}, {Value: "ibm/secretsmanagerv2"}}
	sdks, err := sdk.Load(base.Clouds, names, &problems)
	must(f, errors.Join(err, problems.Err()))

	f.Fuzz(func(t *testing.T, source string) {
		cloud := sdk.AWS
		for _, other := range []string{sdk.Google, sdk.IBM} {
			if strings.Contains(source, other+"_") {
				cloud = other
			}
		}
		path := filepath.Join("resources", cloud, "service", "thing.yaml")
		file := &spec.File{Path: path, Cloud: cloud, Service: "service", Name: "thing", Specs: []*spec.Spec{{}}}
		var problems spec.Problems
		var project *model.Project
		specs := &spec.Project{Dir: "resources", Clouds: base.Clouds, Traits: base.Traits, Files: []*spec.File{file}}
		if spec.Decode(path, []byte(source), file.Specs[0], &problems) && specs.Complete(file, &problems) {
			project = model.Resolve(specs, model.Inputs{SDKs: sdks, Hooks: model.Hooks{filepath.Join("provider", "value"): builtin}}, &problems)
		}
		if err := problems.Err(); err != nil {
			if !strings.Contains(err.Error(), path) {
				t.Errorf("the report does not name the file: %v", err)
			}
			return
		}
		files, err := emit.Code(project, nil, nil, nil, &problems)
		must(t, err)
		for _, source := range files {
			_, err = parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
			must(t, err)
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

package bind_test

import (
	"errors"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/templates"
)

// FuzzSpec gives any bytes to the parser and the binder. They must not panic, and what they pass must print as Go.
// It lives apart from the command's tests, for which fuzzing would compile every cloud SDK anew.
func FuzzSpec(f *testing.F) {
	testdata := filepath.Join("..", "testdata")
	seeds, err := filepath.Glob(filepath.Join(testdata, "*", "*", "resources", "*", "*", "*.yaml"))
	must(f, err)
	for _, path := range seeds {
		source, err := os.ReadFile(path)
		must(f, err)
		f.Add(string(source))
	}
	workspace := f.TempDir()
	must(f, os.CopyFS(workspace, os.DirFS(filepath.Join(testdata, "base"))))
	must(f, os.CopyFS(filepath.Join(workspace, "provider", "convert"), os.DirFS(filepath.Join("..", "..", "provider", "convert"))))
	var problems spec.Problems
	base, err := spec.Load(filepath.Join(workspace, "resources"), &problems)
	must(f, err)
	names := []spec.Text{{Value: "aws/lambda"}, {Value: "aws/sqs"}, {Value: "google/cloudfunctions/v1"}, {Value: "ibm/secretsmanagerv2"}}
	sdks, err := sdk.Load(base.Clouds, names, &problems)
	must(f, errors.Join(err, problems.Err()))

	f.Fuzz(func(t *testing.T, source string) {
		t.Chdir(workspace)
		cloud := sdk.AWS
		for _, other := range []string{sdk.Google, sdk.IBM} {
			if strings.Contains(source, other+"_") {
				cloud = other
			}
		}
		path := filepath.Join("resources", cloud, "service", "thing.yaml")
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(source), 0o644)))
		defer func() { must(t, os.Remove(path)) }()
		var problems spec.Problems
		specs, err := spec.Load("resources", &problems)
		must(t, err)
		project, err := bind.To(sdks, specs, &problems)
		must(t, err)
		if err := problems.Err(); err != nil {
			if !strings.Contains(err.Error(), path) {
				t.Errorf("the report does not name the file: %v", err)
			}
			return
		}
		for _, code := range project.Code {
			source, err := templates.Print("file.go", code)
			must(t, err)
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

package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform.local/steady/generator/emit"
	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

var update = flag.Bool("update", false, "rewrite the expected files under testdata")

// repository is the module's root. Tests move to other folders, so it is absolute.
var repository, _ = filepath.Abs("..")

func testdata(parts ...string) string {
	return filepath.Join(repository, "generator", "testdata", filepath.Join(parts...))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)))
}

// edit replaces the first match in a file.
func edit(t testing.TB, path, old, now string) {
	t.Helper()
	content := readFile(t, path)
	if !strings.Contains(content, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	writeFile(t, path, strings.Replace(content, old, now, 1))
}

// tree returns the files under a folder by their relative paths.
func tree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[filepath.FromSlash(path)] = readFile(t, filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

func copyTree(t testing.TB, from, to string) {
	t.Helper()
	for path, content := range tree(t, from) {
		writeFile(t, filepath.Join(to, path), content)
	}
}

// enterWorkspace moves to a new module that has the repository's provider packages and the contents of some folders.
func enterWorkspace(t testing.TB, contents ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my répertoire")
	for _, name := range []string{"go.mod", "go.sum"} {
		writeFile(t, filepath.Join(dir, name), readFile(t, filepath.Join(repository, name)))
	}
	copyTree(t, filepath.Join(repository, "provider"), filepath.Join(dir, "provider"))
	copyTree(t, testdata("sdk"), filepath.Join(dir, "generator", "testdata", "sdk"))
	for _, from := range contents {
		copyTree(t, from, dir)
	}
	t.Chdir(dir)
	return dir
}

// run runs the generator as a user does, and returns what it printed.
func run(args ...string) (string, error) {
	var printed bytes.Buffer
	command := rootCommand()
	command.SetOut(&printed)
	command.SetArgs(args)
	err := command.Execute()
	return printed.String(), err
}

func mustRun(t testing.TB, args ...string) string {
	t.Helper()
	printed, err := run(args...)
	must(t, err)
	return printed
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("the error lacks %q: %v", part, err)
		}
	}
}

// golden compares text with a file under testdata.
func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		writeFile(t, path, got)
	}
	if diff := cmp.Diff(readFile(t, path), got); diff != "" {
		t.Errorf("%s differs; if that is right, run go test ./generator -update (-want +got):\n%s", path, diff)
	}
}

// testSDKs are the packages that the specs under testdata use.
var testSDKs = sync.OnceValues(func() (map[string]*sdk.Package, error) {
	var problems spec.Problems
	specs, err := spec.Load(testdata("base", specDir), &problems)
	if err != nil {
		return nil, err
	}
	var names []spec.Text
	for _, name := range []string{"aws/lambda", "aws/sqs", "aws/things", "google/eventarc/v1", "google/cloudfunctions/v1", "google/storage/v1", "ibm/secretsmanagerv2"} {
		names = append(names, spec.Text{Value: name})
	}
	loaded, err := sdk.Load(specs.Clouds, names, &problems)
	return loaded, errors.Join(err, problems.Err())
})

// compile returns the provider's code for specs, or their mistakes.
func compile(t testing.TB, sdks map[string]*sdk.Package, specs *spec.Project, problems *spec.Problems) (output.Files, error) {
	t.Helper()
	hooks, err := model.ReadHooks(specs)
	must(t, err)
	project := model.Resolve(specs, model.Inputs{SDKs: sdks, Hooks: hooks}, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	files, err := emit.Code(project, hooks, nil, nil, problems)
	if err != nil {
		return nil, faultOfOurs{err}
	} else if err := problems.Err(); err != nil {
		return nil, err
	}
	for path, source := range files {
		if files[path], err = format.Source(source); err != nil {
			return nil, faultOfOurs{fmt.Errorf("%w in\n%s", err, source)}
		}
	}
	return files, nil
}

// faultOfOurs is an error that no spec may cause.
type faultOfOurs struct{ error }

// compileWorkspace is compile for the specs of the current folder.
func compileWorkspace(t testing.TB) (output.Files, error) {
	t.Helper()
	sdks, err := testSDKs()
	must(t, err)
	var problems spec.Problems
	specs, err := spec.Load(specDir, &problems)
	must(t, err)
	return compile(t, sdks, specs, &problems)
}

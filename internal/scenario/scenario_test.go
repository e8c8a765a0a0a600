package scenario

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, files map[string]string) (*Example, error) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	folder := filepath.Join(t.TempDir(), "an example")
	must(t, os.CopyFS(folder, tree))
	return Load(folder)
}

func TestLoad(t *testing.T) {
	e, err := load(t, map[string]string{scenarioFile: "\ufefftiming: {deployment: 2s}\r\napply:\r\n  faults:\r\n    - {kind: error, status: 429, retry_after: 1s}\r\n"})
	must(t, err)
	if e.Timing.Deployment != 2*time.Second || e.Apply.Faults[0].RetryAfter != time.Second || e.HasChange() {
		t.Errorf("got %+v", e)
	}
	for text, want := range map[string]string{"aply: {}": "aply", "change: {faults: [{kind: eror}]}": "eror"} {
		if _, err := load(t, map[string]string{scenarioFile: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestPrepareAndEdit(t *testing.T) {
	if _, err := tfcli.Find(tfcli.DefaultCommand()); err != nil {
		t.Skip(err)
	}
	e, err := load(t, map[string]string{
		scenarioFile:        "change: {variables: {size: 2}, outputs: {all: eu-west-1 2}}",
		"main.tf":           "variable \"aws_region\" {}\nvariable \"size\" {}\noutput \"all\" { value = \"${var.aws_region} ${var.size}\" }",
		"terraform.tfstate": "a user's own",
		"code/a.py":         "old",
		"code/b.py":         "same",
		"change/code/a.py":  "new",
	})
	must(t, err)
	cli, err := tfcli.New(t.Context(), tfcli.Options{Provider: os.Args[0]})
	must(t, err)
	t.Cleanup(func() { must(t, cli.Close()) })
	dir, err := e.Prepare(t.Context(), cli, []string{"AWS_REGION=eu-west-1"})
	must(t, err)
	must(t, e.Edit(dir))
	if e.Change.Check(t.Context(), dir, nil) == nil {
		t.Error("the outputs passed before any apply")
	}
	_, err = dir.Apply(t.Context())
	must(t, err)
	must(t, e.Change.Check(t.Context(), dir, nil))

	archive, err := zip.OpenReader(filepath.Join(dir.Path, "code.zip"))
	must(t, err)
	for name, want := range map[string]string{"a.py": "new", "b.py": "same"} {
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s = %q, %v", name, got, err)
		}
	}
	must(t, archive.Close())
}

func TestAFaultThatNeverFiredIsAnError(t *testing.T) {
	if CheckFired(new(sim.Tenants).New().Inject(sim.Fault{Kind: sim.Drop})) == nil {
		t.Error("got no error")
	}
}

func TestNamesAreValidProjectIDs(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z][a-z0-9-]{4,28}[a-z0-9]$`)
	seen := map[string]bool{}
	for range 100 {
		name := NewName()
		if !valid.MatchString(name) || seen[name] {
			t.Fatalf("%q is invalid or repeated", name)
		}
		seen[name] = true
	}
}

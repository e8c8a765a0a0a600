package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"terraform.local/steady/internal/tfcli"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCheckout returns the scripts beside a stand-in for the provider, which links at once.
func newCheckout(t *testing.T) string {
	t.Helper()
	tree := fstest.MapFS{
		"go.mod": {Data: []byte("module standin\ngo 1.26\n")},
		"main.go": {Data: []byte(`package main
			import ("os"; "standin/provider/install")
			var version string
			func main() {
				if err := install.Install(os.Args[0], version, os.Args[3], os.Stdout); err != nil { panic(err) }
			}`)},
	}
	for _, name := range []string{"scripts/install.sh", "scripts/tools.sh", "scripts/version.sh", "provider/install/install.go"} {
		content, err := os.ReadFile(filepath.Join("..", name))
		must(t, err)
		tree[name] = &fstest.MapFile{Data: content, Mode: 0o755}
	}
	checkout := filepath.Join(t.TempDir(), "a checkout")
	must(t, os.CopyFS(checkout, tree))
	return checkout
}

func TestReinstallKeepsLockFilesWorking(t *testing.T) {
	if _, err := tfcli.Find(tfcli.DefaultCommand()); err != nil {
		t.Skip(err)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	must(t, err)
	env := []string{"HOME=" + t.TempDir(), "GOCACHE=" + strings.TrimSpace(string(cache)), "HTTPS_PROXY=http://127.0.0.1:9"}
	cli, err := tfcli.New(t.Context(), tfcli.Options{Installed: true})
	must(t, err)
	t.Cleanup(func() { must(t, cli.Close()) })
	dir, err := cli.NewDir(env)
	must(t, err)
	must(t, dir.WriteConfig("terraform {\nrequired_providers {\nsteady = { source = \""+tfcli.Source+"\" }\naws = { source = \""+tfcli.SourceFor("aws")+"\" }\n}\n}\n"))

	for _, step := range []struct{ install, flag, want string }{
		{"1.0.0", "-upgrade=false", "v1.0.0"},
		{"1.0.0", "-upgrade=false", "v1.0.0"}, // built from another path, so its bytes would differ
		{"1.1.0", "-upgrade=false", "v1.0.0"},
		{"1.1.0", "-upgrade=true", "v1.1.0"},
	} {
		checkout := newCheckout(t)
		install := exec.Command("sh", filepath.Join(checkout, "scripts", "install.sh"), step.install)
		install.Env = append(os.Environ(), env...)
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		must(t, os.RemoveAll(checkout))
		result, err := dir.Run(t.Context(), "init", "-no-color", step.flag)
		must(t, err)
		if !strings.Contains(result.Stdout, tfcli.Source+" "+step.want) || !strings.Contains(result.Stdout, tfcli.SourceFor("aws")+" "+step.want) {
			t.Fatalf("%+v: init said\n%s", step, result.Stdout)
		}
	}
}

func TestToolsFromPathOrAMessage(t *testing.T) {
	// Stand-ins that fail shadow every installer, so that nothing is fetched.
	fakes := fstest.MapFS{
		"terraform":  {Data: []byte("#!/bin/sh\necho Terraform v1.9.0\n"), Mode: 0o755},
		"goreleaser": {Data: []byte("#!/bin/sh\necho 1.0.0\n"), Mode: 0o755},
	}
	for _, installer := range []string{"micromamba", "mamba", "conda", "go"} {
		fakes[installer] = &fstest.MapFile{Data: []byte("#!/bin/sh\nexit 1\n"), Mode: 0o755}
	}
	bin := filepath.Join(t.TempDir(), "bin")
	must(t, os.CopyFS(bin, fakes))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	for _, test := range []struct {
		args, want string
		ok         bool
	}{
		{"--any terraform", "", true},
		{"terraform", "using terraform 1.9.0 from PATH", true},
		{"goreleaser", "Put goreleaser 2.11 or newer on PATH", false},
		{"terrafrom", "unknown tool", false},
	} {
		args := append([]string{filepath.Join(newCheckout(t), "scripts", "tools.sh")}, strings.Fields(test.args)...)
		output, err := exec.Command("sh", args...).CombinedOutput()
		if (err == nil) != test.ok || !strings.Contains(string(output), test.want) || test.want == "" && len(output) > 0 {
			t.Errorf("%s: %v\n%s", test.args, err, output)
		}
	}
}

// Package command tests the steady command, and the addresses for one cloud, with the built binary under both CLIs.
package command

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == fakeBinary {
		serveFake()
		return
	}
	os.Exit(acctest.Main(m, nil))
}

// folder is one working folder, which both steady and the plain CLI work in.
type folder struct {
	*acctest.Case
	t             *testing.T
	ctx           context.Context
	cli           *tfcli.CLI
	steady, plain *tfcli.Dir
}

// newFolder skips the test unless the CLI and the named official providers are installed.
func newFolder(t *testing.T, options tfcli.Options, official ...string) *folder {
	t.Helper()
	c := acctest.New(t)
	if _, err := tfcli.Find(options.Command); options.Command != "" && err != nil {
		t.Skip(err)
	}
	cli, err := tfcli.New(t.Context(), options)
	c.Must(err)
	t.Cleanup(func() { c.Must(cli.Close()) })
	for _, name := range official {
		if _, installed := cli.Official(name); !installed {
			t.Skipf("needs hashicorp/%s: run scripts/tools.sh providers", name)
		}
	}
	dir, err := cli.NewDir(append(c.Tenant().Env(), "TF_VAR_name="+c.Name))
	c.Must(err)
	c.Must(dir.Init(t.Context()))
	steady := *dir
	steady.Steady = true
	f := &folder{c, t, t.Context(), cli, &steady, dir}
	f.write("variables.tf", `variable "name" {}`)
	return f
}

func underBothCLIs(t *testing.T, official []string, test func(f *folder)) {
	t.Parallel()
	for _, name := range []string{"terraform", "tofu"} {
		t.Run(name, func(t *testing.T) { test(newFolder(t, tfcli.Options{Command: name}, official...)) })
	}
}

var (
	needsAWS    = []string{"aws"}
	needsGoogle = []string{"google"}
)

func (f *folder) write(name, content string) {
	f.t.Helper()
	f.Must(f.plain.WriteFile(name, []byte(content)))
}

func (f *folder) path(name string) string { return filepath.Join(f.plain.Path, name) }

// read returns "" for a file that is not there.
func (f *folder) read(name string) string {
	content, _ := os.ReadFile(f.path(name))
	return string(content)
}

func (f *folder) setenv(name, value string) {
	f.steady.Env = append(slices.Clone(f.steady.Env), name+"="+value)
	f.plain.Env = append(slices.Clone(f.plain.Env), name+"="+value)
}

// run runs a command that must pass, and returns what it printed.
func (f *folder) run(dir *tfcli.Dir, args ...string) string {
	f.t.Helper()
	result, err := dir.Run(f.ctx, args...)
	f.Must(err)
	return result.Stdout + result.Stderr
}

func (f *folder) plansEmpty(dirs ...*tfcli.Dir) {
	f.t.Helper()
	for _, dir := range dirs {
		f.Must(dir.CheckEmptyPlan(f.ctx))
	}
}

func (f *folder) writes() int {
	return len(slices.DeleteFunc(f.Tenant().Calls(), func(call sim.Call) bool { return call.Access != sim.Write }))
}

var spacing = regexp.MustCompile(`[\s│]+|\x1b\[[0-9;]*m`)

// says checks for fragments, wherever the CLI breaks its lines.
func (f *folder) says(text string, fragments ...string) {
	f.t.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(spacing.ReplaceAllString(text, ""), spacing.ReplaceAllString(fragment, "")) {
			f.t.Errorf("found no %q in:\n%s", fragment, text)
		}
	}
}

func (f *folder) fails(_ *tfcli.Result, err error) string {
	f.t.Helper()
	if err == nil {
		f.t.Fatal("the command passed")
	}
	return err.Error()
}

func warnings(result *tfcli.Result) (text string) {
	for _, warning := range result.Warnings() {
		text += warning.String() + "\n"
	}
	return text
}

func (f *folder) expect(what string, got, want int) {
	f.t.Helper()
	if got != want {
		f.t.Errorf("%s: %d, want %d", what, got, want)
	}
}

// Package scenario runs the folders under examples/ for the demo, the tests, chaos and the benchmarks.
//
// An example is plain HCL that a user can copy, with three additions:
//
//	scenario.yaml  the faults, the timing and what to expect; see Example
//	FOLDER/        source code, which the runner packs as FOLDER.zip
//	change/        files that are copied over the others for the second apply
//
// Its variables are filled in by name; see Account.Variables. Its terraform block stands alone
// in versions.tf, so that a runner can point the same configuration at the official providers.
package scenario

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

const (
	scenarioFile = "scenario.yaml"
	changeFolder = "change"
)

// Example is one folder and its scenario.yaml.
type Example struct {
	Name string `yaml:"-"`
	Path string `yaml:"-"`

	// Title says in one line what the example shows.
	Title  string     `yaml:"title"`
	Timing sim.Timing `yaml:"timing"`
	Apply  Stage      `yaml:"apply"`
	Change Stage      `yaml:"change"`
}

// Stage is one apply.
type Stage struct {
	// Title says in a few words what this apply does.
	Title string `yaml:"title"`
	// Variables are set from this stage on.
	Variables map[string]any `yaml:"variables"`
	// Faults are armed for this apply alone, and each must fire.
	Faults []sim.Fault `yaml:"faults"`
	// Outputs are the values that outputs must have afterwards.
	Outputs map[string]any `yaml:"outputs"`
	// Objects are how many of each kind the cloud must hold afterwards.
	Objects map[string]int `yaml:"objects"`
}

// Load reads the example in a folder.
func Load(folder string) (*Example, error) {
	file := filepath.Join(folder, scenarioFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	e := &Example{Name: filepath.Base(folder), Path: folder}
	if err := yaml.UnmarshalWithOptions(bytes.TrimPrefix(text, []byte("\ufeff")), e, yaml.Strict()); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, fault := range slices.Concat(e.Apply.Faults, e.Change.Faults) {
		if err := fault.Validate(); err != nil {
			return nil, fmt.Errorf("%s: the fault on %s %s: %w", file, fault.Service, fault.Call, err)
		}
	}
	return e, nil
}

// Find loads the checkout's examples of those names, or, given none, all that have a scenario.
func Find(names ...string) ([]*Example, error) {
	root, err := tfcli.Root()
	if err != nil {
		return nil, err
	}
	root = filepath.Join(root, "examples")
	files, err := fs.Glob(os.DirFS(root), "*/"+scenarioFile)
	if err != nil {
		return nil, err
	}
	var known []string
	for _, file := range files {
		known = append(known, path.Dir(file))
	}
	if len(names) == 0 {
		names = known
	}
	var examples []*Example
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no example %q; examples/ has %v", name, known)
		}
		e, err := Load(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// Prepare makes a working folder that is ready for the first apply, in the account that env points at.
func (e *Example) Prepare(ctx context.Context, cli *tfcli.CLI, env []string) (*tfcli.Dir, error) {
	dir, err := cli.NewDir(env)
	if err != nil {
		return nil, err
	}
	// The CLI ignores TF_VAR_ values for variables that a configuration does not declare.
	for name, value := range AccountFrom(env).Variables(NewName()) {
		if value != "" {
			dir.Setenv("TF_VAR_"+name, value)
		}
	}
	if err := lay(dir, e.Path, e.Apply.Variables); err != nil {
		return nil, err
	}
	return dir, dir.Init(ctx)
}

// HasChange reports whether there is a second apply.
func (e *Example) HasChange() bool {
	_, err := os.Stat(filepath.Join(e.Path, changeFolder))
	return err == nil || len(e.Change.Variables) > 0
}

// Edit makes the change in a prepared folder, ready for the second apply.
func (e *Example) Edit(dir *tfcli.Dir) error {
	variables := map[string]any{}
	maps.Copy(variables, e.Apply.Variables)
	maps.Copy(variables, e.Change.Variables)
	return lay(dir, filepath.Join(e.Path, changeFolder), variables)
}

// lay copies a folder's configuration and code into dir, and packs the code.
func lay(dir *tfcli.Dir, folder string, variables map[string]any) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name == changeFolder || isLeftOver(name):
		case entry.IsDir():
			err = pack(dir, folder, name)
		default:
			err = dir.Copy(os.DirFS(folder), name)
		}
		if err != nil {
			return err
		}
	}
	if len(variables) == 0 {
		return nil
	}
	return dir.WriteVariables(variables)
}

// isLeftOver reports whether a file comes from running the example in place. Such a state
// may describe real infrastructure, and its lock file pins another build.
func isLeftOver(name string) bool {
	return strings.HasPrefix(name, ".") || strings.Contains(name, ".tfstate") ||
		strings.Contains(name, ".tfvars") || strings.HasSuffix(name, ".zip")
}

func pack(dir *tfcli.Dir, folder, name string) error {
	if err := dir.Copy(os.DirFS(folder), name); err != nil {
		return err
	}
	archive, err := tfcli.Zip(os.DirFS(filepath.Join(dir.Path, name)))
	if err != nil {
		return err
	}
	return dir.WriteFile(name+".zip", archive)
}

package command

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/resources"
)

// Compat checks each type beside the official provider under Steady's own schema. This checks it under the official one.
func TestWhatSteadyCreatesPlansEmptyWithThePlainCLI(t *testing.T) {
	t.Parallel()
	for _, cloud := range []string{"aws", "google"} {
		t.Run(cloud, func(t *testing.T) {
			f := newFolder(t, tfcli.Options{}, cloud)
			f.writeEveryExample(cloud)
			f.run(f.steady, "get")
			if said := warnings(f.Apply(f.steady, "-parallelism=30")); strings.Contains(said, leftToOfficial) {
				t.Error(said)
			}
			f.plansEmpty(f.steady)
			plan := f.Plan(f.plain, "-parallelism=30")
			changes, err := plan.JSON(f.ctx)
			f.Must(err)
			for _, change := range changes.ResourceChanges {
				if !change.Change.Actions.NoOp() {
					t.Errorf("%s: %v %v", change.Address, change.Change.Actions, changed(change.Change.Before, change.Change.After))
				}
			}
			_, err = plan.Apply(f.ctx) // state now holds what the official provider read
			f.Must(err)
			f.plansEmpty(f.steady)
			_, err = f.steady.Destroy(f.ctx, "-parallelism=30")
			f.Must(err)
		})
	}
}

// The stacks meet their faults, and deploy new bytes under old names, with what they keep of that in private state.
func TestTheExampleStacksRunUnderTheCommand(t *testing.T) {
	t.Parallel()
	examples, err := scenario.Find()
	if err != nil {
		t.Fatal(err)
	}
	for _, stack := range examples {
		if versions, _ := os.ReadFile(filepath.Join(stack.Path, "versions.tf")); strings.Contains(string(versions), tfcli.SourceFor("ibm")) {
			continue
		}
		t.Run(stack.Name, func(t *testing.T) {
			f := newFolder(t, tfcli.Options{Steady: true}, "aws", "google")
			unpinned := t.TempDir()
			f.Must(errors.Join(os.CopyFS(unpinned, os.DirFS(stack.Path)), os.Remove(filepath.Join(unpinned, "versions.tf"))))
			stack.Path = unpinned
			f.Must(stack.Play(f.ctx, f.cli, f.Tenant(), func(step scenario.Step) {
				if said := warnings(step.Result); strings.Contains(said, leftToOfficial) {
					t.Error(said)
				}
			}))
		})
	}
}

// writeEveryExample makes a module of each minimal example of a cloud.
func (f *folder) writeEveryExample(cloud string) {
	root, err := tfcli.Root()
	f.Must(err)
	code, err := example.Code(1)
	f.Must(err)
	calls := ""
	for i, r := range resources.All() {
		if r.Policy.Cloud != cloud {
			continue
		}
		set, err := example.Load(root, r.Type, r.DataSource)
		f.Must(err)
		config, module := set.Configs[example.Minimal], fmt.Sprintf("%s_%d", r.Type, i)
		for name, v := range f.Variables(scenario.NewName()) {
			config += fmt.Sprintf("\nvariable %q { default = %q }", name, v)
		}
		f.write(module+"/main.tf", config)
		f.write(module+"/"+example.CodeFile, string(code))
		calls += fmt.Sprintf("module %q { source = \"./%[1]s\" }\n", module)
	}
	f.write(example.CodeFile, string(code))
	f.write("main.tf", calls)
}

func changed(before, after any) (differences []string) {
	old, _ := before.(map[string]any)
	now, _ := after.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if !reflect.DeepEqual(old[name], now[name]) {
			differences = append(differences, fmt.Sprintf("%s: %.40q to %.40q;", name, fmt.Sprint(old[name]), fmt.Sprint(now[name])))
		}
	}
	return differences
}

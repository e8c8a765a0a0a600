package spectest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// releaseFolder holds the latest release's files, and its provider under bin/.
var releaseFolder = sync.OnceValues(func() (string, error) {
	root, err := tfcli.Root()
	if err != nil {
		return "", err
	}
	script := exec.Command("sh", filepath.Join(root, "scripts", "released.sh"))
	script.Stderr = os.Stderr
	folder, err := script.Output()
	if err != nil {
		return "", fmt.Errorf("building the released provider: %w", err)
	}
	return strings.TrimSpace(string(folder)), nil
})

// upgrade is all of one cloud's examples as they were released, each a module of one configuration.
type upgrade struct {
	*acctest.Case
	t        *testing.T
	examples []*example.Set
	names    map[string]string // var.name, by type
}

// Released applies the named examples of every type in turn, with the released provider. Today's must open that state
// whole, plan nothing, write nothing, and be able to destroy all of it.
func Released(t *testing.T, cloud string, stages ...string) {
	t.Helper()
	u := &upgrade{Case: acctest.New(t), t: t, names: map[string]string{}}
	u.Tenant() // a live run cannot tell a write
	release, err := releaseFolder()
	u.Must(err)
	root := u.load(release, cloud)
	binaries, err := filepath.Glob(filepath.Join(release, "bin", "terraform-provider-steady*"))
	u.Must(err)
	cli, err := tfcli.New(t.Context(), tfcli.Options{Provider: binaries[0]})
	u.Must(err)
	t.Cleanup(func() { u.Must(cli.Close()) })

	then, now := u.DirOf(cli, root), u.Dir(root)
	for revision, stage := range stages {
		u.write(stage, revision, then, now)
		u.Apply(then, "-parallelism=30")
	}
	if layers := u.Objects("lambda/layer-version"); cloud == "aws" && len(layers) < 2*len(stages) {
		t.Fatalf("%d layer versions after %d stages: the release did not publish new code", len(layers), len(stages))
	}
	state, err := os.ReadFile(filepath.Join(then.Path, "terraform.tfstate"))
	u.Must(err)
	u.Must(now.WriteFile("terraform.tfstate", state))

	calls := len(u.Tenant().Calls())
	u.checkOpensWhole(now)
	u.Must(now.CheckEmptyPlan(t.Context()))
	u.Apply(now) // stores what the refresh adds
	u.Must(now.CheckEmptyPlan(t.Context()))
	for _, call := range u.Tenant().Calls()[calls:] {
		if call.Access == sim.Write {
			t.Errorf("the upgrade wrote to the cloud: %s", call)
		}
	}
	u.Destroy(now)
}

// load returns the root module.
func (u *upgrade) load(release, cloud string) (root string) {
	u.t.Helper()
	folders, err := filepath.Glob(example.Folder(release, cloud+"_*", false))
	u.Must(err)
	if len(folders) == 0 {
		u.t.Fatalf("the release has no examples of %s", cloud)
	}
	for _, folder := range folders {
		set, err := example.Load(release, filepath.Base(folder), false)
		u.Must(err)
		u.examples, u.names[set.Type] = append(u.examples, set), scenario.NewName()
		u.Keep(slices.Collect(maps.Keys(set.Leaves))...)
		root += fmt.Sprintf("module %[1]q {\n  source = \"./%[1]s\"\n}\n", set.Type)
	}
	return root
}

func (u *upgrade) write(stage string, revision int, dirs ...*tfcli.Dir) {
	u.t.Helper()
	code, err := example.Code(revision)
	u.Must(err)
	for _, dir := range dirs {
		for _, set := range u.examples {
			u.Name = u.names[set.Type]
			config := u.Config(cmp.Or(set.Configs[stage], set.Configs[example.Full]))
			u.Must(dir.WriteFile(filepath.Join(set.Type, "main.tf"), []byte(config)))
			u.Must(dir.WriteFile(filepath.Join(set.Type, example.CodeFile), code))
		}
		if revision == 0 {
			_, err = dir.Run(u.t.Context(), "get")
			u.Must(err)
		}
	}
}

// checkOpensWhole plans with no refresh, which could fill in what was dropped.
func (u *upgrade) checkOpensWhole(dir *tfcli.Dir) {
	u.t.Helper()
	stored, err := dir.Resources()
	u.Must(err)
	details, err := u.Plan(dir, "-refresh=false").JSON(u.t.Context())
	u.Must(err)
	for _, change := range details.ResourceChanges {
		old, managed := stored[change.Address]
		if !managed {
			continue
		}
		delete(stored, change.Address)
		if lost := lostValues(change.Address, old.Attributes, change.Change.Before); len(lost) > 0 {
			u.t.Errorf("state does not open whole:%s", lines(lost))
		}
		if !change.Change.Actions.NoOp() {
			u.t.Errorf("with no refresh, the plan for %s is %v:%s", change.Address, change.Change.Actions, lines(lostValues("", change.Change.After, change.Change.Before)))
		}
	}
	if len(stored) > 0 {
		u.t.Errorf("the plan leaves out %v", slices.Sorted(maps.Keys(stored)))
	}
}

// lostValues describes each value of old that now lacks, in the JSON form of state.
func lostValues(path string, old, now any) (lost []string) {
	switch old := old.(type) {
	case map[string]any:
		values, _ := now.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(old)) {
			lost = append(lost, lostValues(path+"."+name, old[name], values[name])...)
		}
	case []any:
		for i, item := range old { // in any order, since a new attribute can reorder a set
			if !slices.ContainsFunc(items(now), func(other any) bool { return len(lostValues("", item, other)) == 0 }) {
				lost = append(lost, fmt.Sprintf("%s.%d, which is %v, is not in %v", path, i, item, now))
			}
		}
	default:
		if !isEmpty(old) && text(old) != text(now) {
			lost = append(lost, fmt.Sprintf("%s is %v, not %v", path, now, old))
		}
	}
	return lost
}

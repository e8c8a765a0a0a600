// Package spectest runs the acceptance tests that are generated from specs. A generated test is only data: the steps
// are here, and the configurations are the type's examples. They run under the real CLI, or drive the provider's
// protocol themselves where they need many small steps.
package spectest

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/server"
	"terraform.local/steady/resources"
)

var allResources = sync.OnceValue(resources.All)

// Main is the TestMain of each package of acceptance tests.
func Main(m *testing.M) {
	os.Exit(acctest.Main(m, func(configs string) tfprotov5.ProviderServer { return server.New("test", namedIn(configs)) }))
}

// typePatterns matches the argument of a retry block that is checked against all types.
var typePatterns = regexp.MustCompile(`\bresources\s*=\s*\[\s*"\w+_`)

// namedIn returns the types that a text names. The CLI reads every schema that is served, for every command.
func namedIn(configs string) []*resource.Resource {
	if typePatterns.MatchString(configs) {
		return resources.All()
	}
	return slices.DeleteFunc(resources.All(), func(r *resource.Resource) bool { return !strings.Contains(configs, r.Type) })
}

// served returns nil for a type that the provider does not have.
func served(typeName string, dataSource bool) *resource.Resource {
	for _, resource := range allResources() {
		if resource.Type == typeName && resource.DataSource == dataSource {
			return resource
		}
	}
	return nil
}

// trial is one test's run of a type's examples.
type trial struct {
	*acctest.Case
	*example.Set
	t        *testing.T
	resource *resource.Resource
	dir      *tfcli.Dir
	config   string // the example that is in the folder
	revision int    // of its code
}

func begin(t *testing.T, typeName string, dataSource bool) *trial {
	t.Helper()
	r := &trial{Case: acctest.New(t), t: t, resource: served(typeName, dataSource)}
	if r.resource == nil {
		t.Fatalf("the provider has no %s; run make generate", typeName)
	}
	root, err := tfcli.Root()
	r.Must(err)
	r.Set, err = example.Load(root, typeName, dataSource)
	r.Must(err)
	r.Keep(slices.Collect(maps.Keys(r.Leaves))...)
	r.newDir()
	return r
}

// newDir starts on an empty state, with the minimal example.
func (r *trial) newDir() {
	r.config = r.Configs[example.Minimal]
	if r.resource.Content != nil { // what is uploaded depends on when the provider's process began
		r.dir = r.Dir(r.config)
	} else {
		r.dir = r.AttachedDir(r.config, r.newServer)
	}
	r.writeNewCode()
}

func (r *trial) newServer() tfprotov5.ProviderServer {
	needed := namedIn(strings.Join(slices.Collect(maps.Values(r.Configs)), "") + r.Variants)
	if !acctest.Live() { // the sandbox knows a new object at once
		needed = server.WithoutHolds(needed)
	}
	return server.New("test", needed)
}

// settings returns the provider block that selects the test's tenant.
func (r *trial) settings() map[string]any {
	settings := map[string]any{}
	cloud, _, _ := strings.Cut(r.Type, "_")
	for name, setting := range r.Settings(cloud) {
		settings[name] = setting
	}
	return settings
}

// step names what follows, so that a failure says where it happened.
func (r *trial) step(format string, args ...any) {
	r.t.Helper()
	r.t.Logf("step: "+format, args...)
}

func (r *trial) write(config string) {
	r.config = config
	r.Rewrite(r.dir, config)
}

func (r *trial) writeNewCode() {
	r.revision++
	code, err := example.Code(r.revision)
	r.Must(err)
	r.Must(r.dir.WriteFile(example.CodeFile, code))
}

// apply returns what was done to the subject.
func (r *trial) apply(flags ...string) action {
	r.t.Helper()
	return r.planned(r.Apply(r.dir, flags...))
}

// applyNeighbours makes the example's other resources that do not need the subject, so that the next apply is the
// subject's alone.
func (r *trial) applyNeighbours() {
	r.t.Helper()
	var flags []string
	file, subject := r.parse(r.config)
	for _, block := range file.Body().Blocks() {
		needsSubject := strings.Contains(string(block.BuildTokens(nil).Bytes()), r.Address())
		if block != subject && block.Type() == "resource" && !needsSubject {
			flags = append(flags, "-target="+strings.Join(block.Labels(), "."))
		}
	}
	if len(flags) > 0 {
		r.apply(flags...)
	}
}

func (r *trial) statePath() string { return filepath.Join(r.dir.Path, "terraform.tfstate") }

// state returns the subject's attributes.
func (r *trial) state() map[string]any {
	r.t.Helper()
	all, err := r.dir.Resources()
	r.Must(err)
	subject, found := all[r.Address()]
	if !found || subject.Tainted {
		r.t.Fatalf("%s is not in state, or is tainted", r.Address())
	}
	return subject.Attributes
}

func (r *trial) skips(check string) bool {
	reason, skipped := r.Skip[check]
	if skipped {
		r.t.Logf("skipping %s: %s", check, reason)
	}
	return skipped
}

// action is a planned change, in the CLI's words.
type action string

const (
	unchanged action = ""
	updated   action = "update"
	replaced  action = "replace"
)

// planned finds the subject's change in the progress of a plan or an apply.
func (r *trial) planned(result *tfcli.Result) action { return plannedFor(result, r.Address()) }

func plannedFor(result *tfcli.Result, address string) action {
	for _, event := range result.Events {
		if event.Type == "planned_change" && event.Change.Resource.Address == address {
			return action(event.Change.Action)
		}
	}
	return unchanged
}

package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// withTwoVersions applies the configuration, and then new code.
func (c *layerCase) withTwoVersions(arguments string) *tfcli.Dir {
	dir := c.Dir(c.config(arguments))
	c.Apply(dir)
	c.edit("second")()
	c.Apply(dir)
	return dir
}

func (c *layerCase) expectVersions(dir *tfcli.Dir, listed string, inCloud int) {
	c.t.Helper()
	state, err := dir.Resources()
	c.Must(err)
	if got := fmt.Sprint(state[layerAddress].Attributes["published_versions"]); got != listed || len(c.Objects(layerKind)) != inCloud {
		c.t.Fatalf("state lists %s and AWS has %d versions, want %s and %d", got, len(c.Objects(layerKind)), listed, inCloud)
	}
}

func TestReplacedLayerKeepsAndListsItsVersions(t *testing.T) {
	c := newLayerCase(t)
	dir := c.withTwoVersions("")
	c.Apply(dir, "-replace="+layerAddress)
	c.expectVersions(dir, "[1 2 3]", 3)

	c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Refuse, Status: 403, Code: "AccessDeniedException", Times: 1})
	_, err := dir.Apply(t.Context(), "-replace="+layerAddress)
	expectFailure(t, err, "AccessDeniedException")
	c.expectVersions(dir, "[1 2 3]", 3)
	c.Apply(dir) // it is tainted now
	c.expectVersions(dir, "[1 2 3 4]", 4)

	c.Rewrite(dir, c.config("keep_versions = 2"))
	c.Apply(dir, "-replace="+layerAddress)
	c.expectVersions(dir, "[4 5]", 2)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestLayerReplacedByATriggerKeepsItsVersions(t *testing.T) {
	c := newLayerCase(t)
	config := func(release string) string {
		return c.config("lifecycle { replace_triggered_by = [terraform_data.release] }") + fmt.Sprintf("\nresource \"terraform_data\" \"release\" { input = %q }", release)
	}
	dir := c.Dir(config("one"))
	c.Apply(dir)
	c.Rewrite(dir, config("two"))
	c.Apply(dir)
	c.expectVersions(dir, "[1 2]", 2)
	c.Destroy(dir)
}

func TestLayerCreatedBeforeItsDestroyKeepsItsVersions(t *testing.T) {
	c := newLayerCase(t)
	dir := c.withTwoVersions("lifecycle { create_before_destroy = true }")
	if warnings := c.Apply(dir, "-replace="+layerAddress).Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Detail, "Versions [1 2] stay") {
		t.Errorf("got %v, want a warning that names the versions", warnings)
	}
	c.expectVersions(dir, "[3]", 3)
}

func TestTwinLayersHoldAVersionEach(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(strings.Split(c.config("count = 3"), `resource "terraform_data"`)[0])
	c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Refuse, Status: 503, Times: 1})
	c.Apply(dir)
	c.Must(c.CheckObjects(layerKind, 3)(nil))
	c.Destroy(dir)
}

func TestLayerNeverAdoptsAnotherWorkspacesVersion(t *testing.T) {
	t.Parallel()
	for name, look := range map[string]sim.Fault{"lagging": {Kind: sim.Missing}, "denied": {Kind: sim.Refuse, Status: 403, Code: "AccessDeniedException"}} {
		t.Run(name, func(t *testing.T) {
			c := newLayerCase(t)
			c.Apply(c.Dir(c.config("")))
			dir := c.Dir(c.config(""))
			look.Service, look.Call, look.Times = "lambda", "ListLayerVersions", 1
			c.Inject(look)
			c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Refuse, Status: 503, Times: 1})
			c.Apply(dir)
			c.expectVersions(dir, "[2]", 2)
		})
	}
}

func TestLayerRemembersItsNewestVersionThroughLaggingReads(t *testing.T) {
	c := newLayerCase(t)
	dir := c.withTwoVersions("")
	c.Inject(sim.Fault{Service: "lambda", Call: "GetLayerVersion", Target: "versions/2", Kind: sim.Missing, Times: 4})
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

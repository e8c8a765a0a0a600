package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func (c *layerCase) expectPublishes(want int) {
	c.t.Helper()
	if got := c.Calls("lambda", "PublishLayerVersion"); got != want {
		c.t.Errorf("%d publishes, want %d", got, want)
	}
}

func TestFileChangedSinceASavedPlanGetsAPlainMessage(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(""))
	refused := func(code string) {
		t.Helper()
		plan := c.Plan(dir)
		c.edit(code)()
		_, err := plan.Apply(t.Context())
		expectFailure(t, err, "changed after the plan was made")
	}
	refused("edited before the create")
	c.expectPublishes(0)
	c.Apply(dir)

	c.edit("planned")()
	refused("edited before the update")
	c.expectPublishes(1)
	_, err := c.Plan(dir).Apply(t.Context())
	c.Must(err)

	c.Rewrite(dir, c.config("keep_versions = 5"))
	refused("edited before an update that was not about code")
	c.Apply(dir, "-refresh=false")
	c.expectPublishes(3)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestFileMadeDuringTheApplyIsPublished(t *testing.T) {
	c := newLayerCase(t)
	built := filepath.Join(t.TempDir(), "built.zip")
	config := func(description string) string {
		return fmt.Sprintf(`
			resource "terraform_data" "build" {
			  triggers_replace = filesha256(%q)
			  provisioner "local-exec" { command = "cp '%[1]s' '%[2]s'" }
			}
			resource "aws_lambda_layer_version" "this" {
			  layer_name  = var.name
			  filename    = %[2]q
			  description = %q
			  depends_on  = [terraform_data.build]
			}`, c.zip, built, description)
	}
	dir := c.Dir(config("one"))
	c.Apply(dir)
	c.Must(dir.CheckEmptyPlan(t.Context()))

	// The saved plan sees the old file, which the apply then makes again.
	c.edit("second")()
	c.Rewrite(dir, config("two"))
	_, err := c.Plan(dir).Apply(t.Context())
	c.Must(err)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.expectPublishes(2)

	// A machine that only plans has no zip.
	c.Must(os.Remove(built))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestUnusableFilesAreNamed(t *testing.T) {
	c := newLayerCase(t)
	c.Must(os.Truncate(c.zip, 50<<20+1))
	dir := c.Dir(c.config(""))
	_, err := dir.Plan(t.Context())
	expectFailure(t, err, "the limit is 52428800", "s3_bucket")

	c.Must(os.Remove(c.zip))
	_, err = dir.Apply(t.Context())
	expectFailure(t, err, "cannot read filename", "layer é.zip")
	c.expectPublishes(0)
}

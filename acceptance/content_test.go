package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func (c *layerCase) expectPublishes(want int) {
	c.t.Helper()
	if got := c.Calls("lambda", "PublishLayerVersion"); got != want {
		c.t.Errorf("%d publishes, want %d", got, want)
	}
}

func TestSavedPlanUploadsOnlyTheBytesThatItSaw(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(""))
	c.Apply(dir)
	refused := func(code string) {
		t.Helper()
		plan := c.Plan(dir)
		c.edit(code)()
		_, err := dir.Run(t.Context(), "plan") // a later plan must not vouch for this one
		c.Must(err)
		_, err = plan.Apply(t.Context())
		expectFailure(t, err, "layer é.zip changed after the plan was made")
	}
	c.edit("planned")()
	refused("edited before the update")
	c.expectPublishes(1)
	_, err := c.Plan(dir).Apply(t.Context())
	c.Must(err)

	c.Rewrite(dir, c.config(`description = "new"`))
	refused("edited before a publish that was not about code")
	c.Apply(dir)
	c.expectPublishes(3)

	c.Rewrite(dir, c.config("description = \"new\"\nkeep_versions = 5"))
	plan := c.Plan(dir)
	c.edit("edited before an update that publishes nothing")()
	_, err = plan.Apply(t.Context())
	c.Must(err)
	c.expectPublishes(3)
	if _, err := os.Stat(filepath.Join(dir.Path, ".terraform", "steady")); err == nil {
		t.Error("the plans left files behind")
	}
	c.Destroy(dir)
}

func TestPlanWithoutRefreshSeesNewBytes(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(""))
	c.Apply(dir)
	c.Apply(dir) // saves what its refresh saw
	c.edit("never applied")()
	c.Plan(dir)
	c.edit("second")()
	c.Apply(dir, "-refresh=false")
	c.expectPublishes(2)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestHashArgumentAloneDecides(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(`source_code_hash = "sources-1"`))
	c.Apply(dir)
	c.edit("the same sources, zipped again")()
	c.Must(dir.CheckEmptyPlan(t.Context()))

	c.Rewrite(dir, c.config(`source_code_hash = "sources-2"`))
	plan := c.Plan(dir)
	c.edit("zipped again on the machine that applies")()
	_, err := plan.Apply(t.Context())
	c.Must(err)
	c.expectPublishes(2)
	c.Destroy(dir)
}

func TestFileFetchedWithItsOldTimeIsPublished(t *testing.T) {
	c := newLayerCase(t)
	artifact := c.Zip("artifact.zip", map[string]string{"main.py": "one"})
	c.Must(os.Chtimes(artifact, time.Time{}, time.Unix(1e9, 0)))
	dir := c.Dir(c.config(""))
	c.Apply(dir)
	c.Rewrite(dir, c.config("description = \"fetched\"\ndepends_on = [terraform_data.fetch]")+fmt.Sprintf(`
		resource "terraform_data" "fetch" {
		  provisioner "local-exec" { command = "cp -p '%s' '%s'" }
		}`, artifact, c.zip))
	c.Apply(dir)
	c.expectPublishes(2)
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

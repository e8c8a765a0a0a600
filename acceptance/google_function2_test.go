package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	gen2API     = "cloudfunctions/v2"
	gen2Address = "google_cloudfunctions2_function.this"
)

// gen2 is a configuration: the object's name and text, and further arguments of three of the function's blocks.
type gen2 struct{ object, code, function, build, source string }

func (g gen2) bucket() string {
	return fmt.Sprintf(`
resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket  = google_storage_bucket.code.name
  name    = %q
  content = %q
}
`, g.object, g.code)
}

func (g gen2) config() string {
	return g.bucket() + fmt.Sprintf(`
resource "google_cloudfunctions2_function" "this" {
  name     = var.name
  location = var.google_region
  %s

  build_config {
    runtime = "python312"
    %s

    source {
      storage_source {
        bucket = google_storage_bucket.code.name
        object = google_storage_bucket_object.code.name
        %s
      }
    }
  }
}
`, g.function, g.build, g.source)
}

// step applies the configuration, after which one healthy function must run its code, having been updated so often.
func (g gen2) step(c *acctest.Case, updates int) resource.TestStep {
	return resource.TestStep{Config: g.config(), Check: resource.ComposeTestCheckFunc(gen2Runs(c, g.code), c.CheckCalls(gen2API, gcfPatch, updates))}
}

func gen2Runs(c *acctest.Case, code string) resource.TestCheckFunc {
	return functionRuns(c, "cloudfunctions2/function", "state", code)
}

func TestGoogleFunction2WithATriggerAppliesOnceInANewProject(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Operation: 50 * time.Millisecond, Propagation: 500 * time.Millisecond})
	c.Inject(sim.Fault{Service: gen2API, Call: gcfCreate, Kind: sim.Refuse, Status: 400, Times: 1, Message: "Permission denied while using the Eventarc Service Agent."})
	c.Inject(sim.Fault{Service: gen2API, Call: gcfCreate, Kind: sim.Operation, Code: "7", Times: 1, Message: "Validation failed for trigger t: Permission denied."})
	c.Run(resource.TestStep{
		Config: gen2{object: "code.zip", code: "one", function: `
  project    = google_project.this.project_id
  depends_on = [google_project_service.api]

  event_trigger {
    event_type = "google.cloud.storage.object.v1.finalized"

    event_filters {
      attribute = "bucket"
      value     = google_storage_bucket.code.name
    }
  }`}.config() + `
resource "google_project" "this" {
  project_id      = var.name
  name            = "First apply"
  org_id          = var.org_id
  billing_account = var.billing_account
  deletion_policy = "DELETE"
}

resource "google_project_service" "api" {
  count   = 4
  project = google_project.this.project_id
  service = "${["cloudbuild", "cloudfunctions", "eventarc", "run"][count.index]}.googleapis.com"
}`,
		Check: resource.ComposeTestCheckFunc(gen2Runs(c, "one"), c.CheckCalls(gen2API, gcfDelete, 1),
			resource.TestCheckResourceAttr(gen2Address, "build_config.0.source.0.storage_source.0.bucket", c.Name)),
	})
}

func TestGoogleFunction2RedeploysForNewBytesOnly(t *testing.T) {
	c := acctest.New(t)
	const pinned = "generation = google_storage_bucket_object.code.generation"
	c.Run(
		gen2{object: "code.zip", code: "one"}.step(c, 0),
		gen2{object: "code.zip", code: "two"}.step(c, 1),
		gen2{object: "moved.zip", code: "two"}.step(c, 1),
		gen2{object: "moved.zip", code: "three", source: pinned}.step(c, 2),
		gen2{object: "moved.zip", code: "four"}.step(c, 3), // the generation stays in state, and pins nothing
		gen2{object: "moved.zip", code: "four", build: "on_deploy_update_policy {}"}.step(c, 4),
		gen2{object: "moved.zip", code: "four"}.step(c, 5),
	)
}

func TestGoogleFunction2IsImportedWithoutADeployment(t *testing.T) {
	c := acctest.New(t)
	function := gen2{object: "code.zip", code: "one"}
	forget := function.bucket() + "removed {\nfrom = " + gen2Address + "\nlifecycle {\ndestroy = false\n}\n}\n"
	imports := fmt.Sprintf("import {\nto = %s\nid = \"%s/%s\"\n}\n", gen2Address, c.GoogleRegion, c.Name)
	imported := function.step(c, 0)
	imported.Config += imports
	sourceless, _, _ := strings.Cut(gen2{object: "next.zip", code: "two", build: `entry_point = "other"`}.config(), "source {")
	c.Run(
		function.step(c, 0),
		resource.TestStep{Config: forget},
		imported,
		gen2{object: "next.zip", code: "two"}.step(c, 1),
		resource.TestStep{Config: sourceless + "}\n}\n", Check: gen2Runs(c, "two")},
	)
}

func TestGoogleFunction2RecoversFromALostReply(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: gen2API, Call: gcfCreate, Kind: sim.Lost, Times: 1})
	c.Inject(sim.Fault{Service: gen2API, Call: gcfCreate, Kind: sim.Operation, Code: "13", Message: "Internal error.", Times: 1})
	c.Run(gen2{object: "code.zip", code: "one"}.step(c, 0))
}

func TestGoogleFunction2WithBrokenCodeFailsAtOnce(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: gen2API, Call: gcfCreate, Kind: sim.Operation, Code: "3", Message: "Container Healthcheck failed.", Times: 1})
	function := gen2{object: "code.zip", code: "one"}
	c.Run(resource.TestStep{Config: function.config(), ExpectError: says("Healthcheck failed")}, function.step(c, 0))
}

func TestGoogleFunction2RefusesAnInvertedPattern(t *testing.T) {
	const config = `resource "google_cloudfunctions2_function" "this" {
	  name     = var.name
	  location = var.google_region
	  build_config {
	    runtime = "python312"
	    source {
	      repo_source {
	        repo_name    = "code"
	        branch_name  = "main"
	        invert_regex = %v
	      }
	    }
	  }
	}`
	acctest.New(t).Run(
		resource.TestStep{Config: fmt.Sprintf(config, true), ExpectError: says("cannot invert a pattern")},
		resource.TestStep{Config: fmt.Sprintf(config, false)},
	)
}

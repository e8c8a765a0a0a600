package acceptance

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	gcfAPI     = "cloudfunctions/v1"
	gcfCreate  = "Projects.Locations.Functions.Create"
	gcfPatch   = "Projects.Locations.Functions.Patch"
	gcfDelete  = "Projects.Locations.Functions.Delete"
	gcfKind    = "cloudfunctions/function"
	gcfAddress = "google_cloudfunctions_function.this"
	gcfNoCode  = "Failed to retrieve function source code"
)

// gcfConfig takes the object's content argument, and further arguments of the function.
func gcfConfig(content, more string) string {
	return fmt.Sprintf(`
resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  %s
}

resource "google_cloudfunctions_function" "this" {
  name                  = var.name
  runtime               = "python312"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name
  %s
}
`, content, more)
}

func gcfRuns(c *acctest.Case, code string) resource.TestCheckFunc {
	return functionRuns(c, gcfKind, "status", code)
}

// functionRuns checks that exactly one function of a generation exists, healthy and running these bytes.
func functionRuns(c *acctest.Case, kind, stateField, code string) resource.TestCheckFunc {
	return resource.ComposeTestCheckFunc(c.CheckStored(kind, stateField, "ACTIVE"), func(*terraform.State) error {
		if c.Tenant().GoogleFunctionCode(c.Objects(kind)[0].ID) != fmt.Sprintf("%x", sha256.Sum256([]byte(code))) {
			return fmt.Errorf("the function does not run %q", code)
		}
		return nil
	})
}

func gcfFailure(call, code, message string, times int) sim.Fault {
	return sim.Fault{Service: gcfAPI, Call: call, Kind: sim.Operation, Code: code, Message: message, Times: times}
}

// googleRefusals counts the calls that the sandbox itself refused with 403, and not through a fault.
// googleRefusals also counts the refusals of the look ahead of a create.
func googleRefusals(c *acctest.Case, call string) (count int) {
	for _, made := range c.Tenant().Calls() {
		if (made.Call == call || made.Call == strings.Replace(call, ".Create", ".Get", 1)) && made.Status == 403 && made.Fault == nil {
			count++
		}
	}
	return count
}

// The function starts together with the enabling of its API.
func TestGoogleFunctionInANewProjectAppliesOnce(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Operation: 100 * time.Millisecond, Propagation: time.Second})
	c.Inject(sim.Fault{Service: "serviceusage/v1", Call: "Services.Enable", Kind: sim.Refuse, Status: 400, Message: "Precondition check failed.", For: 1500 * time.Millisecond})
	c.Inject(gcfFailure(gcfCreate, "3", gcfNoCode, 1))
	c.Inject(gcfFailure(gcfCreate, "7", gcfNoCode, 1))
	inProject := strings.Replace(gcfConfig(`content = "one"`, `
  project = google_project.this.project_id`), `location = "US"`, `location = "US"
  project = google_project.this.project_id`, 1)
	c.Run(resource.TestStep{
		Config: inProject + `
resource "google_project" "this" {
  project_id      = var.name
  name            = "First apply"
  org_id          = var.org_id
  billing_account = var.billing_account
  deletion_policy = "DELETE"
}

resource "google_project_service" "functions" {
  project    = google_project.this.project_id
  service    = "cloudfunctions.googleapis.com"
  depends_on = [google_storage_bucket_object.code]
}`,
		Check: resource.ComposeTestCheckFunc(gcfRuns(c, "one"), func(*terraform.State) error {
			if googleRefusals(c, gcfCreate) == 0 {
				return errors.New("the apply never met the disabled API")
			}
			var accepted []string
			for _, call := range c.Tenant().Calls() {
				if call.Service == gcfAPI && call.Access == sim.Write && call.Status == 200 {
					accepted = append(accepted, call.Call)
				}
			}
			if want := []string{gcfCreate, gcfDelete, gcfCreate, gcfDelete, gcfCreate}; !slices.Equal(accepted, want) {
				return fmt.Errorf("writes were %v, want %v", accepted, want)
			}
			return nil
		}),
	})
}

func TestGoogleFunctionFailsAtOnce(t *testing.T) {
	t.Parallel()
	t.Run("broken code", func(t *testing.T) {
		c := acctest.New(t)
		c.Inject(gcfFailure(gcfCreate, "3", "Function failed on loading user code: SyntaxError in main.py", 1))
		config := gcfConfig(`content = "one"`, "")
		c.Run(
			resource.TestStep{Config: config, ExpectError: says(`SyntaxError in main.py.*Attempts: 1\n`)},
			resource.TestStep{
				Config:           config,
				ConfigPlanChecks: plans(gcfAddress, plancheck.ResourceActionReplace),
				Check:            resource.ComposeTestCheckFunc(gcfRuns(c, "one"), c.CheckCalls(gcfAPI, gcfCreate, 2)),
			},
		)
	})
	t.Run("missing source", func(t *testing.T) {
		c := acctest.New(t)
		c.Run(resource.TestStep{
			Config:      strings.Replace(gcfConfig(`content = "one"`, ""), "google_storage_bucket_object.code.name", `"typo.zip"`, 1),
			ExpectError: says(gcfNoCode + `.*Attempts: 1\n.*does not exist`),
		})
	})
}

func TestGoogleFunctionRecoversFromALostReply(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: gcfAPI, Call: gcfCreate, Kind: sim.Lost, Times: 1})
	c.Inject(gcfFailure(gcfCreate, "3", gcfNoCode, 1))
	c.Run(resource.TestStep{
		Config: gcfConfig(`content = "one"`, ""),
		Check:  resource.ComposeTestCheckFunc(gcfRuns(c, "one"), c.CheckCalls(gcfAPI, gcfCreate, 2), c.CheckCalls(gcfAPI, gcfDelete, 1)),
	})
}

func TestGoogleFunctionNeverTakesOverAnother(t *testing.T) {
	t.Parallel()
	for _, inOperation := range []bool{false, true} {
		t.Run(fmt.Sprint("in operation ", inOperation), func(t *testing.T) {
			c := acctest.New(t)
			c.Tenant().GoogleDuplicatesInOperation(inOperation)
			config := gcfConfig(`content = "one"`, "")
			_, function, _ := strings.Cut(gcfConfig("", "depends_on = ["+gcfAddress+"]"), `resource "google_cloudfunctions_function" "this"`)
			c.Run(
				resource.TestStep{
					Config:      config + `resource "google_cloudfunctions_function" "twin"` + function,
					ExpectError: says(`already exists.*import it with the id "projects/` + c.GoogleProject),
				},
				resource.TestStep{Config: config, Check: resource.ComposeTestCheckFunc(gcfRuns(c, "one"), c.CheckCalls(gcfAPI, gcfDelete, 0))},
			)
		})
	}
}

// Each error comes more often than its rule allows in a run that granted nothing.
func TestGoogleFunctionOutlastsNewGrants(t *testing.T) {
	t.Parallel()
	refusal := func(status int, message string) sim.Fault {
		return sim.Fault{Service: gcfAPI, Call: gcfCreate, Kind: sim.Refuse, Status: status, Message: message, Times: 4}
	}
	for name, test := range map[string]struct {
		fault sim.Fault
		says  string // in the warning, which a quick retry does not get
	}{
		"repository": {fault: refusal(403, "Unable to retrieve the repository metadata")},
		"account":    {fault: refusal(400, "invalid service account")},
		"build":      {gcfFailure(gcfCreate, "7", "Could not build the function due to missing permissions", 4), "take a while to work"},
		"source":     {gcfFailure(gcfCreate, "7", gcfNoCode, 1), "In a new project"},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(test.fault)
			dir := c.Dir(gcfConfig(`content = "one"`, "depends_on = [google_project_service.this]") + `
resource "google_project_service" "this" {
  service            = "cloudscheduler.googleapis.com"
  disable_on_destroy = true
}`)
			result := c.Apply(dir)
			c.Must(gcfRuns(c, "one")(nil))
			if warnings := fmt.Sprint(result.Warnings()); !strings.Contains(warnings, test.says) {
				t.Errorf("warnings lack %q: %s", test.says, warnings)
			}
			c.Destroy(dir)
		})
	}
}

func TestGoogleFunctionFollowsItsCode(t *testing.T) {
	c := acctest.New(t)
	config := gcfConfig(fmt.Sprintf("source = %q", c.File("code.zip", "one")), "")
	moved := gcfConfig(fmt.Sprintf("source = %q", c.File("códe copy.zip", "two")), "")
	deployed := func(code string, patches int) resource.TestCheckFunc {
		return resource.ComposeTestCheckFunc(gcfRuns(c, code), c.CheckCalls(gcfAPI, gcfPatch, patches), c.CheckCalls(gcfAPI, gcfCreate, 1))
	}
	c.Run(
		resource.TestStep{Config: config, Check: deployed("one", 0)},
		resource.TestStep{PreConfig: func() { c.File("code.zip", "two") }, Config: config, Check: deployed("two", 1)},
		resource.TestStep{PreConfig: func() { c.File("code.zip", "two") }, Config: config, PlanOnly: true},
		resource.TestStep{Config: moved, Check: deployed("two", 1)},
		resource.TestStep{Config: gcfConfig(`content = "three"`, ""), Check: deployed("three", 2)},
		resource.TestStep{Config: gcfConfig(`content = "four"`, ""), Check: deployed("four", 3)},
	)
}

func TestGoogleFunctionFollowsAnObjectChangedFromOutside(t *testing.T) {
	c := acctest.New(t)
	config := `
resource "google_storage_bucket" "code" {
  name          = var.name
  location      = "US"
  force_destroy = true
}`
	function := config + `
resource "google_cloudfunctions_function" "this" {
  name                  = var.name
  runtime               = "python312"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = "code.zip"
}`
	c.Run(
		resource.TestStep{Config: config},
		resource.TestStep{PreConfig: func() { gcsUpload(t, c, "code.zip", "one") }, Config: function, Check: gcfRuns(c, "one")},
		resource.TestStep{PreConfig: func() { gcsUpload(t, c, "code.zip", "one") }, Config: function, PlanOnly: true},
		resource.TestStep{PreConfig: func() { gcsUpload(t, c, "code.zip", "two") }, Config: function, Check: gcfRuns(c, "two")},
	)
}

func TestGoogleFunctionKeepsAFailedUpdateInThePlan(t *testing.T) {
	c := acctest.New(t)
	changed := gcfConfig(`content = "two"`, `available_memory_mb = 512`)
	c.Run(
		resource.TestStep{Config: gcfConfig(`content = "one"`, `labels = { team = "orders" }`)},
		resource.TestStep{
			PreConfig: func() { c.Inject(gcfFailure(gcfPatch, "3", "Build failed: no such module", 1)) },
			Config:    changed, ExpectError: says("no such module"),
		},
		resource.TestStep{
			PreConfig: func() { c.Inject(gcfFailure(gcfPatch, "13", gcfNoCode, 1)) },
			Config:    changed,
			Check: resource.ComposeTestCheckFunc(gcfRuns(c, "two"), c.CheckCalls(gcfAPI, gcfPatch, 3), c.CheckCalls(gcfAPI, gcfDelete, 0),
				resource.TestCheckNoResourceAttr(gcfAddress, "effective_labels.team")),
		},
	)
}

func TestGoogleFunctionDeploysAFileMadeDuringTheApply(t *testing.T) {
	c := acctest.New(t)
	path := c.File("built.zip", "")
	c.Must(os.Remove(path))
	config := func(code string) string {
		return gcfConfig(fmt.Sprintf("source = %q\ndepends_on = [terraform_data.build]\nsource_md5hash = terraform_data.build.id", path), "") + fmt.Sprintf(`
resource "terraform_data" "build" {
  triggers_replace = %[1]q
  provisioner "local-exec" {
    command = "printf %[1]s > '%[2]s'"
  }
}`, code, path)
	}
	dir := c.Dir(config("one"))
	for _, code := range []string{"one", "two"} {
		c.Rewrite(dir, config(code))
		c.Apply(dir)
		c.Must(gcfRuns(c, code)(nil))
		c.Must(dir.CheckEmptyPlan(t.Context()))
	}
	c.Destroy(dir)
}

func TestGoogleFunctionRefusesCodeThatChangedSinceThePlan(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(gcfConfig(fmt.Sprintf("source = %q", c.File("code.zip", "one")), ""))
	c.Apply(dir)
	c.File("code.zip", "two")
	plan := c.Plan(dir)
	c.File("code.zip", "three")
	_, err := plan.Apply(t.Context())
	expectFailure(t, err, "changed after the plan was made")
	c.Must(gcfRuns(c, "one")(nil))
	c.Apply(dir)
	c.Must(gcfRuns(c, "three")(nil))
	c.Destroy(dir)
}

func TestGoogleFunctionChangesItsSourceAndSettings(t *testing.T) {
	c := acctest.New(t)
	const repository = "https://source.developers.google.com/projects/p/repos/code/moveable-aliases/main"
	fromArchive := gcfConfig(`content = "one"`, "")
	fromRepository := regexp.MustCompile(`source_archive_\w+ = .*`).ReplaceAllString(gcfConfig(`content = "one"`, fmt.Sprintf(`
  https_trigger_security_level = "SECURE_ALWAYS"
  build_service_account        = "projects/${var.google_project}/serviceAccounts/%s"
  vpc_connector                = "main"
  on_deploy_update_policy {}
  source_repository { url = %q }`, c.Tenant().Google().Email, repository)), "")
	c.Run(
		resource.TestStep{Config: fromArchive},
		resource.TestStep{Config: fromRepository, Check: resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttr(gcfAddress, "source_repository.0.deployed_url", repository),
			resource.TestCheckResourceAttr(gcfAddress, "automatic_update_policy.#", "0"),
		)},
		resource.TestStep{Config: fromArchive, Check: resource.ComposeTestCheckFunc(gcfRuns(c, "one"), c.CheckCalls(gcfAPI, gcfCreate, 1),
			resource.TestCheckResourceAttr(gcfAddress, "automatic_update_policy.#", "1"))},
		resource.TestStep{ResourceName: gcfAddress, ImportState: true, ImportStateKind: resource.ImportBlockWithID, GenerateConfig: true},
	)
}

func TestGoogleFunctionOutlastsExpiredTokens(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Deployment: 500 * time.Millisecond})
	dir := c.Dir(gcfConfig(`content = "one"`, ""))
	dir.Unsetenv("GOOGLE_OAUTH_ACCESS_TOKEN")
	upload := c.Inject(sim.Fault{Service: gcsAPI, Call: "Objects.Insert", Kind: sim.Refuse, Status: 503, RetryAfter: time.Second, Times: 1})
	var expiring sync.WaitGroup
	expiring.Go(func() {
		for _, due := range []func() bool{func() bool { return upload.Fired() > 0 }, func() bool { return c.Calls(gcfAPI, gcfCreate) > 0 }} {
			for !due() && t.Context().Err() == nil {
				time.Sleep(5 * time.Millisecond)
			}
			c.Tenant().ExpireGoogleTokens()
		}
	})
	c.Apply(dir)
	expiring.Wait()
	c.Must(gcfRuns(c, "one")(nil))
	if !slices.ContainsFunc(c.Tenant().Calls(), func(call sim.Call) bool { return call.Status == 401 }) {
		t.Error("no call met an expired token")
	}
	c.Destroy(dir)
}

func TestGoogleFunctionFollowsAChangedFirestorePath(t *testing.T) {
	c := acctest.New(t)
	watching := func(path string, patches int) resource.TestStep {
		config := gcfConfig(`content = "one"`, fmt.Sprintf(`
			event_trigger {
			  event_type = "providers/cloud.firestore/eventTypes/document.write"
			  resource   = %q
			}`, path))
		return resource.TestStep{Config: strings.Replace(config, "trigger_http", "# trigger_http", 1), Check: c.CheckCalls(gcfAPI, gcfPatch, patches)}
	}
	c.Run(
		watching("teams/{team}/users/{user}", 0),
		watching("users/{user}", 1),
		watching("projects/"+c.GoogleProject+"/databases/(default)/documents/users/{user}", 1),
	)
}

package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"google.golang.org/api/cloudresourcemanager/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	resourceManagerAPI = "cloudresourcemanager/v1"
	serviceUsageAPI    = "serviceusage/v1"
)

func googleProjectConfig(more string) string {
	return fmt.Sprintf(`
resource "google_project" "this" {
  project_id      = var.name
  name            = "Under test"
  deletion_policy = "DELETE"
  %s
}
`, more)
}

func TestGoogleProjectMovesAndLosesItsDefaultNetwork(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "compute/v1", Call: "Firewalls.Delete", Kind: sim.Lost, Skip: 1, Times: 1})
	c.Tenant().SetTiming(sim.Timing{Propagation: 2 * time.Second}) // Compute Engine is enabled within it
	folder := c.Tenant().Google().Folder
	c.Run(
		resource.TestStep{
			Config: googleProjectConfig("org_id = var.org_id\nbilling_account = var.billing_account\nauto_create_network = false"),
			Check:  resource.ComposeTestCheckFunc(c.CheckCalls("compute/v1", "Firewalls.Delete", 4), c.CheckCalls("compute/v1", "Networks.Delete", 1)),
		},
		resource.TestStep{
			Config: googleProjectConfig(fmt.Sprintf(`folder_id = "folders/%s"`, folder)) + `
data "google_project" "this" {
  project_id = google_project.this.number
  depends_on = [google_project.this]
}`,
			Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr("data.google_project.this", "folder_id", folder),
				resource.TestCheckResourceAttr("data.google_project.this", "billing_account", ""),
				resource.TestCheckResourceAttr("data.google_project.this", "labels.goog-terraform-provisioned", "true"),
			),
		},
	)
}

func TestGoogleProjectUpdateKeepsWhatItDoesNotChange(t *testing.T) {
	c := acctest.New(t)
	account := c.Tenant().Google()
	dir := c.Dir(googleProjectConfig("org_id = var.org_id"))
	c.Apply(dir)
	c.Rewrite(dir, googleProjectConfig(`labels = { team = "orders" }`))
	plan := c.Plan(dir)
	projects := projectsOutsider(t, c)
	moved := &cloudresourcemanager.Project{ProjectId: c.Name, Name: "Renamed", Parent: &cloudresourcemanager.ResourceId{Type: "folder", Id: account.Folder}}
	_, err := projects.Update(c.Name, moved).Do()
	c.Must(err)
	_, err = plan.Apply(t.Context())
	c.Must(err)
	project, err := projects.Get(c.Name).Do()
	c.Must(err)
	if project.Name != moved.Name || project.Parent.Id != account.Folder || project.Labels["team"] != "orders" {
		t.Errorf("the project is %+v in %+v", project, project.Parent)
	}
	c.Apply(dir)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestGoogleProjectSurvivesUnclearCreates(t *testing.T) {
	t.Parallel()
	for _, kind := range []sim.Kind{sim.Lost, sim.Drop} {
		t.Run(string(kind), func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(sim.Fault{Service: resourceManagerAPI, Call: "Projects.Create", Kind: kind, Times: 1})
			c.Inject(sim.Fault{Service: resourceManagerAPI, Call: "Projects.Get", Kind: sim.Missing, Times: 1})
			c.Run(resource.TestStep{Config: googleProjectConfig(""), Check: c.CheckObjects("cloudresourcemanager/project", 1)})
		})
	}
}

func TestGoogleProjectOfAStrangerIsReportedAsTaken(t *testing.T) {
	c := acctest.New(t)
	c.Keep("cloudresourcemanager/project")
	_, err := projectsOutsider(t, c).Create(&cloudresourcemanager.Project{ProjectId: c.Name, Name: "Under test"}).Do()
	c.Must(err)
	c.Inject(sim.Fault{Service: resourceManagerAPI, Call: "Projects.Get", Kind: sim.Refuse, Status: 403, Message: "The caller does not have permission"})
	c.Inject(sim.Fault{Service: resourceManagerAPI, Call: "Projects.Create", Kind: sim.Refuse, Status: 503, Times: 1})
	c.Run(resource.TestStep{Config: googleProjectConfig(""), ExpectError: says("already exists.*nothing proves")})
}

func TestGoogleProjectSaysThatADeletedOneKeepsItsID(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: googleProjectConfig("")},
		resource.TestStep{Config: googleProjectConfig(""), Destroy: true},
		resource.TestStep{Config: googleProjectConfig(""), ExpectError: says("deleted project keeps its id.*took nothing over")},
	)
}

func TestGoogleProjectIsProtectedByDefault(t *testing.T) {
	c := acctest.New(t)
	protected := strings.Replace(googleProjectConfig(""), `deletion_policy = "DELETE"`, "", 1)
	c.Run(
		resource.TestStep{Config: protected},
		resource.TestStep{Config: protected, Destroy: true, ExpectError: says("deletion_policy is PREVENT")},
		resource.TestStep{Config: googleProjectConfig(""), Check: c.CheckCalls(resourceManagerAPI, "Projects.Update", 0)},
	)
}

func TestGoogleProjectIsNotMadeForAWrongBillingAccount(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: googleProjectConfig(`billing_account = "000000-000000-000000"`), ExpectError: says("billing_account does not exist")})
	if made := c.Calls(resourceManagerAPI, "Projects.Create"); made != 0 {
		t.Errorf("%d projects were made", made)
	}
}

func TestGoogleProjectWithoutBillingFailsAtOnce(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config:      googleProjectConfig("") + gcsBucketConfig("project = google_project.this.project_id"),
		ExpectError: says(`Attempts: 1\n.*no open billing account`),
	})
}

func TestGoogleDisabledAPIFailsQuickly(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config:      googleProjectConfig("") + gcfConfig(`content = "one"`, "project = google_project.this.project_id"),
		ExpectError: says("cloudfunctions.googleapis.com has not been used.*nothing is enabling it"),
	})
}

func TestGoogleServicesShareOneList(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(`
resource "google_project_service" "this" {
  for_each           = toset(["cloudscheduler", "cloudtasks", "dns", "firestore", "spanner", "workflows"])
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = true
}

resource "google_project_service" "on_already" {
  project = "projects/${var.google_project}"
  service = "pubsub.googleapis.com"
}`)
	c.Apply(dir)
	before := len(c.Tenant().Calls())
	c.Must(dir.CheckEmptyPlan(t.Context()))
	if calls := c.Tenant().Calls()[before:]; len(calls) != 1 {
		t.Errorf("a refresh made %d calls: %v", len(calls), calls)
	}
	c.Destroy(dir)
	c.Must(c.CheckCalls(serviceUsageAPI, "Services.Disable", 6)(nil))
}

func TestGoogleServiceGoesWithItsProject(t *testing.T) {
	c := acctest.New(t)
	service := `
resource "google_project_service" "this" {
  project = var.name
  service = "dns.googleapis.com"
  %s
}`
	c.Run(
		resource.TestStep{Config: googleProjectConfig(`tags = { "tagKeys/1" = "tagValues/2" }`) + fmt.Sprintf(service, "depends_on = [google_project.this]")},
		resource.TestStep{Config: fmt.Sprintf(service, ""), ExpectNonEmptyPlan: true},
	)
}

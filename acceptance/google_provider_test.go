package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func googleBlock(settings string) string { return "provider \"google\" {\n" + settings + "\n}\n" }

func TestGoogleLabels(t *testing.T) {
	c := acctest.New(t)
	step := func(settings, own string, want map[string]string) resource.TestStep {
		checks := []resource.TestCheckFunc{resource.TestCheckResourceAttr(gcsBucket, "effective_labels.%", fmt.Sprint(len(want)))}
		for key, value := range want {
			checks = append(checks, resource.TestCheckResourceAttr(gcsBucket, "effective_labels."+key, value))
		}
		return resource.TestStep{Config: googleBlock(settings) + gcsBucketConfig(own), Check: resource.ComposeTestCheckFunc(checks...)}
	}
	const (
		defaults     = `default_labels = { team = "all", stage = "test" }`
		unattributed = "add_terraform_attribution_label = false"
		attribution  = "goog-terraform-provisioned"
	)
	foreign := step(defaults, "", map[string]string{"team": "all", "stage": "test", "audit": "yes"})
	foreign.PreConfig = func() {
		_, err := gcsOutsider(t, c).Buckets.Patch(c.Name, &storage.Bucket{Labels: map[string]string{"audit": "yes", "stage": "edited"}}).Do()
		c.Must(err)
	}
	c.Run(
		step(unattributed, "", nil),
		step(defaults, `labels = { team = "orders" }`, map[string]string{"team": "orders", "stage": "test"}),
		step("", "", nil),
		foreign,
		step(`terraform_attribution_label_addition_strategy = "PROACTIVE"`, "", map[string]string{attribution: "true", "audit": "yes"}),
		step(unattributed, "", map[string]string{"audit": "yes"}),
	)
}

func TestGoogleProviderDeletionPolicy(t *testing.T) {
	c := acctest.New(t)
	c.Keep("storage/bucket")
	prevented := googleBlock(`deletion_policy = "PREVENT"`)
	c.Run(
		resource.TestStep{Config: prevented + gcsBucketConfig("")},
		resource.TestStep{Config: prevented + gcsBucketConfig(""), Destroy: true, ExpectError: says("deletion_policy is PREVENT")},
		resource.TestStep{Config: prevented + gcsBucketConfig(`deletion_policy = "ABANDON"`), Check: c.CheckCalls(gcsAPI, "Buckets.Patch", 0)},
	)
	c.Must(c.CheckObjects("storage/bucket", 1)(nil))
}

func TestGoogleProviderThatPointsElsewhereStops(t *testing.T) {
	c := acctest.New(t)
	config := gcfConfig(`content = "one"`, "")
	c.Run(
		resource.TestStep{Config: config},
		resource.TestStep{
			Config:      googleBlock(fmt.Sprintf("project = %q", c.Tenant().Google().OtherProject)) + config,
			ExpectError: says(`is in project "` + c.GoogleProject + `", but the provider block points at`),
		},
		resource.TestStep{Config: googleBlock(`region = "europe-west1"`) + config, ExpectError: says(`is in region "us-central1"`)},
		resource.TestStep{Config: config, PlanOnly: true},
	)
}

func TestGoogleSettingsUnknownAtPlanTime(t *testing.T) {
	c := acctest.New(t)
	account := c.Tenant().Google()
	dir := c.Dir(fmt.Sprintf(`
resource "terraform_data" "later" {
  input = { project = %q, token = %q, team = "orders" }
}
`, account.OtherProject, account.AccessToken) + googleBlock(`
  project        = terraform_data.later.output.project
  access_token   = terraform_data.later.output.token
  default_labels = { team = terraform_data.later.output.team }`) + gcsBucketConfig(""))
	dir.Unsetenv("GOOGLE_OAUTH_ACCESS_TOKEN")
	dir.Unsetenv("GOOGLE_APPLICATION_CREDENTIALS")
	c.Apply(dir)
	resources, err := dir.Resources()
	c.Must(err)
	if bucket := resources[gcsBucket].Attributes; bucket["project"] != account.OtherProject || !strings.Contains(fmt.Sprint(bucket["effective_labels"]), "team:orders") {
		t.Errorf("the bucket lacks the provider's settings: %v", bucket)
	}
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestGoogleOfficialBlockPastesIn(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: gcsAPI, Call: "Buckets.Get", Kind: sim.Delay, Delay: 2 * time.Second, Times: 1})
	c.Run(resource.TestStep{Config: googleBlock(`
  zone                      = "us-central1-a"
  user_project_override     = true
  billing_project           = var.google_project
  request_reason            = "a test"
  request_timeout           = "1s"
  poll_interval             = "1s"
  big_query_custom_endpoint = "https://bigquery.example.com/bigquery/v2/"
  batching {
    enable_batching = false
  }`) + gcsBucketConfig(""), Check: c.CheckCalls(gcsAPI, "Buckets.Insert", 1)})
}

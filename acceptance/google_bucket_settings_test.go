package acceptance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/raw"
)

// bucketStep applies a bucket with these settings, and compares a part of what the cloud then holds with JSON.
func bucketStep[T interface{ MarshalJSON() ([]byte, error) }](t *testing.T, c *acctest.Case, settings string, part func(*storage.Bucket) T, want string) resource.TestStep {
	return resource.TestStep{Config: bucketWith(settings), Check: func(*terraform.State) error {
		bucket, err := gcsOutsider(t, c).Buckets.Get(c.Name).Do()
		c.Must(err)
		got, err := part(bucket).MarshalJSON()
		if err == nil && string(got) != want {
			return fmt.Errorf("the cloud has %s, want %s", got, want)
		}
		return err
	}}
}

func bucketWith(settings string) string {
	return "resource \"google_storage_bucket\" \"this\" {\nname = var.name\nlocation = \"US\"\n" + settings + "\n}"
}

func bucketPlans(settings string, action plancheck.ResourceActionType, checks ...resource.TestCheckFunc) resource.TestStep {
	return resource.TestStep{
		Config: bucketWith(settings), Check: resource.ComposeTestCheckFunc(checks...),
		ConfigPlanChecks: plans(gcsBucket, action),
	}
}

func TestGoogleBucketSendsAWrittenZeroUnlessToldNotTo(t *testing.T) {
	c := acctest.New(t)
	step := func(condition, want string) resource.TestStep {
		rule := "lifecycle_rule {\naction {\ntype = \"Delete\"\n}\ncondition {\n" + condition + "\n}\n}"
		return resource.TestStep{Config: bucketWith(rule), Check: func(*terraform.State) error {
			// The SDK's own type would drop the zeros again.
			rules := raw.Items[raw.Object](c.Objects("storage/bucket")[0].Data, "lifecycle", "rule")
			got, err := json.Marshal(rules[0]["condition"])
			if err == nil && string(got) != want {
				return fmt.Errorf("the cloud has %s, want %s", got, want)
			}
			return err
		}}
	}
	c.Run(
		step("days_since_noncurrent_time = 7\ndays_since_custom_time = 7\nnum_newer_versions = 7", `{"daysSinceCustomTime":7,"daysSinceNoncurrentTime":7,"numNewerVersions":7}`),
		step("days_since_noncurrent_time = 0\ndays_since_custom_time = 0\nnum_newer_versions = 0", `{"daysSinceCustomTime":0,"daysSinceNoncurrentTime":0,"numNewerVersions":0}`),
		step("age = 0\nnum_newer_versions = 3", `{"age":0,"numNewerVersions":3}`),
		step("age = 0\nsend_age_if_zero = false\nnum_newer_versions = 2", `{"numNewerVersions":2}`),
		step("age = 0\nsend_age_if_zero = true\nwith_state = \"ARCHIVED\"", `{"age":0,"isLive":false}`),
		step("age = 1\nwith_state = \"\"", `{"age":1}`),
	)
}

// A generated configuration writes 0 for each condition that is absent.
func TestGoogleBucketGainsNoConditionFromAGeneratedConfiguration(t *testing.T) {
	c := acctest.New(t)
	rule := &storage.BucketLifecycleRule{Action: &storage.BucketLifecycleRuleAction{Type: "Delete"}, Condition: &storage.BucketLifecycleRuleCondition{Age: new(int64(30))}}
	_, err := gcsOutsider(t, c).Buckets.Insert(c.GoogleProject, &storage.Bucket{Name: c.Name, Lifecycle: &storage.BucketLifecycle{Rule: []*storage.BucketLifecycleRule{rule}}}).Do()
	c.Must(err)
	dir := c.Dir(fmt.Sprintf("import {\nprovider = steady\nto = %s\nid = %q\n}", gcsBucket, c.Name))
	c.Plan(dir, "-generate-config-out=generated.tf")
	generated, err := os.ReadFile(filepath.Join(dir.Path, "generated.tf"))
	c.Must(err)
	c.Must(dir.WriteFile("generated.tf", regexp.MustCompile(`(?m)= 30$`).ReplaceAll(generated, []byte("= 31"))))
	c.Apply(dir)
	if got := fmt.Sprint(c.Objects("storage/bucket")[0].Data["lifecycle"]); !strings.Contains(got, "condition:map[age:31]") {
		t.Errorf("the cloud has %s, from\n%s", got, generated)
	}
	c.Destroy(dir)
}

func TestGoogleBucketLosesARemovedWebsiteOrPage(t *testing.T) {
	c := acctest.New(t)
	step := func(settings, want string) resource.TestStep {
		return bucketStep(t, c, settings, func(b *storage.Bucket) *storage.BucketWebsite { return cmp.Or(b.Website, &storage.BucketWebsite{}) }, want)
	}
	both := step("website {\nmain_page_suffix = \"index.html\"\nnot_found_page = \"404.html\"\n}", `{"mainPageSuffix":"index.html","notFoundPage":"404.html"}`)
	c.Run(
		both,
		step(`website { main_page_suffix = "index.html" }`, `{"mainPageSuffix":"index.html"}`),
		both,
		step("website {\nmain_page_suffix = \"\"\nnot_found_page = \"404.html\"\n}", `{"notFoundPage":"404.html"}`),
		step("", `{}`),
	)
}

func TestGoogleBucketKeepsAnIPFilterFromElsewhere(t *testing.T) {
	c := acctest.New(t)
	mode := func(settings, want string) resource.TestStep {
		return resource.TestStep{Config: bucketWith(settings), Check: func(*terraform.State) error {
			got := cmp.Or(raw.As[string](c.Objects("storage/bucket")[0].Data, "ipFilter", "mode"), "Disabled")
			if got != want {
				return fmt.Errorf("the filter is %s, want %s", got, want)
			}
			return nil
		}}
	}
	theirs := mode(`labels = { team = "orders" }`, "Enabled")
	theirs.PreConfig = func() {
		_, err := gcsOutsider(t, c).Buckets.Patch(c.Name, &storage.Bucket{IpFilter: &storage.BucketIpFilter{Mode: "Enabled"}}).Do()
		c.Must(err)
	}
	c.Run(mode(`ip_filter { mode = "Enabled" }`, "Enabled"), mode("", "Disabled"), theirs)
}

func TestGoogleBucketLocksItsRetention(t *testing.T) {
	c := acctest.New(t)
	policy := func(locked bool) string {
		return fmt.Sprintf("retention_policy {\nretention_period = 10\nis_locked = %t\n}", locked)
	}
	locks := func(count int) resource.TestCheckFunc {
		return c.CheckCalls(gcsAPI, "Buckets.LockRetentionPolicy", count)
	}
	c.Run(
		bucketPlans(policy(true), plancheck.ResourceActionCreate, locks(1)),
		bucketPlans(policy(false), plancheck.ResourceActionReplace, locks(1)),
		bucketPlans("", plancheck.ResourceActionUpdate),
		bucketPlans(policy(true), plancheck.ResourceActionUpdate, locks(2)),
		bucketPlans("", plancheck.ResourceActionReplace),
	)
}

func TestGoogleBucketTakesOffAsAbsent(t *testing.T) {
	c := acctest.New(t)
	switches := func(autoclass, folders bool) string {
		return fmt.Sprintf("uniform_bucket_level_access = true\nautoclass {\nenabled = %t\n}\nhierarchical_namespace {\nenabled = %t\n}", autoclass, folders)
	}
	c.Run(
		bucketPlans("", plancheck.ResourceActionCreate),
		bucketPlans("autoclass {\nenabled = false\n}\nhierarchical_namespace {\nenabled = false\n}", plancheck.ResourceActionNoop),
		bucketPlans(switches(true, true), plancheck.ResourceActionReplace),
		bucketPlans(switches(false, true), plancheck.ResourceActionUpdate),
		bucketPlans(switches(false, false)+"\nip_filter {\nmode = \"Disabled\"\n}", plancheck.ResourceActionReplace),
		bucketPlans("uniform_bucket_level_access = true", plancheck.ResourceActionNoop),
	)
}

func TestGoogleBucketHasNoDiffFromWhatTheCloudRewrites(t *testing.T) {
	c := acctest.New(t)
	settings := func(regions string) string {
		return `
  rpo                     = "ASYNC_TURBO"
  enable_object_retention = true

  custom_placement_config {
    data_locations = ` + regions + `
  }
  cors {}
  cors {
    origin = ["*"]
  }`
	}
	c.Run(
		bucketPlans(settings(`["us-east1", "us-central1"]`), plancheck.ResourceActionCreate),
		bucketPlans(settings(`["US-EAST1", "US-CENTRAL1"]`), plancheck.ResourceActionNoop),
	)
}

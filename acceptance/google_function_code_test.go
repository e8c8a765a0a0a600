package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"google.golang.org/api/cloudfunctions/v1"
	cloudfunctions2 "google.golang.org/api/cloudfunctions/v2"

	"terraform.local/steady/internal/acctest"
)

// functionOfOutsideZip deploys code.zip, which no resource owns. It returns a way to apply other settings, and the id.
func functionOfOutsideZip(t *testing.T, c *acctest.Case, generation int) (apply func(label, runtime string), id string) {
	bucket := gcsBucketConfig("force_destroy = true")
	dir := c.Dir(bucket)
	c.Apply(dir)
	gcsUpload(t, c, "code.zip", "ours")
	function := map[int]string{1: `
resource "google_cloudfunctions_function" "this" {
  name                  = var.name
  labels                = { step = %q }
  runtime               = %q
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.this.name
  source_archive_object = "code.zip"
}`, 2: `
resource "google_cloudfunctions2_function" "this" {
  name     = var.name
  location = var.google_region
  labels   = { step = %q }
  build_config {
    runtime = %q
    source {
      storage_source {
        bucket = google_storage_bucket.this.name
        object = "code.zip"
      }
    }
  }
}`}[generation]
	apply = func(label, runtime string) {
		t.Helper()
		c.Rewrite(dir, bucket+fmt.Sprintf(function, label, runtime))
		c.Apply(dir)
		c.Must(dir.CheckEmptyPlan(t.Context()))
	}
	apply("one", "python312")
	return apply, fmt.Sprintf("projects/%s/locations/%s/functions/%s", c.GoogleProject, c.GoogleRegion, c.Name)
}

func functionsOutsider(t *testing.T, c *acctest.Case) (*cloudfunctions.ProjectsLocationsFunctionsService, *cloudfunctions2.ProjectsLocationsFunctionsService) {
	options := googleOutsider(t, c, strings.TrimSuffix(c.Tenant().Getenv("GOOGLE_CLOUD_FUNCTIONS_CUSTOM_ENDPOINT"), "v1/"))
	first, err := cloudfunctions.NewService(t.Context(), options...)
	c.Must(err)
	second, err := cloudfunctions2.NewService(t.Context(), options...)
	c.Must(err)
	return first.Projects.Locations.Functions, second.Projects.Locations.Functions
}

func TestGoogleFunctionSettingsChangeAfterTheZipIsDeleted(t *testing.T) {
	t.Parallel()
	for generation, runs := range map[int]func(*acctest.Case, string) resource.TestCheckFunc{1: gcfRuns, 2: gen2Runs} {
		t.Run(fmt.Sprint(generation), func(t *testing.T) {
			c := acctest.New(t)
			apply, _ := functionOfOutsideZip(t, c, generation)
			c.Must(gcsOutsider(t, c).Objects.Delete(c.Name, "code.zip").Do())
			apply("two", "python312")
			apply("two", "python313")
			c.Must(runs(c, "ours")(nil))
		})
	}
}

func TestGoogleFunctionKeepsCodeThatGcloudUploaded(t *testing.T) {
	const upload = "https://storage.googleapis.com/uploads/theirs.zip"
	c := acctest.New(t)
	apply, id := functionOfOutsideZip(t, c, 1)
	functions, _ := functionsOutsider(t, c)
	_, err := functions.Patch(id, &cloudfunctions.CloudFunction{SourceUploadUrl: upload}).UpdateMask("sourceUploadUrl").Do()
	c.Must(err)
	apply("one", "python312")
	apply("two", "python313")
	c.Must(c.CheckStored(gcfKind, "sourceUploadUrl", upload)(nil))
}

func TestGoogleFunction2KeepsAPipelinesCode(t *testing.T) {
	c := acctest.New(t)
	apply, id := functionOfOutsideZip(t, c, 2)
	gcsUpload(t, c, "pipeline.zip", "theirs")
	_, functions := functionsOutsider(t, c)
	source := &cloudfunctions2.Source{StorageSource: &cloudfunctions2.StorageSource{Bucket: c.Name, Object: "pipeline.zip"}}
	_, err := functions.Patch(id, &cloudfunctions2.Function{BuildConfig: &cloudfunctions2.BuildConfig{Source: source}}).UpdateMask("buildConfig.source").Do()
	c.Must(err)
	for _, settings := range [][2]string{{"one", "python312"}, {"two", "python312"}, {"two", "python313"}} {
		apply(settings[0], settings[1])
		c.Must(gen2Runs(c, "theirs")(nil))
	}
	gcsUpload(t, c, "code.zip", "a rebuilt placeholder")
	apply("three", "python313")
	c.Must(gen2Runs(c, "theirs")(nil))
}

func TestGoogleFunctionKeepsAPipelinesBuildVariables(t *testing.T) {
	c := acctest.New(t)
	apply, id := functionOfOutsideZip(t, c, 1)
	functions, _ := functionsOutsider(t, c)
	theirs := &cloudfunctions.CloudFunction{BuildEnvironmentVariables: map[string]string{"COMMIT": "1"}}
	_, err := functions.Patch(id, theirs).UpdateMask("buildEnvironmentVariables").Do()
	c.Must(err)
	for _, label := range []string{"two", "three"} {
		apply(label, "python312")
	}
	c.Must(c.CheckStored(gcfKind, "buildEnvironmentVariables", "map[COMMIT:1]")(nil))
}

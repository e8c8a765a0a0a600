package acceptance

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func pubsubConfig(topic, subscription string) string {
	return `
resource "google_pubsub_topic" "this" {
  name = var.name
  ` + topic + `
}

resource "google_pubsub_subscription" "this" {
  name  = var.name
  topic = google_pubsub_topic.this.name
  ` + subscription + "\n}"
}

func pubsubIngests(source string) string {
	return "ingestion_data_source_settings {\n" + source + "\n}"
}

func TestGooglePubSubAdoptsAfterLostReplies(t *testing.T) {
	c := acctest.New(t)
	for _, call := range []string{"Projects.Topics.Create", "Projects.Subscriptions.Create"} {
		c.Inject(sim.Fault{Service: "pubsub/v1", Call: call, Kind: sim.Lost, Status: 503, Times: 1})
	}
	c.Run(resource.TestStep{
		Config: pubsubConfig(`tags = { "tagKeys/1" = "tagValues/2" }`, "retry_policy {}"),
		Check:  resource.ComposeTestCheckFunc(c.CheckCalls("pubsub/v1", "Projects.Topics.Create", 1), c.CheckCalls("pubsub/v1", "Projects.Subscriptions.Create", 1)),
	})
}

// Each step ends with an empty plan, so each setting was stored and read back.
func TestGooglePubSubMovesBetweenSourcesAndDeliveries(t *testing.T) {
	c := acctest.New(t)
	const account = "gcp_service_account = \"a@example.com\"\n"
	step := func(source, delivery string) resource.TestStep {
		return resource.TestStep{Config: pubsubConfig(pubsubIngests(source), delivery)}
	}
	c.Run(
		step("cloud_storage {\nbucket = \"in\"\navro_format {}\n}", "bigquery_config {\ntable = \"p.d.t\"\nuse_table_schema = true\ndrop_unknown_fields = true\n}"),
		step("cloud_storage {\nbucket = \"in\"\ntext_format {}\n}", "cloud_storage_config {\nbucket = \"out\"\ntext_config {}\n}"),
		step("aws_msk {\n"+account+"cluster_arn = \"c\"\ntopic = \"t\"\naws_role_arn = \"r\"\n}", "cloud_storage_config {\nbucket = \"out\"\navro_config {}\n}"),
		step("azure_event_hubs {\n"+account+"event_hub = \"h\"\n}", "push_config {\npush_endpoint = \"https://example.com\"\nattributes = { x-goog-version = \"v1\" }\nno_wrapper {\nwrite_metadata = false\n}\n}"),
		step("confluent_cloud {\n"+account+"bootstrap_server = \"s:1\"\ntopic = \"t\"\nidentity_pool_id = \"p\"\n}", "enable_exactly_once_delivery = true"),
	)
}

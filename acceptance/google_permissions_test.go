package acceptance

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func googleDenial(service, call string) sim.Fault {
	return sim.Fault{Service: service, Call: call, Kind: sim.Refuse, Status: 403, Code: "IAM_PERMISSION_DENIED", Message: "Permission denied."}
}

func TestGoogleServiceThatIsOnIsNeitherEnabledNorDisabled(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().Inject(sim.Fault{Service: serviceUsageAPI, Call: "Services.Enable", Kind: sim.Operation, Code: "13", Message: "An internal error has occurred"})
	c.Run(resource.TestStep{
		Config: googleBlock("retry {\nmessage = \"internal error\"\naction = \"recreate\"\nwithin = \"3s\"\n}") +
			`resource "google_project_service" "this" { service = "secretmanager.googleapis.com" }`,
		Check: resource.ComposeTestCheckFunc(c.CheckCalls(serviceUsageAPI, "Services.Enable", 0), c.CheckCalls(serviceUsageAPI, "Services.Disable", 0)),
	})
}

func TestGoogleServiceIsEnabledAgainAfterAStaleList(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir("resource \"google_project_service\" \"this\" {\nservice = \"dns.googleapis.com\"\ndisable_on_destroy = true\n}")
	c.Apply(dir)
	plan := c.Plan(dir, "-replace=google_project_service.this")
	c.Inject(sim.Fault{Service: serviceUsageAPI, Call: "Services.List", Kind: sim.Stale, Times: 1})
	_, err := plan.Apply(t.Context())
	c.Must(err)
	c.Must(c.CheckCalls(serviceUsageAPI, "Services.Enable", 2)(nil))
	c.Destroy(dir)
}

func TestGoogleFailsAtOnceWhenItMayNotAskWhatIsOn(t *testing.T) {
	t.Parallel()
	for code, question := range map[string]sim.Fault{
		"SERVICE_DISABLED": googleDenial(serviceUsageAPI, "Services.Get"),
		"BILLING_DISABLED": googleDenial("cloudbilling/v1", "Projects.GetBillingInfo"),
	} {
		t.Run(code, func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(question)
			c.Inject(sim.Fault{Service: "pubsub/v1", Call: "Projects.Topics.Create", Kind: sim.Refuse, Status: 403, Code: code, Message: "It is off."})
			c.Run(resource.TestStep{Config: `resource "google_pubsub_topic" "this" { name = var.name }`, ExpectError: says(`It is off.*Attempts: 1\n`)})
		})
	}
}

func TestGoogleEmptyBucketIsDestroyedWithoutTheRightToList(t *testing.T) {
	c := acctest.New(t)
	c.Inject(googleDenial(gcsAPI, "Objects.List"))
	c.Run(resource.TestStep{Config: gcsBucketConfig("force_destroy = true")})
}

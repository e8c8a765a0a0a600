package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	runAPI    = "run/v2"
	runCreate = "Projects.Locations.Services.Create"
	runKind   = "run/service"
	runAddr   = "google_cloud_run_v2_service.this"
)

func runConfig(service, template string) string {
	return `
resource "google_cloud_run_v2_service" "this" {
  name     = var.name
  location = var.google_region
  ` + service + `
  template {
    ` + template + `
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
    }
  }
}
`
}

func TestGoogleRunServiceThatFailsToStartStaysInState(t *testing.T) {
	const reason = "The user-provided container failed to start"
	for name, lost := range map[string]bool{"operation": false, "lost reply": true} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(sim.Fault{Service: runAPI, Call: runCreate, Kind: sim.Operation, Code: "9", Message: reason, Times: 1})
			if lost {
				c.Inject(sim.Fault{Service: runAPI, Call: runCreate, Kind: sim.Lost, Times: 1})
			}
			dir := c.Dir(runConfig("deletion_protection = false", ""))
			_, err := dir.Apply(t.Context())
			expectFailure(t, err, reason)
			c.Must(c.CheckObjects(runKind, 1)(nil))

			c.Apply(dir) // without the failed one in state, this would find the name taken
			c.Must(c.CheckCalls(runAPI, runCreate, 2)(nil))
			c.Must(dir.CheckEmptyPlan(t.Context()))
			c.Destroy(dir)
		})
	}
}

// The service is protected, as it is by default. That must not keep a create from clearing its own failed attempt.
func TestGoogleRunServiceOutlastsNewGrants(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: runAPI, Call: runCreate, Kind: sim.Refuse, Status: 403, Times: 1,
		Message: "Permission 'iam.serviceaccounts.actAs' denied on service account (or it may not exist)."})
	c.Inject(sim.Fault{Service: runAPI, Call: runCreate, Kind: sim.Operation, Code: "9", Times: 1,
		Message: "spec.template.spec.containers[0].env[0].value_from.secret_key_ref.name: Permission denied on secret"})
	config := func(service string) string {
		return runConfig(service, "service_account = google_service_account.this.email") + `
resource "google_service_account" "this" {
  account_id = var.name
}`
	}
	dir := c.Dir(config(""))
	if warnings := fmt.Sprint(c.Apply(dir).Warnings()); !strings.Contains(warnings, "created again") {
		t.Errorf("no warning says that the service was created again: %s", warnings)
	}
	c.Must(c.CheckCalls(runAPI, runCreate, 3)(nil))

	_, err := dir.Destroy(t.Context(), "-target="+runAddr)
	expectFailure(t, err, "deletion_protection")
	c.Rewrite(dir, config("deletion_protection = false"))
	c.Apply(dir)
	c.Must(c.CheckCalls(runAPI, "Projects.Locations.Services.Patch", 0)(nil))
	c.Destroy(dir)
}

// Modules write these zeros whatever the service uses, and the official provider leaves them out.
func TestGoogleRunServiceSendsNoZeroThatWouldBeAChoice(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(runConfig(`
  deletion_protection = false
  binary_authorization {
    use_default = false
    policy      = "projects/p/platforms/cloudRun/policies/strict"
  }
  scaling {
    min_instance_count    = 1
    manual_instance_count = 0
  }`, "gpu_zonal_redundancy_disabled = false"))
	for _, field := range []string{"useDefault", "manualInstanceCount", "gpuZonalRedundancyDisabled"} {
		c.Tenant().Inject(sim.Fault{Service: runAPI, Target: field, Kind: sim.Refuse, Status: 400, Message: field + " was sent"})
	}
	c.Inject(sim.Fault{Service: runAPI, Target: "minInstanceCount", Kind: sim.Drop, Times: 1}) // its firing shows that a target sees the body
	c.Apply(dir)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

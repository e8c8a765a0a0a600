package acceptance

import (
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestOlderSecretVersionIsNotTakenForANewOne(t *testing.T) {
	t.Parallel()
	for name, baseline := range map[string]sim.Fault{
		"lagging": {Service: "secretmanager/v1", Call: "Projects.Secrets.Versions.Get", Kind: sim.Missing},
		"denied":  googleDenial("secretmanager/v1", "Projects.Secrets.Versions.Get"),
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			older := googleSecret + secretVersion("older", `secret_data = "same"`)
			c.Run(resource.TestStep{Config: older}, resource.TestStep{
				PreConfig: func() {
					time.Sleep(3 * time.Second) // the cloud's clock is known to the second
					baseline.Target = "latest"
					c.Inject(baseline)
					c.Inject(sim.Fault{Service: "secretmanager/v1", Call: addSecretVersion, Kind: sim.Refuse, Status: 503, Times: 1})
				},
				Config: older + secretVersion("new", `secret_data = "same"`),
				Check:  resource.TestCheckResourceAttr("google_secret_manager_secret_version.new", "version", "2"),
			})
		})
	}
}

func TestGoogleSecretVersionNeedsNoRightToReadItsValueOrProject(t *testing.T) {
	c := acctest.New(t)
	c.Inject(googleDenial("secretmanager/v1", "Projects.Secrets.Versions.Access"))
	c.Inject(googleDenial(resourceManagerAPI, "Projects.Get"))
	c.Inject(sim.Fault{Service: "secretmanager/v1", Call: addSecretVersion, Kind: sim.Refuse, Status: 503, Times: 1})
	const address = "google_secret_manager_secret_version.this"
	config := googleSecret + secretVersion("this", `secret_data = "a"`)
	own := imported{c, t, c.Dir(config), address}
	own.apply(config)
	id := own.attribute("id")
	own.apply(googleSecret + "removed {\nfrom = " + address + "\nlifecycle {\ndestroy = false\n}\n}\n")
	c.Rewrite(own.dir, config)
	_, err := own.dir.Import(t.Context(), address, id)
	c.Must(err)
	own.apply(config)
	c.Must(c.CheckCalls("secretmanager/v1", addSecretVersion, 2)(nil))
	c.Must(c.CheckObjects(secretVersionKind, 1)(nil))
	c.Destroy(own.dir)
}

package acceptance

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestLostReplyToADelayedDestroyOfAVersion(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "secretmanager/v1", Call: "Projects.Secrets.Versions.Destroy", Kind: sim.Lost, Times: 1})
	delaying := strings.Replace(googleSecret, "replication", "version_destroy_ttl = \"86400s\"\nreplication", 1)
	c.Run(resource.TestStep{Config: delaying + secretVersion("this", `secret_data = "a"`)})
}

package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestIBMPolicyBlockWithAStarMeansAnyGroup(t *testing.T) {
	c := acctest.New(t)
	blocks := func(operator string) string {
		return fmt.Sprintf(`
			resource "ibm_iam_authorization_policy" "this" {
			  roles               = ["Writer", "Reader"]
			  target_service_name = "kms"
			  dynamic "subject_attributes" {
			    for_each = { serviceName = "cloud-object-storage", accountId = %q, resourceGroupId = "*" }
			    content {
			      name     = subject_attributes.key
			      value    = subject_attributes.value
			      operator = %s
			    }
			  }
			}`, c.Tenant().IBM().Main.ID, operator)
	}
	sendsExists := func(want bool) resource.TestCheckFunc {
		return func(*terraform.State) error {
			if subject := fmt.Sprint(c.Objects(ibmPolicyKind)[0].Data["subject"]); strings.Contains(subject, "stringExists") != want {
				return fmt.Errorf("the subject is %s", subject)
			}
			return nil
		}
	}
	c.Run(
		resource.TestStep{Config: blocks(`"stringEquals"`), Check: sendsExists(false)},
		resource.TestStep{Config: blocks("null"), Check: sendsExists(true)},
		resource.TestStep{Config: ibmKeyPolicy, PlanOnly: true},
	)
}

func TestIBMPolicyLooksAgainForANewRole(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "iampolicymanagementv1", Call: "ListRoles", Kind: sim.Missing, Times: 1})
	c.Run(resource.TestStep{Config: strings.Replace(ibmKeyPolicy, "Writer", "SecretsReader", 1)})
}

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

const ibmKeyPolicy = `
	resource "ibm_iam_authorization_policy" "this" {
	  source_service_name      = "cloud-object-storage"
	  source_resource_group_id = "*"
	  target_service_name      = "kms"
	  roles                    = ["Writer", "Reader"]
	}
`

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

func TestIBMPolicyIsAdoptedOnlyAfterALostReply(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "iampolicymanagementv1", Call: "CreateV2Policy", Kind: sim.Lost, Times: 1})
	dir := c.Dir(ibmKeyPolicy)
	c.Apply(dir)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Rewrite(dir, ibmKeyPolicy+strings.Replace(ibmKeyPolicy, `"this"`, `"twin"`, 1))
	result, _ := dir.Apply(t.Context())
	ibmOnlyError(t, result, "policy_conflict_error", fmt.Sprintf("import it with the id %q", c.Objects(ibmPolicyKind)[0].ID))
	c.Destroy(dir)
}

func TestIBMPolicyBlocksSayTheSameAsArguments(t *testing.T) {
	c := acctest.New(t)
	blocks := func(operator, more string) string {
		return fmt.Sprintf(`
			resource "ibm_iam_authorization_policy" "this" {
			  roles = ["Writer", "Reader"]
			  dynamic "subject_attributes" {
			    for_each = { serviceName = "cloud-object-storage", accountId = %[1]q }
			    content {
			      name     = subject_attributes.key
			      value    = subject_attributes.value
			      operator = %[2]s
			    }
			  }
			  subject_attributes {
			    name     = "resourceGroupId"
			    value    = "true"
			    operator = "stringExists"
			  }
			  dynamic "resource_attributes" {
			    for_each = { serviceName = "kms", accountId = %[1]q }
			    content {
			      name  = resource_attributes.key
			      value = resource_attributes.value
			    }
			  }
			  %[3]s
			}`, c.Tenant().IBM().Main.ID, operator, more)
	}
	c.Run(
		resource.TestStep{Config: blocks("null", `target_service_name = "other"`), ExpectError: ibmSays("target_service_name and resource_attributes disagree")},
		resource.TestStep{Config: strings.Replace(ibmKeyPolicy, "Writer", "Author", 1), ExpectError: ibmSays(`no role "Author"`, "Manager")},
		resource.TestStep{Config: blocks(`"stringEquals"`, "")},
		resource.TestStep{Config: blocks("null", ""), PlanOnly: true},
		resource.TestStep{Config: ibmKeyPolicy, PlanOnly: true},
		resource.TestStep{
			Config: strings.Replace(ibmKeyPolicy, `"kms"`, `"secrets-manager"`, 1),
			Check:  resource.TestCheckTypeSetElemNestedAttrs("ibm_iam_authorization_policy.this", "resource_attributes.*", map[string]string{"value": "secrets-manager"}),
		},
	)
}

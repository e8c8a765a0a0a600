package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
)

func TestGoogleFunctionHasNoDiffFromASecretsProjectNumber(t *testing.T) {
	c := acctest.New(t)
	account := c.Tenant().Google()
	step := func(project string, patches int) resource.TestStep {
		return resource.TestStep{Check: c.CheckCalls(gcfAPI, gcfPatch, patches), Config: gcfConfig(`content = "one"`, fmt.Sprintf(`
  secret_environment_variables {
    key        = "TOKEN"
    project_id = %[1]q
    secret     = "token"
    version    = "latest"
  }
  secret_volumes {
    mount_path = "/secrets"
    project_id = %[1]q
    secret     = "token"
  }`, project))}
	}
	c.Run(step(account.Project, 0), step(account.OtherProject, 1), step(account.ProjectNumber, 2))
}

func TestGoogleFunctionsTakeZeroInstancesForTheDefault(t *testing.T) {
	t.Parallel()
	t.Run("first generation", func(t *testing.T) {
		c := acctest.New(t)
		step := func(limit int, stored string) resource.TestStep {
			return resource.TestStep{Config: gcfConfig(`content = "one"`, fmt.Sprint("max_instances = ", limit)), Check: c.CheckStored(gcfKind, "maxInstances", stored)}
		}
		c.Run(step(0, "3000"), step(5, "5"), step(0, "3000"))
	})
	t.Run("second generation", func(t *testing.T) {
		c := acctest.New(t)
		step := func(limit, updates int) resource.TestStep {
			return gen2{object: "code.zip", code: "one", function: fmt.Sprintf("service_config { max_instance_count = %d }", limit)}.step(c, updates)
		}
		c.Run(step(0, 0), step(5, 1), step(0, 2))
	})
}

func TestGoogleFunction2LosesRemovedVariables(t *testing.T) {
	c := acctest.New(t)
	const variables = `environment_variables = { STAGE = "removed-later" }`
	c.Run(
		gen2{object: "code.zip", code: "one", build: variables, function: "service_config {\n" + variables + "\n}"}.step(c, 0),
		resource.TestStep{Config: gen2{object: "code.zip", code: "one"}.config(), Check: func(*terraform.State) error {
			if stored := fmt.Sprint(c.Objects("cloudfunctions2/function")[0].Data); strings.Contains(stored, "removed-later") {
				return fmt.Errorf("a variable is left in %s", stored)
			}
			return nil
		}},
	)
}

package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestIBMSignIn(t *testing.T) {
	c := acctest.New(t)
	customer := c.Tenant().IBM()
	config := ""
	for alias, arguments := range map[string]string{
		"refresh": fmt.Sprintf("iam_refresh_token = %q", customer.DNS.RefreshToken),
		"id":      fmt.Sprintf("iam_profile_id = %q", customer.DNS.ProfileID),
		"name":    fmt.Sprintf("iam_profile_name = %q\nibmcloud_account_id = %q", customer.DNS.ProfileName, customer.DNS.ID),
	} {
		config += fmt.Sprintf(`
			provider "ibm" {
			  alias = %[1]q
			  %[2]s
			}
			data "ibm_iam_account_settings" %[1]q { provider = ibm.%[1]s }
			output %[1]q { value = data.ibm_iam_account_settings.%[1]s.account_id }
		`, alias, arguments)
	}
	dir := c.Dir(config)
	c.Apply(dir)
	outputs, err := dir.Outputs()
	c.Must(err)
	for _, alias := range []string{"refresh", "id", "name"} {
		if outputs[alias] != customer.DNS.ID {
			t.Errorf("%s signed in to %v, want the second account", alias, outputs[alias])
		}
	}
}

func TestIBMBadCredentialsGiveOneError(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(ibmKeys(""))
	dir.Unsetenv("IC_API_KEY")
	result, _ := dir.Apply(t.Context())
	ibmOnlyError(t, result, "No IBM Cloud credentials", "IC_API_KEY", "Attempts: 1")

	dir.Setenv("IC_API_KEY", "mistyped-key")
	result, _ = dir.Apply(t.Context())
	ibmOnlyError(t, result, "refused the API key", "BXNIM0415E", "Attempts: 1")
}

func TestIBMExpiredTokenAndIAMOutageAreRiddenOut(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "iam", Call: "GetToken", Kind: sim.Refuse, Status: 503, Times: 2})
	c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: "CreateResourceInstance", Kind: sim.Refuse, Status: 401, Times: 1})
	c.Tenant().IBM().SetTokenLifetime(time.Second)
	c.Tenant().SetTiming(sim.Timing{Provision: 1500 * time.Millisecond})
	c.Run(resource.TestStep{Config: ibmKeys(""), Check: c.CheckObjects(ibmInstanceKind, 1)})
}

func TestIBMAnotherAccountStopsRefresh(t *testing.T) {
	c := acctest.New(t)
	customer := c.Tenant().IBM()
	dir := c.Dir(ibmKeys("") + ibmKeyPolicy + fmt.Sprintf(`
		resource "ibm_sm_secret_group" "this" {
		  instance_id = %q
		  name        = var.name
		}`, customer.SecretsManager.GUID))
	c.Apply(dir)

	dir.Setenv("IC_API_KEY", customer.DNS.APIKey)
	result, _ := dir.Apply(t.Context())
	named := 0
	for _, problem := range result.Errors() {
		if ibmSays("belongs to account", customer.Main.ID, customer.DNS.ID).MatchString(problem.Detail) {
			named++
		}
	}
	if len(result.Errors()) != 3 || named != 3 {
		t.Errorf("want three errors that name both accounts; got %q", result.Errors())
	}
	dir.Setenv("IC_API_KEY", customer.Main.APIKey)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestIBMSecretInAnotherAccountsInstance(t *testing.T) {
	c := acctest.New(t)
	customer := c.Tenant().IBM()
	customer.ShareSecretsManager(customer.DNS)
	dir := c.Dir(ibmSecret(c, ""))
	dir.Setenv("IC_API_KEY", customer.DNS.APIKey)
	c.Apply(dir)
	if crn := fmt.Sprint(c.Objects(ibmSecretKind)[0].Data["crn"]); !strings.Contains(crn, customer.Main.ID) {
		t.Fatalf("%s does not name the instance's account", crn)
	}
	c.Must(dir.CheckEmptyPlan(t.Context()))

	dir.Setenv("IC_API_KEY", customer.Main.APIKey)
	plan, _ := dir.Plan(t.Context())
	ibmOnlyError(t, plan.Result, "belongs to account", customer.DNS.ID, customer.Main.ID)
	dir.Setenv("IC_API_KEY", customer.DNS.APIKey)
	c.Destroy(dir)
}

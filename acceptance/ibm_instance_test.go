package acceptance

import (
	"fmt"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func ibmKeys(arguments string) string { return ibmInstance("kms", "tiered-pricing", arguments) }

func TestIBMLostInstancesAreAdoptedButNotTheirNamesakes(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: ibmKeys("count = 1")}, resource.TestStep{
		PreConfig: func() {
			c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: "CreateResourceInstance", Kind: sim.Drop, Times: 1})
			c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: "CreateResourceInstance", Kind: sim.Lost, Status: 504, Times: 2})
		},
		Config: ibmKeys("count = 4"),
		Check:  c.CheckObjects(ibmInstanceKind, 4),
	})
}

func TestIBMCatalogIsReadOnce(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(ibmKeys("count = 6"))
	c.Apply(dir)
	// The plan and the apply each start a provider, which signs in.
	for call, want := range map[string]int{"GetToken": 2, "ListCatalogEntries": 1, "GetChildObjects": 2, "GetCatalogEntry": 2, "ListResourceGroups": 1} {
		if got := len(ibmCallTimes(c, call)); got != want {
			t.Errorf("%d calls of %s, want %d", got, call, want)
		}
	}
	c.Destroy(dir)
}

func TestIBMUnknownPlanListsTheChoices(t *testing.T) {
	acctest.New(t).Run(resource.TestStep{Config: ibmInstance("secrets-manager", "gold", ""), ExpectError: ibmSays(`no plan "gold"`, "standard, trial")})
}

func TestIBMInstanceTagsAndParameters(t *testing.T) {
	c := acctest.New(t)
	stored := func(field, want string) resource.TestCheckFunc {
		return c.CheckStored(ibmInstanceKind, field, want)
	}
	c.Run(
		resource.TestStep{
			Config: ibmKeys(`tags = ["Team:Web", "old"]` + "\nservice_endpoints = \"private\"\n" + `parameters = { on = true, zones = "[a, b]" }`),
			Check:  resource.ComposeTestCheckFunc(stored("tags", "[old team:web]"), stored("parameters", "map[on:true service-endpoints:private zones:[a b]]")),
		},
		resource.TestStep{Config: ibmKeys(`tags = ["team:WEB", "old"]` + "\n" + `parameters = { on = true, zones = "[a, b]" }`), PlanOnly: true},
		resource.TestStep{
			Config: ibmKeys(`tags = ["team:web", "new"]` + "\n" + `parameters_json = jsonencode({ size = 3 })`),
			Check:  resource.ComposeTestCheckFunc(stored("tags", "[new team:web]"), stored("parameters", "map[service-endpoints:private size:3]")),
		},
		resource.TestStep{
			Config: ibmKeys("tags = []"),
			Check:  resource.ComposeTestCheckFunc(stored("tags", "[]"), stored("parameters", "map[service-endpoints:private]")),
		},
	)
}

func TestIBMInstanceNeedsNoAnswerFromTheTagService(t *testing.T) {
	for name, arguments := range map[string]string{"no tags": "", "tags": `tags = ["web"]`} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(sim.Fault{Service: "globaltaggingv1", Kind: sim.Refuse, Status: 403})
			c.Run(resource.TestStep{Config: ibmKeys(arguments), Check: c.CheckObjects(ibmInstanceKind, 1)})
		})
	}
}

func TestIBMEnvironmentTagsCauseNoDiff(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(ibmKeys(`tags = ["own"]`))
	dir.Setenv("IC_ENV_TAGS", "Pipeline:7, shared")
	c.Apply(dir)
	c.Must(c.CheckStored(ibmInstanceKind, "tags", "[own pipeline:7 shared]")(nil))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Rewrite(dir, ibmKeys(""))
	c.Apply(dir)
	c.Must(c.CheckStored(ibmInstanceKind, "tags", "[pipeline:7 shared]")(nil))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestIBMFailedInstanceOperationsShowTheirReasons(t *testing.T) {
	c := acctest.New(t)
	fail := func(call string) func() {
		return func() {
			c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: call, Kind: sim.Operation, Times: 1, Message: "The broker refused " + call})
		}
	}
	changed := ibmKeys(`parameters = { size = "large" }`)
	c.Run(
		resource.TestStep{PreConfig: fail("CreateResourceInstance"), Config: ibmKeys(""), ExpectError: ibmSays("refused CreateResourceInstance")},
		resource.TestStep{Config: ibmKeys(""), Check: c.CheckObjects(ibmInstanceKind, 1)},
		resource.TestStep{PreConfig: fail("UpdateResourceInstance"), Config: changed, ExpectError: ibmSays("refused UpdateResourceInstance")},
		resource.TestStep{Config: changed, Check: c.CheckStored(ibmInstanceKind, "parameters", "map[size:large]")},
		resource.TestStep{PreConfig: fail("DeleteResourceInstance"), Config: changed, Destroy: true, ExpectError: ibmSays("refused DeleteResourceInstance")},
	)
}

func TestIBMLostInstanceDeleteIsDone(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: "DeleteResourceInstance", Kind: sim.Lost, Times: 1})
	c.Run(resource.TestStep{Config: ibmKeys("")})
}

func TestIBMLookups(t *testing.T) {
	c := acctest.New(t)
	customer := c.Tenant().IBM()
	attribute := resource.TestCheckResourceAttr
	c.Run(resource.TestStep{
		Config: fmt.Sprintf(`
			data "ibm_resource_group" "by_id" { id = %q }
			data "ibm_resource_group" "by_name" { name = "Default" }
			data "ibm_resource_instance" "by_guid" { identifier = %q }
			data "ibm_iam_account_settings" "this" { include_history = true }
			data "ibm_cis" "this" {
			  provider = ibm.dns
			  name     = var.cis_name
			}`, customer.Main.ResourceGroupID, customer.SecretsManager.GUID),
		Check: resource.ComposeAggregateTestCheckFunc(
			attribute("data.ibm_resource_group.by_id", "is_default", "true"),
			attribute("data.ibm_resource_group.by_name", "id", customer.Main.ResourceGroupID),
			attribute("data.ibm_resource_instance.by_guid", "id", customer.SecretsManager.CRN),
			attribute("data.ibm_resource_instance.by_guid", "service", "secrets-manager"),
			attribute("data.ibm_resource_instance.by_guid", "resource_group_name", "Default"),
			resource.TestCheckResourceAttrSet("data.ibm_resource_instance.by_guid", "extensions.endpoints.public"),
			attribute("data.ibm_iam_account_settings.this", "history.0.action", "create"),
			attribute("data.ibm_cis.this", "id", customer.CIS.CRN),
			attribute("data.ibm_cis.this", "plan", "standard-next"),
		),
	}, resource.TestStep{
		Config:      `data "ibm_cis" "this" { name = var.cis_name }`,
		ExpectError: ibmSays("no such instance named", c.CISName),
	})
}

// Resource groups come through an older IBM SDK package, whose errors do not carry the reply.
func TestIBMLookupsOutlastErrorsAndLaggingLists(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "resourcemanagerv2", Call: "ListResourceGroups", Kind: sim.Refuse, Status: 503, Times: 1})
	c.Inject(sim.Fault{Service: "resourcemanagerv2", Call: "ListResourceGroups", Kind: sim.Missing, Times: 1})
	c.Inject(sim.Fault{Service: "globalcatalogv1", Call: "GetChildObjects", Kind: sim.Missing, Times: 2})
	c.Run(resource.TestStep{Config: ibmInstance("cloudcerts", "free", ""), Check: c.CheckObjects("resourcecontroller/instance", 1)})
}

func TestIBMInstanceDeleteOutlastsAMissedRead(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(ibmInstance("cloudcerts", "free", ""))
	c.Apply(dir)
	c.Tenant().SetTiming(sim.Timing{Operation: time.Second})
	c.Inject(sim.Fault{Service: "resourcecontrollerv2", Call: "GetResourceInstance", Kind: sim.Missing, Times: 1})
	_, err := dir.Destroy(t.Context(), "-refresh=false")
	c.Must(err)
	c.CheckNothingLeft()
}

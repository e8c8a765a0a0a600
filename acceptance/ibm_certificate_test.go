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

const ibmOrderAddress = "ibm_certificate_manager_order.this"

func ibmOrder(arguments string) string {
	return ibmInstance("cloudcerts", "free", "") + fmt.Sprintf(`
		resource "ibm_certificate_manager_order" "this" {
		  certificate_manager_instance_id = ibm_resource_instance.this.id
		  name                            = var.name
		  domains                         = ["*.${var.domain}"]
		  %s
		}
	`, arguments)
}

func ibmFailedOrders(times int, message string) sim.Fault {
	return sim.Fault{Service: "certificatemanager", Call: "OrderCertificate", Kind: sim.State, Times: times, Code: "E42", Message: message}
}

func TestIBMOrdersApplyOnceWhileThePolicySpreads(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Propagation: 5 * time.Second})
	dir := c.Dir(ibmInstance("cloudcerts", "free", "") + ibmZonePolicy("cloudcerts", "ibm_resource_instance.this.guid") + `
		resource "ibm_certificate_manager_order" "site" {
		  for_each                        = toset(["a", "b"])
		  certificate_manager_instance_id = ibm_resource_instance.this.id
		  dns_provider_instance_crn       = data.ibm_cis.zones.id
		  name                            = "Site ${each.key}"
		  domains                         = ["*.${each.key}.${var.domain}"]
		  rotate_keys                     = true
		  auto_renew_enabled              = true
		  depends_on                      = [ibm_iam_authorization_policy.zones]

		  timeouts { create = "16s" } # shortens the second pause
		}`)
	result := c.Apply(dir)

	failed := c.Calls("certificatemanager", "OrderCertificate") - 2
	if removed := c.Calls("certificatemanager", "DeleteCertificate"); failed == 0 || removed != failed {
		t.Errorf("%d orders failed and %d were removed", failed, removed)
	}
	if warnings := result.Warnings(); len(warnings) != 2 || !strings.Contains(warnings[0].Detail, "not authorized") {
		t.Errorf("want IBM's reason in a warning for each certificate, got %q", warnings)
	}
	if left := c.Objects(ibmCertificateKind); len(left) != 2 || left[0].State != "valid" || left[1].State != "valid" {
		t.Errorf("want two valid certificates, got %v", left)
	}
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestIBMOrderWithAnUnknownReasonIsPlacedAgainAfterAPause(t *testing.T) {
	c := acctest.New(t)
	c.Inject(ibmFailedOrders(1, "Something that nobody has documented."))
	c.Run(resource.TestStep{Config: ibmOrder(""), Check: resource.ComposeTestCheckFunc(
		resource.TestCheckResourceAttr(ibmOrderAddress, "status", "valid"),
		resource.TestCheckNoResourceAttr(ibmOrderAddress, "issuance_info.code"),
		c.CheckObjects(ibmCertificateKind, 1),
	)})
	if times := ibmCallTimes(c, "OrderCertificate"); len(times) != 2 || times[1].Sub(times[0]) < 2*time.Second {
		t.Errorf("want two orders at least 2s apart, got %v", times)
	}
}

func TestIBMOrderStopsOnAPermanentReason(t *testing.T) {
	for name, reason := range map[string]string{"rate limit": ibmRateLimit, "CAA": "A CAA record forbids this issuer."} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			c.Inject(ibmFailedOrders(0, reason))
			c.Run(resource.TestStep{Config: ibmOrder(""), ExpectError: ibmSays(reason, "E42")})
			if orders := c.Calls("certificatemanager", "OrderCertificate"); orders != 1 {
				t.Errorf("%d orders, want 1", orders)
			}
		})
	}
}

// The pauses shrink to fit the timeout, so a short one shows all the orders that a long one would.
func TestIBMOrdersStayUnderFiveFailures(t *testing.T) {
	c := acctest.New(t)
	c.Inject(ibmFailedOrders(0, "The TXT record is wrong."))
	dir := c.Dir(ibmOrder(`timeouts { create = "10s" }`))
	result, _ := dir.Apply(t.Context())
	ibmOnlyError(t, result, "ibm_certificate_manager_order", "The TXT record is wrong.", "OrderCertificate", "E42", "Request id", "Attempts: 4", "Time spent")
	if failures := c.Tenant().IBM().FailedValidations(c.Domain); failures != 4 {
		t.Errorf("%d failed validations, want 4", failures)
	}
	state, err := dir.Resources()
	c.Must(err)
	if left := c.Objects(ibmCertificateKind); len(left) != 1 || state[ibmOrderAddress].Attributes["id"] != left[0].ID || !state[ibmOrderAddress].Tainted {
		t.Errorf("the last failed order must be the only one, and tainted: the cloud has %v and state %v", left, state[ibmOrderAddress])
	}
	c.Destroy(dir)
}

func TestIBMOrderEndsAtItsTimeout(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Order: time.Hour})
	c.Run(resource.TestStep{Config: ibmOrder(`timeouts { create = "2s" }`), ExpectError: ibmSays(`"pending" to become "valid"`, "timeout of 2s")})
}

func TestIBMLostOrdersAdoptTheirOwnCertificates(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: ibmOrder("count = 1")}, resource.TestStep{
		PreConfig: func() {
			c.Inject(sim.Fault{Service: "certificatemanager", Call: "OrderCertificate", Kind: sim.Lost, Times: 2})
		},
		Config: ibmOrder("count = 4"), // all of one name
		Check:  resource.ComposeTestCheckFunc(c.CheckObjects(ibmCertificateKind, 4), c.CheckCalls("certificatemanager", "OrderCertificate", 4)),
	})
}

func TestIBMLostRenewalIsNotRepeated(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "certificatemanager", Call: "RenewCertificate", Kind: sim.Lost, Status: 502, Times: 1})
	c.Run(resource.TestStep{Config: ibmOrder("")}, resource.TestStep{
		Config: ibmOrder("renew_certificate = true\nrotate_keys = true"),
		Check: resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttr(ibmOrderAddress, "has_previous", "true"),
			resource.TestCheckResourceAttr(ibmOrderAddress, "status", "valid"),
			c.CheckStored(ibmCertificateKind, "rotate_keys", "true"),
			c.CheckCalls("certificatemanager", "RenewCertificate", 1),
		),
	})
}

func TestIBMFailedRenewalNeverDeletes(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "certificatemanager", Call: "RenewCertificate", Kind: sim.State, Times: 1})
	c.Run(resource.TestStep{Config: ibmOrder("")}, resource.TestStep{
		Config: ibmOrder("renew_certificate = true"),
		Check:  resource.ComposeTestCheckFunc(c.CheckCalls("certificatemanager", "RenewCertificate", 2), c.CheckCalls("certificatemanager", "DeleteCertificate", 0)),
	})
}

// An imported order has no DNS provider in state either.
func TestIBMOrderIsReplacedOnlyForAnotherDNSProvider(t *testing.T) {
	c := acctest.New(t)
	orders := func(n int) resource.TestCheckFunc { return c.CheckCalls("certificatemanager", "OrderCertificate", n) }
	c.Run(
		resource.TestStep{Config: ibmOrder("")},
		resource.TestStep{Config: ibmOrder(fmt.Sprintf("dns_provider_instance_crn = %q", c.Tenant().IBM().CIS.CRN)), Check: orders(1)},
		resource.TestStep{Config: ibmOrder(""), Check: orders(2)},
	)
}

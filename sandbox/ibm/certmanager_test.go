package ibm_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"

	"terraform.local/steady/sandbox/sim"
)

// managed is Certificate Manager's metadata, and its list. It has no SDK.
type managed struct {
	ID           string `json:"_id"`
	Name, Status string
	HasPrevious  bool `json:"has_previous"`
	Issuance     struct {
		Reason string `json:"additional_info"`
	} `json:"issuance_info"`
	Policy struct {
		AutoRenew bool `json:"auto_renew_enabled"`
	} `json:"order_policy"`
	Certificates []managed
	NextPageInfo struct{ StartWithDocID string }
}

type object = map[string]any

func (r *rig) send(method, path string, body object) (managed, *core.DetailedResponse, error) {
	builder := must(core.NewRequestBuilder(method).ResolveRequestURL(r.url+path, "", nil))
	if body != nil {
		must(builder.SetBodyContentJSON(body))
	}
	var result *managed
	response, err := must(core.NewBaseService(&core.ServiceOptions{URL: r.url, Authenticator: r.auth})).Request(must(builder.Build()), &result)
	if result == nil {
		result = &managed{}
	}
	return *result, response, err
}

func (r *rig) sendOrder(instance string, domains ...string) (managed, *core.DetailedResponse, error) {
	return r.send("POST", "/api/v1/"+url.QueryEscape(instance)+"/certificates/order",
		object{"name": "site", "domains": domains, "dns_provider_instance_crn": r.CIS.CRN, "auto_renew_enabled": true})
}

func (r *rig) metadata(id string) managed {
	return ok(r.send("GET", "/api/v1/certificate/"+url.PathEscape(id)+"/metadata", nil))
}

func (r *rig) order(instance, domain string) managed {
	r.Helper()
	placed := ok(r.sendOrder(instance, domain))
	r.equal(placed.Status, "pending")
	return r.metadata(placed.ID)
}

func TestOrdersNeedAnEnforcedManagerPolicy(t *testing.T) {
	r := start(t)
	instance := r.newInstance("cloudcerts", "free")
	fails := func() {
		r.Helper()
		got := r.order(*instance.CRN, "*.example.com")
		r.equal(got.Status, "failed")
		r.holds(got.Issuance.Reason, "not authorized")
	}
	r.authorize("cloudcerts", "another-instance", "Manager")
	fails()
	reader := r.authorize("cloudcerts", *instance.GUID, "Reader")
	fails()
	r.revoke(reader)

	r.tenant.SetTiming(sim.Timing{Propagation: time.Hour})
	spreading := r.authorize("cloudcerts", *instance.GUID, "Manager")
	fails()
	r.revoke(spreading)

	r.tenant.SetTiming(sim.Timing{})
	enforced := r.authorize("cloudcerts", *instance.GUID, "Manager")
	r.equal(r.order(*instance.CRN, "*.example.com").Status, "valid")
	r.revoke(enforced)
	fails()
}

func TestLetsEncryptLimits(t *testing.T) {
	r := start(t)
	instance := r.newInstance("cloudcerts", "free")
	for range 5 {
		r.holds(r.order(*instance.CRN, "*.example.com").Issuance.Reason, "not authorized")
	}
	r.authorize("cloudcerts", *instance.GUID, "Manager")
	r.holds(r.order(*instance.CRN, "example.com").Issuance.Reason, "rateLimited :: too many failed")
	r.equal(r.FailedValidations("example.com"), 5)

	for range 5 {
		r.equal(r.order(*instance.CRN, "example.org").Status, "valid")
	}
	r.holds(r.order(*instance.CRN, "example.org").Issuance.Reason, "rateLimited :: too many certificates")

	r.tenant.EnforceQuotas(true)
	for range 5 {
		ok(r.sendOrder(*instance.CRN, "example.net"))
	}
	r.refused(outcome(r.sendOrder(*instance.CRN, "example.net")), http.StatusTooManyRequests, "five a minute")
}

func TestManagedCertificateLifecycle(t *testing.T) {
	r := start(t)
	instance := r.newInstance("cloudcerts", "free")
	r.authorize("cloudcerts", *instance.GUID, "Manager")
	r.refused(outcome(r.sendOrder(*instance.CRN, "*.example.com", "www.example.com")), http.StatusBadRequest, "wildcard")

	fault := r.tenant.Inject(sim.Fault{Call: "OrderCertificate", Kind: sim.State, Message: "CAA forbids it", Times: 1})
	failed := r.order(*instance.CRN, "example.com")
	r.equal([]any{fault.Fired(), failed.Status, failed.Issuance.Reason}, []any{1, "failed", "CAA forbids it"})

	made := r.order(*instance.CRN, "example.com")
	r.equal(made.Policy.AutoRenew, true)
	path := "/certificate/" + url.QueryEscape(made.ID)
	ok(r.send("POST", "/api/v3"+path, object{"name": "renamed"}))
	ok(r.send("PUT", "/api/v1"+path+"/order/policy", object{}))
	r.equal(ok(r.send("POST", "/api/v1"+path+"/renew", object{"rotate_keys": true})).Status, "pending")
	got := r.metadata(made.ID)
	r.equal([]any{got.Name, got.Status, got.HasPrevious, got.Policy.AutoRenew}, []any{"renamed", "valid", true, false})

	list := "/api/v3/" + url.QueryEscape(*instance.CRN) + "/certificates?page_size=1"
	first := ok(r.send("GET", list, nil))
	second := ok(r.send("GET", list+"&start_from_document_id="+url.QueryEscape(first.NextPageInfo.StartWithDocID), nil))
	r.equal([]string{first.Certificates[0].ID, second.Certificates[0].ID, second.NextPageInfo.StartWithDocID}, []string{failed.ID, made.ID, ""})

	r.equal(outcome(r.send("DELETE", "/api/v2"+path, nil)).StatusCode, http.StatusOK)
	r.refused(outcome(r.send("GET", "/api/v2"+path, nil)), http.StatusNotFound, "not found")
}

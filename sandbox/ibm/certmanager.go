package ibm

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

var certificateManagerAPI = &api{name: "certificatemanager", errors: flatErrors, idHeader: "X-Request-Id", enter: enterCertificateManager, routes: []route{
	{"POST /api/v1/{instance}/certificates/order", "OrderCertificate", sim.Write, nil, orderCertificate},
	{"GET /api/v3/{instance}/certificates", "ListCertificates", sim.List, nil, listCertificates},
	{"GET /api/v1/certificate/{id}/metadata", "GetCertificateMetadata", sim.Get, certificates, get},
	{"GET /api/v2/certificate/{id}", "GetCertificate", sim.Get, certificates, getCertificate},
	{"POST /api/v3/certificate/{id}", "UpdateCertificateMetadata", sim.Write, certificates, renameCertificate},
	{"PUT /api/v1/certificate/{id}/order/policy", "UpdateOrderPolicy", sim.Write, certificates, updateOrderPolicy},
	{"POST /api/v1/certificate/{id}/renew", "RenewCertificate", sim.Write, certificates, renewCertificate},
	{"DELETE /api/v2/certificate/{id}", "DeleteCertificate", sim.Write, certificates, deleteCertificate},
}}

var certificates = &kind{
	name: "certificatemanager/certificate", noun: "certificate", stateField: "status",
	withheld: []string{"data", "dns_provider_instance_crn", "domain_validation_method"},
	owner: func(data doc) string {
		name, _ := parseCRN(raw.Text(data, "_id"))
		return name.account
	},
}

const usualKeyAlgorithm = "rsaEncryption 2048 bit"

var orderKeyAlgorithms = map[string]string{usualKeyAlgorithm: "RSA2048", "rsaEncryption 4096 bit": "RSA4096"}

var orderFields = []field{
	{"name", required | mutable, someText},
	{"description", mutable, anyText},
	{"domains", required, listOf(someText, 100)},
	{"domain_validation_method", optional, oneOf("dns-01")},
	{"dns_provider_instance_crn", optional, anyText},
	{"key_algorithm", optional, oneOf(slices.Sorted(maps.Keys(orderKeyAlgorithms))...)},
	{"auto_renew_enabled", optional, anyBool},
}

// Both issuance_info codes are invented: IBM published none.
const (
	validationFailedCode = "DOMAIN_VALIDATION_FAILED"
	orderFailedCode      = "ORDER_FAILED"
)

var certificatePager = pager{limit: "page_size", usual: 100, most: 200}

// orderInstance is the CRN of the instance that a call is about.
func orderInstance(params map[string]string) string {
	name, _ := parseCRN(cmp.Or(params["instance"], params["id"]))
	return name.child("", "").String()
}

// certificateManagerQuota is five orders a minute for an instance, and five
// updates for a certificate. The status on excess is unconfirmed.
func certificateManagerQuota(r *sim.Request, params map[string]string) *sim.Quota {
	var key string
	switch r.Call {
	case "OrderCertificate", "RenewCertificate":
		key = r.Call + " " + orderInstance(params)
	case "UpdateCertificateMetadata", "UpdateOrderPolicy":
		key = params["id"]
	default:
		return nil
	}
	return &sim.Quota{Key: key, Limit: 5, Per: time.Minute, Refusal: *refuse(http.StatusTooManyRequests, "The limit is five a minute.")}
}

func enterCertificateManager(c *call) error {
	id := orderInstance(c.params)
	instance := c.find(instances, id)
	if instance == nil || instance.State != "active" || crnOf(instance).service != certificateManagerService {
		return instances.notFound(id)
	}
	return nil
}

func orderCertificate(c *call) (*sim.Reply, error) {
	body, err := accept(c.body, orderFields)
	if err != nil {
		return nil, err
	}
	if bad := checkDomains(raw.Items[string](body, "domains")); bad != nil {
		return nil, refuse(http.StatusBadRequest, "%s", bad.message)
	}
	if provider := raw.Text(body, "dns_provider_instance_crn"); provider != "" && !isCIS(provider) {
		return nil, refuse(http.StatusBadRequest, "%q is not the CRN of an Internet Services instance.", provider)
	}
	id := crnOf(c.find(instances, orderInstance(c.params))).child("certificate", compact(uuid.NewString())).String()
	c.put(certificates, id, raw.Merged(doc{
		"_id": id, "description": "", "issuer": "Let's Encrypt", "algorithm": "sha256WithRSAEncryption",
		"key_algorithm": usualKeyAlgorithm, "imported": false, "has_previous": false, "rotate_keys": false,
		"order_policy": doc{"auto_renew_enabled": raw.Flag(body, "auto_renew_enabled")},
	}, without(body, "auto_renew_enabled")))
	return placeOrder(c)
}

func renewCertificate(c *call) (*sim.Reply, error) {
	if c.object.State == "pending" || c.object.Data["data"] == nil {
		return nil, refuse(http.StatusConflict, "Only a certificate that was issued, and has no order running, can be renewed.")
	}
	c.object.Data["rotate_keys"] = raw.Flag(c.body, "rotate_keys")
	return placeOrder(c)
}

// placeOrder settles the outcome now, when the DNS record would be written, and
// shows it when the order ends. Where IBM's orders failed is unknown, so every
// failure but a rate limit counts as a failed validation: the costlier reading.
func placeOrder(c *call) (*sim.Reply, error) {
	o, now := c.object, c.store.Now()
	wanted := order{
		account: c.caller.account, domains: raw.Items[string](o.Data, "domains"),
		algorithm: orderKeyAlgorithms[raw.Text(o.Data, "key_algorithm")],
		key:       raw.Text(o.Data, "data", "priv_key"), rotateKey: raw.Flag(o.Data, "rotate_keys"),
	}
	failed := orderFailure(c, wanted)
	setStatus := func(status string, more doc) {
		certificates.setState(o, status)
		o.Data["issuance_info"] = raw.Merged(doc{"status": status, "auto": false, "ordered_on": now.UnixMilli()}, more)
	}
	setStatus("pending", nil)
	c.work(c.Tenant.Timing().Order, func(fault *sim.Fault) {
		if fault != nil {
			failed = &failure{cmp.Or(fault.Code, validationFailedCode), cmp.Or(fault.Message, "The domain could not be validated.")}
		}
		if failed == nil {
			failed = storeCertificate(c, wanted)
		} else if !rateLimited(failed) {
			c.acme.failValidation(wanted, c.store.Now())
		}
		if failed != nil {
			setStatus("failed", doc{"code": failed.code, "additional_info": failed.message})
			return
		}
		setStatus("valid", nil)
	})
	return c.show(http.StatusOK)
}

// orderFailure lets an order with no DNS provider pass, as if the user's
// callback had answered the challenge.
func orderFailure(c *call, wanted order) *failure {
	if refusal := c.acme.rateLimit(wanted, c.store.Now()); refusal != "" {
		return &failure{orderFailedCode, refusal}
	}
	provider := raw.Text(c.object.Data, "dns_provider_instance_crn")
	if provider != "" && !c.mayManage(c.find(instances, orderInstance(c.params)), provider) {
		return &failure{validationFailedCode, "The instance is not authorized to write DNS records in the Internet Services instance."}
	}
	if domain := withoutZone(wanted.domains); domain != "" {
		return &failure{validationFailedCode, fmt.Sprintf("No active zone holds %s.", domain)}
	}
	return nil
}

func storeCertificate(c *call, wanted order) *failure {
	cert, err := c.acme.issue(wanted, c.store.Now())
	if err != nil {
		return &failure{orderFailedCode, "sandbox: " + err.Error()}
	}
	maps.Copy(c.object.Data, doc{
		"begins_on": cert.notBefore.UnixMilli(), "expires_on": cert.notAfter.UnixMilli(),
		"serial_number": cert.serialNumber, "has_previous": wanted.key != "",
		"data": doc{"content": cert.certificate, "intermediate": cert.intermediate, "priv_key": cert.privateKey},
	})
	return nil
}

func getCertificate(c *call) (*sim.Reply, error) {
	return sim.JSON(http.StatusOK, raw.Merged(certificates.view(c.object), doc{"data": c.object.Data["data"]})), nil
}

func renameCertificate(c *call) (*sim.Reply, error) {
	if err := checkPatch(c.body, orderFields); err != nil {
		return nil, err
	}
	c.object.Data = raw.Merged(c.object.Data, c.body)
	return c.show(http.StatusOK)
}

func updateOrderPolicy(c *call) (*sim.Reply, error) {
	policy := doc{"auto_renew_enabled": raw.Flag(c.body, "auto_renew_enabled")}
	c.object.Data["order_policy"] = policy
	return sim.JSON(http.StatusOK, policy), nil
}

func deleteCertificate(c *call) (*sim.Reply, error) {
	reply, err := remove(c)
	if err == nil {
		reply.Status = http.StatusOK
	}
	return reply, err
}

func listCertificates(c *call) (*sim.Reply, error) {
	instance := orderInstance(c.params)
	all := c.listed(certificates, func(o *sim.Object) bool { return crnOf(o).child("", "").String() == instance })
	from := slices.IndexFunc(all, func(d doc) bool { return d["_id"] == c.query.Get("start_from_document_id") })
	rest := all[max(from, 0):]
	p, err := certificatePager.cut(c, rest)
	if err != nil {
		return nil, err
	}
	reply := doc{"certificates": p.Items, "totalScannedDocs": len(all)}
	if p.More() {
		next := rest[p.End()]
		reply["nextPageInfo"] = doc{"startWithDocId": next["_id"], "startWithOrderByValue": next["name"]}
	}
	return sim.JSON(http.StatusOK, reply), nil
}

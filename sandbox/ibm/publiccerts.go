package ibm

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	manualDNS      = "manual"
	acmeErrorCode  = "ACME_Error"
	validateAction = "public_cert_action_validate_dns_challenge"
)

var publicCertificateFields = []field{
	{"ca", required, someText},
	{"dns", required, someText},
	{"common_name", optional, anyText},
	{"alt_names", optional, listOf(anyText, 99)},
	{"key_algorithm", optional, anyText},
	{"bundle_certs", optional, anyBool},
	{"rotation", mutable, anyObject},
}

func domainsOf(secret doc) []string { return raw.Items[string](secret, "alt_names") }

func orderRunning(secret doc) bool {
	return raw.Text(secret, "issuance_info", "state_description") == "pre_activation"
}

func createPublicCertificate(c *call, given doc) (*sim.Reply, error) {
	secret := raw.Merged(doc{
		"key_algorithm": "RSA2048", "bundle_certs": true, "rotation": doc{"auto_rotate": false, "rotate_keys": false},
	}, given)
	domains := domainsOf(secret)
	if name := raw.Text(secret, "common_name"); name != "" {
		domains = slices.Insert(slices.DeleteFunc(domains, func(d string) bool { return d == name }), 0, name)
	}
	if bad := checkDomains(domains); bad != nil {
		return nil, bad.refusal()
	}
	secret["common_name"], secret["alt_names"] = domains[0], raw.Array(domains)
	if bad := checkOrder(c, secret); bad != nil {
		return nil, bad.refusal()
	}
	o := c.put(secrets, raw.Text(secret, "id"), secret)
	setSecretState(o, "pre_activation")
	beginOrder(c)
	return sim.JSON(http.StatusAccepted, o.Data), nil
}

// rotatePublicCertificate answers with the version that the order will replace.
func rotatePublicCertificate(c *call) (*sim.Reply, error) {
	if bad := checkOrder(c, c.object.Data); bad != nil {
		return nil, bad.refusal()
	}
	beginOrder(c)
	return sim.JSON(http.StatusAccepted, without(versionsOf(c.object)[0], secrets.withheld...)), nil
}

// configurationOf returns the secret's "ca" or "dns" configuration, or nil.
func configurationOf(c *call, secret doc, role string) doc {
	configType := map[string]string{"ca": letsEncryptConfiguration, "dns": cisConfiguration}[role]
	if o := c.first(configurations, doc{"name": secret[role], "config_type": configType}); o != nil {
		return o.Data
	}
	return nil
}

// checkOrder finds what the service refuses before it orders.
func checkOrder(c *call, secret doc) *failure {
	if _, ok := keySources[raw.Text(secret, "key_algorithm")]; !ok {
		return &failure{engineCode("07040"), fmt.Sprintf("The key algorithm must be one of %q.", slices.Sorted(maps.Keys(keySources)))}
	}
	for _, role := range []string{"ca", "dns"} {
		if configurationOf(c, secret, role) == nil && (role != "dns" || secret[role] != manualDNS) {
			return &failure{engineCode("07012"), fmt.Sprintf("The %s configuration %s was not found.", strings.ToUpper(role), secret[role])}
		}
	}
	for _, other := range c.all(secrets, nil) {
		if orderRunning(other.Data) && nameSet(domainsOf(other.Data)) == nameSet(domainsOf(secret)) {
			return &failure{engineCode("07042"), "An order for the same domains is already in progress."}
		}
	}
	return nil
}

func setIssuance(o *sim.Object, state string, more doc) {
	info := raw.Merged(raw.Child(o.Data, "issuance_info"), more)
	info["state"], info["state_description"] = secretStates[state], state
	o.Data["issuance_info"] = info
}

// beginOrder validates at once, or with manual DNS hands out the challenges.
func beginOrder(c *call) {
	o, now := c.object, c.store.Now()
	stateOfSecret(o).request = c.body
	delete(o.Data, "issuance_info")
	setIssuance(o, "pre_activation", doc{"auto_rotated": false, "ordered_on": raw.Timestamp(now)})
	if o.Data["dns"] != manualDNS {
		validate(c)
		return
	}
	var challenges []any
	for _, domain := range domainsOf(o.Data) {
		challenges = append(challenges, doc{
			"domain": domain, "status": "pending", "expiration": raw.Timestamp(now.Add(7 * 24 * time.Hour)),
			"txt_record_name": "_acme-challenge." + validatedName(domain) + ".", "txt_record_value": rand.Text(),
		})
	}
	setIssuance(o, "pre_activation", doc{"challenges": challenges})
}

func validateChallenges(c *call) (*sim.Reply, error) {
	secret := c.object.Data
	if c.body["action_type"] != validateAction || secret["dns"] != manualDNS || !orderRunning(secret) {
		return nil, refuse(http.StatusBadRequest, "The only action is %s, on a certificate that awaits manual validation.", validateAction)
	}
	setIssuance(c.object, "pre_activation", doc{"dns_challenge_validation_time": raw.Timestamp(c.store.Now())})
	validate(c)
	return sim.JSON(http.StatusCreated, doc{"action_type": validateAction}), nil
}

// validate settles the outcome now and shows it when the order ends. Trouble
// with the DNS provider comes before Let's Encrypt is asked to validate, so
// only an ACME error counts as a failed validation.
func validate(c *call) {
	o := c.object
	ca := configurationOf(c, o.Data, "ca")
	wanted := order{
		account: stableID(raw.Text(ca, "lets_encrypt_private_key")), staging: ca["lets_encrypt_environment"] == "staging",
		domains: domainsOf(o.Data), algorithm: raw.Text(o.Data, "key_algorithm"),
		key: raw.Text(o.Data, "private_key"), rotateKey: raw.Flag(stateOfSecret(o).request, "rotation", "rotate_keys"),
	}
	failed := validationFailure(c, wanted)
	c.work(c.Tenant.Timing().Order, func(fault *sim.Fault) {
		if fault != nil {
			failed = &failure{cmp.Or(fault.Code, acmeErrorCode), cmp.Or(fault.Message, acmeErrorPrefix+"unauthorized :: the TXT record is wrong")}
		}
		if failed == nil {
			failed = addCertificateVersion(c, wanted)
		} else if failed.code == acmeErrorCode && !rateLimited(failed) {
			c.acme.failValidation(wanted, c.store.Now())
		}
		endOrder(o, failed)
	})
}

func validationFailure(c *call, wanted order) *failure {
	if refusal := c.acme.rateLimit(wanted, c.store.Now()); refusal != "" {
		return &failure{acmeErrorCode, refusal}
	}
	manual := c.object.Data["dns"] == manualDNS
	if !manual {
		if denied := cisFailure(accessToCIS(c, configurationOf(c, c.object.Data, "dns")), "07070", "07073"); denied != nil {
			return denied
		}
	}
	switch domain := withoutZone(wanted.domains); {
	case domain == "":
		return nil
	case manual:
		return &failure{acmeErrorCode, acmeErrorPrefix + "dns :: NXDOMAIN looking up TXT for _acme-challenge." + validatedName(domain)}
	default:
		return &failure{engineCode("07072"), fmt.Sprintf("No active zone holds %s.", domain)}
	}
}

// endOrder leaves a secret active when it is only a renewal that failed.
func endOrder(o *sim.Object, failed *failure) {
	state, reason := "active", doc{}
	if failed != nil {
		state, reason = "deactivated", doc{"error_code": failed.code, "error_message": failed.message}
	}
	setIssuance(o, state, reason)
	for _, challenge := range raw.Items[doc](o.Data, "issuance_info", "challenges") {
		challenge["status"] = "invalid"
	}
	if failed == nil { // IBM's own provider keeps them in state for this reason
		delete(raw.Child(o.Data, "issuance_info"), "challenges")
	}
	if o.State != "active" {
		setSecretState(o, state)
	}
}

func addCertificateVersion(c *call, wanted order) *failure {
	cert, err := c.acme.issue(wanted, c.store.Now())
	if err != nil {
		return &failure{acmeErrorCode, "sandbox: " + err.Error()}
	}
	secret := c.object.Data
	if raw.Flag(secret, "bundle_certs") {
		cert.certificate += cert.intermediate
	}
	secret["issuer"], secret["signing_algorithm"] = issuerName, "SHA256-RSA"
	addVersion(c, doc{
		"certificate": cert.certificate, "intermediate": cert.intermediate, "private_key": cert.privateKey,
		"serial_number": cert.serialNumber, "expiration_date": raw.Timestamp(cert.notAfter),
		"validity": doc{"not_before": raw.Timestamp(cert.notBefore), "not_after": raw.Timestamp(cert.notAfter)},
	}, stateOfSecret(c.object).request)
	return nil
}

package acm

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const certificateKind = "acm/certificate"

// validated is the configuration that the official provider's documentation gives. The wildcard shares its parent's record.
const validated = `
	resource "aws_route53_zone" "this" { name = "${var.name}.example.com" }
	resource "aws_acm_certificate" "this" {
	  domain_name               = "${var.name}.example.com"
	  subject_alternative_names = ["*.${var.name}.example.com", "api.${var.name}.example.com"]
	  validation_method         = "DNS"
	}
	resource "aws_route53_record" "these" {
	  for_each        = { for option in aws_acm_certificate.this.domain_validation_options : option.domain_name => option }
	  zone_id         = aws_route53_zone.this.zone_id
	  name            = each.value.resource_record_name
	  type            = each.value.resource_record_type
	  records         = [each.value.resource_record_value]
	  ttl             = 60
	  allow_overwrite = true
	}
	resource "aws_acm_certificate_validation" "this" {
	  certificate_arn         = aws_acm_certificate.this.arn
	  validation_record_fqdns = [for record in aws_route53_record.these : record.fqdn]
	}`

func TestOneApplyValidatesACertificateWhoseReplyWasLost(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Operation: 200 * time.Millisecond, Order: 200 * time.Millisecond})
	c.Inject(sim.Fault{Service: "acm", Call: "RequestCertificate", Kind: sim.Lost, Times: 1})
	dir := c.Dir(validated)
	c.Apply(dir)
	c.Must(errors.Join(
		c.CheckObjects(certificateKind, 1)(nil),
		c.CheckStored(certificateKind, "Status", "ISSUED")(nil),
		c.CheckObjects("route53/record-set", 2)(nil),
		dir.CheckEmptyPlan(t.Context()),
	))
	c.Destroy(dir)
}

// validationSays requires that only the validation fails, with those words, and that a destroy then leaves nothing.
func validationSays(t *testing.T, c *acctest.Case, config, words string) {
	t.Helper()
	dir := c.Dir(config)
	result, _ := dir.Apply(t.Context())
	if said := fmt.Sprint(result.Errors()); len(result.Errors()) != 1 || !strings.Contains(said, "aws_acm_certificate_validation") || !strings.Contains(said, words) {
		t.Errorf("want the validation to say %q, got %s", words, said)
	}
	c.Destroy(dir)
}

func TestAFailedValidationGivesTheReason(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "acm", Call: "RequestCertificate", Kind: sim.State, Code: "CAA_ERROR"})
	validationSays(t, c, validated, "CAA_ERROR")
}

func TestAValidationNamesTheRecordThatIsMissing(t *testing.T) {
	config := strings.Replace(validated, "=> option", `=> option if !startswith(option.domain_name, "api.")`, 1)
	validationSays(t, acctest.New(t), config, "which validates api.")
}

func TestAPrivateCertificateIsRenewedWhenItIsDue(t *testing.T) {
	c := acctest.New(t)
	renewing := func(before string) string {
		return fmt.Sprintf(`
			resource "aws_acm_certificate" "this" {
			  domain_name               = "${var.name}.example.com"
			  certificate_authority_arn = "arn:aws:acm-pca:us-east-1:111122223333:certificate-authority/first"
			  early_renewal_duration    = %q
			}`, before)
	}
	c.Run(
		resource.TestStep{Config: renewing("P30D")},
		resource.TestStep{Config: renewing("720h"), Check: c.CheckCalls("acm", "RenewCertificate", 0)},
		// This is longer than a certificate lasts, so the next renewal is due at once.
		resource.TestStep{Config: renewing("P2Y"), Check: c.CheckCalls("acm", "RenewCertificate", 1), ExpectNonEmptyPlan: true},
		resource.TestStep{Config: renewing("P2Y"), Check: c.CheckCalls("acm", "RenewCertificate", 2), ExpectNonEmptyPlan: true},
	)
}

// ownCertificate returns the configuration of a new self-signed certificate, and its key.
func ownCertificate(c *acctest.Case, days int) (config, keyPEM string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	c.Must(err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "shop.example.com"}, DNSNames: []string{"shop.example.com"},
		NotBefore: time.Now(), NotAfter: time.Now().AddDate(0, 0, days),
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	c.Must(err)
	encoded, err := x509.MarshalPKCS8PrivateKey(key)
	c.Must(err)
	body := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	keyPEM = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
	return fmt.Sprintf(`
		resource "aws_acm_certificate" "this" {
		  certificate_body  = %[1]q
		  certificate_chain = %[1]q
		  private_key       = file(%[2]q)
		  tags              = { team = "shop" }
		}`, body, c.File(fmt.Sprint(days, ".pem"), keyPEM)), keyPEM
}

func TestAnImportedCertificateOutlivesALostReplyAndChangesInPlace(t *testing.T) {
	c := acctest.New(t)
	first, _ := ownCertificate(c, 30)
	second, _ := ownCertificate(c, 60)
	c.Inject(sim.Fault{Service: "acm", Call: "ImportCertificate", Kind: sim.Lost, Times: 1})
	c.Run(
		resource.TestStep{Config: first, Check: resource.ComposeTestCheckFunc(c.CheckObjects(certificateKind, 1), c.CheckCalls("acm", "ImportCertificate", 1))},
		resource.TestStep{Config: second, Check: resource.ComposeTestCheckFunc(c.CheckObjects(certificateKind, 1), c.CheckCalls("acm", "DeleteCertificate", 0))},
	)
}

func TestAPrivateKeyStaysOutOfLogsAndErrors(t *testing.T) {
	c := acctest.New(t)
	config, key := ownCertificate(c, 30)
	line := strings.Split(key, "\n")[2]
	for _, status := range []int{503, 400} {
		c.Inject(sim.Fault{Service: "acm", Call: "ImportCertificate", Kind: sim.Refuse, Status: status, Times: 1, Message: "echo " + line})
	}
	dir := c.Dir(config)
	dir.Setenv("TF_LOG", "trace")
	refused, _ := dir.Apply(t.Context())
	applied := c.Apply(dir)
	output := refused.Stdout + refused.Stderr + applied.Stdout + applied.Stderr
	if !strings.Contains(refused.Stdout, "echo (hidden)") || !strings.Contains(output, "attempt failed") {
		t.Errorf("the error or the provider's log is missing: %s", refused.Stdout)
	}
	for _, secret := range []string{line, base64.StdEncoding.EncodeToString([]byte(key))[60:120]} {
		if at := strings.Index(output, secret); at >= 0 {
			t.Errorf("the key leaked: %s", output[max(0, at-200):at+len(secret)])
		}
	}
	c.Destroy(dir)
}

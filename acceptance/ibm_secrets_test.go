package acceptance

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"
	"github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	ibmCertificateAddress = "ibm_sm_public_certificate.this"
	ibmAccountKey         = "-----BEGIN TEST KEY-----\nc2VjcmV0LWxpbmUtb2YtdGhlLWFjY291bnQta2V5\n-----END TEST KEY-----\n"
)

// ibmVault configures the sandbox's instance. With no API key, it reaches the zones through a new policy.
func ibmVault(c *acctest.Case, accountKey, apiKey string) string {
	customer := c.Tenant().IBM()
	policy, access := "", fmt.Sprintf("cloud_internet_services_apikey = %q", apiKey)
	if apiKey == "" {
		policy, access = ibmZonePolicy("secrets-manager", "local.vault"), "depends_on = [ibm_iam_authorization_policy.zones]"
	}
	return policy + fmt.Sprintf(`
		locals {
		  vault = %q
		}

		resource "ibm_sm_public_certificate_configuration_ca_lets_encrypt" "ca" {
		  instance_id              = local.vault
		  name                     = "ca"
		  lets_encrypt_environment = "production"
		  lets_encrypt_private_key = %s
		}

		resource "ibm_sm_public_certificate_configuration_dns_cis" "dns" {
		  instance_id                 = local.vault
		  name                        = "dns"
		  cloud_internet_services_crn = %q
		  %s
		}
	`, customer.SecretsManager.GUID, strconv.Quote(accountKey), customer.CIS.CRN, access)
}

func ibmCertificate(arguments string) string {
	return fmt.Sprintf(`
		resource "ibm_sm_public_certificate" "this" {
		  instance_id = local.vault
		  name        = var.name
		  ca          = ibm_sm_public_certificate_configuration_ca_lets_encrypt.ca.name
		  dns         = ibm_sm_public_certificate_configuration_dns_cis.dns.name
		  common_name = "example.com"
		  %s
		}
	`, arguments)
}

// ibmSecret is an arbitrary secret in the sandbox's instance.
func ibmSecret(c *acctest.Case, arguments string) string {
	return fmt.Sprintf(`
		resource "ibm_sm_arbitrary_secret" "this" {
		  instance_id = %q
		  name        = var.name
		  payload     = "first"
		  %s
		}
	`, c.Tenant().IBM().SecretsManager.GUID, arguments)
}

// ibmVaultOutsider works in the sandbox's instance behind Terraform's back.
func ibmVaultOutsider(c *acctest.Case) *secretsmanagerv2.SecretsManagerV2 {
	customer := c.Tenant().IBM()
	place := strings.NewReplacer("{region}", customer.SecretsManager.Region, "{instance_id}", customer.SecretsManager.GUID)
	client, err := secretsmanagerv2.NewSecretsManagerV2(&secretsmanagerv2.SecretsManagerV2Options{
		URL:           place.Replace(c.Tenant().Getenv("IBMCLOUD_SECRETS_MANAGER_API_ENDPOINT")),
		Authenticator: &core.IamAuthenticator{ApiKey: customer.Main.APIKey, URL: c.Tenant().Getenv("IBMCLOUD_IAM_API_ENDPOINT")},
	})
	c.Must(err)
	return client
}

func ibmKeyedCertificate(c *acctest.Case, arguments string) string {
	return ibmVault(c, ibmAccountKey, c.DNSAPIKey) + ibmCertificate(arguments)
}

func TestIBMSecretsManagerMeetsPolicyLagTwice(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Propagation: 4 * time.Second})
	c.Inject(sim.Fault{
		Service: "secretsmanagerv2", Call: "CreateSecret", Kind: sim.State, Times: 1,
		Code: "secrets-manager.Error07077", Message: "Authorization error when trying to write the TXT record.",
	})
	c.Run(resource.TestStep{Config: ibmVault(c, ibmAccountKey, "") + ibmCertificate(""), Check: resource.ComposeTestCheckFunc(
		resource.TestCheckResourceAttr(ibmCertificateAddress, "state_description", "active"),
		resource.TestMatchResourceAttr(ibmCertificateAddress, "private_key", ibmSays("PRIVATE KEY")),
		c.CheckCalls("secretsmanagerv2", "DeleteSecret", 1),
		c.CheckObjects(ibmSecretKind, 1),
	)})
	if creates := c.Calls("secretsmanagerv2", "CreateConfiguration"); creates <= 2 {
		t.Errorf("%d creates for two configurations: the DNS one never met the lag", creates)
	}
}

func TestIBMSecretsManagerShowsARateLimitAndStops(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "secretsmanagerv2", Call: "CreateSecret", Kind: sim.State, Code: "ACME_Error", Message: ibmRateLimit})
	c.Run(resource.TestStep{Config: ibmKeyedCertificate(c, ""), ExpectError: ibmSays(ibmRateLimit, "ACME_Error", "did not order again")})
	if orders := c.Calls("secretsmanagerv2", "CreateSecret"); orders != 1 {
		t.Errorf("%d orders, want 1", orders)
	}
}

func TestIBMCertificateIgnoresSpellings(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "secretsmanagerv2", Call: "CreateSecret", Kind: sim.Lost, Times: 1})
	fromWindows := "\ufeff" + strings.ReplaceAll(ibmAccountKey, "\n", "\r\n")
	orders := func(n int) resource.TestCheckFunc { return c.CheckCalls("secretsmanagerv2", "CreateSecret", n) }
	c.Run(
		resource.TestStep{Config: ibmKeyedCertificate(c, `alt_names = ["b.example.com", "a.example.com"]`), Check: orders(1)},
		resource.TestStep{
			Config:   ibmVault(c, fromWindows, c.DNSAPIKey) + ibmCertificate(`alt_names = ["a.example.com", "example.com", "b.example.com"]`),
			PlanOnly: true,
		},
		resource.TestStep{Config: ibmKeyedCertificate(c, `alt_names = ["a.example.com"]`), Check: orders(2)},
	)
}

func TestIBMCertificateMetadataCanBeCleared(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: ibmKeyedCertificate(c, `
			description             = "first"
			labels                  = ["web"]
			custom_metadata         = { kept = "1", dropped = "2" }
			version_custom_metadata = { dropped = "3" }`)},
		resource.TestStep{
			Config: ibmKeyedCertificate(c, "labels = []\n"+`custom_metadata = { kept = "1" }`),
			Check: resource.ComposeTestCheckFunc(
				c.CheckStored(ibmSecretKind, "custom_metadata", "map[kept:1]"),
				c.CheckStored(ibmSecretKind, "labels", "[]"),
			),
		},
	)
}

func TestIBMRemovedLabelsAreCleared(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: ibmSecret(c, `labels = ["web"]`), Check: c.CheckStored(ibmSecretKind, "labels", "[web]")},
		resource.TestStep{Config: ibmSecret(c, ""), Check: c.CheckStored(ibmSecretKind, "labels", "[]")},
	)
}

func TestIBMManualCertificateKeepsItsChallenges(t *testing.T) {
	c := acctest.New(t)
	manual := strings.Replace(ibmKeyedCertificate(c, `version_custom_metadata = { by = "hand" }`), "ibm_sm_public_certificate_configuration_dns_cis.dns.name", `"manual"`, 1) + `
		output "record" { value = ibm_sm_public_certificate.this.issuance_info[0].challenges[0].txt_record_name }`
	stands := func(state string) resource.TestCheckFunc {
		return resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttr(ibmCertificateAddress, "state_description", state),
			resource.TestCheckOutput("record", "_acme-challenge.example.com."),
		)
	}
	validate := func() {
		_, _, err := ibmVaultOutsider(c).CreateSecretAction(&secretsmanagerv2.CreateSecretActionOptions{
			ID:                    new(fmt.Sprint(c.Objects(ibmSecretKind)[0].Data["id"])),
			SecretActionPrototype: &secretsmanagerv2.SecretActionPrototype{ActionType: new("public_cert_action_validate_dns_challenge")},
		})
		c.Must(err)
		if info := fmt.Sprint(c.Objects(ibmSecretKind)[0].Data["issuance_info"]); strings.Contains(info, "challenges") {
			t.Fatalf("the cloud still returns the challenges: %s", info)
		}
	}
	c.Run(resource.TestStep{Config: manual, Check: stands("pre_activation")}, resource.TestStep{PreConfig: validate, Config: manual, Check: stands("active")})
}

func TestIBMRefusedDNSKeyIsNotRetried(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: ibmVault(c, ibmAccountKey, "not-a-key"), ExpectError: ibmSays("Error07029", "Attempts: 1")})
}

func TestIBMSecretsStayOutOfLogsAndDiagnostics(t *testing.T) {
	c := acctest.New(t)
	apiKey, keyLine := c.Tenant().IBM().Main.APIKey, strings.Split(ibmAccountKey, "\n")[1]
	c.Inject(sim.Fault{Service: "secretsmanagerv2", Call: "CreateConfiguration", Target: "lets_encrypt", Kind: sim.Refuse, Status: 503, Times: 1, Message: "echo " + keyLine})
	c.Inject(sim.Fault{Service: "secretsmanagerv2", Call: "CreateConfiguration", Target: "internet_services", Kind: sim.Refuse, Status: 400, Times: 1, Message: "echo " + c.DNSAPIKey + " from " + apiKey})
	dir := c.Dir(ibmKeyedCertificate(c, ""))
	dir.Setenv("TF_LOG", "trace")

	refused, _ := dir.Apply(t.Context())
	ibmOnlyError(t, refused, "echo (hidden) from (hidden)")
	applied := c.Apply(dir)
	output := refused.Stdout + refused.Stderr + applied.Stdout + applied.Stderr
	if !strings.Contains(output, "attempt failed") {
		t.Fatal("the log does not hold the provider's lines")
	}
	privateKey := strings.Split(fmt.Sprint(c.Objects(ibmSecretKind)[0].Data["private_key"]), "\n")[1]
	const tokenStart = "eyJhbGciOiJSUzI1NiIs"
	for _, secret := range []string{apiKey, c.DNSAPIKey, keyLine, privateKey, tokenStart} {
		if at := strings.Index(output, secret); at >= 0 {
			t.Errorf("a secret leaked: %s", output[max(0, at-200):at+len(secret)])
		}
	}
	c.Destroy(dir)
}

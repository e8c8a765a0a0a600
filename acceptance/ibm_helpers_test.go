package acceptance

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
)

const (
	ibmInstanceKind    = "resourcecontroller/instance"
	ibmPolicyKind      = "iam/policy"
	ibmCertificateKind = "certificatemanager/certificate"
	ibmSecretKind      = "secretsmanager/secret"

	ibmRateLimit = "urn:ietf:params:acme:error:rateLimited :: too many certificates, retry after 2031-01-01 00:00:00 UTC"
)

// ibmInstance is a resource named "this", with further arguments.
func ibmInstance(service, plan, arguments string) string {
	return fmt.Sprintf(`
		resource "ibm_resource_instance" "this" {
		  name     = var.name
		  service  = %q
		  plan     = %q
		  location = var.ibm_region
		  %s
		}
	`, service, plan, arguments)
}

// ibmZonePolicy lets an instance of the first account manage the second account's zones.
func ibmZonePolicy(service, guid string) string {
	return fmt.Sprintf(`
		data "ibm_iam_account_settings" "home" {}

		data "ibm_cis" "zones" {
		  provider = ibm.dns
		  name     = var.cis_name
		}

		resource "ibm_iam_authorization_policy" "zones" {
		  provider                    = ibm.dns
		  source_service_account      = data.ibm_iam_account_settings.home.account_id
		  source_service_name         = %q
		  source_resource_instance_id = %s
		  target_service_name         = "internet-svcs"
		  target_resource_instance_id = data.ibm_cis.zones.guid
		  roles                       = ["Manager"]
		}
	`, service, guid)
}

// ibmSays matches phrases in order, wherever the CLI has wrapped the lines.
func ibmSays(phrases ...string) *regexp.Regexp {
	return says(strings.ReplaceAll(regexp.QuoteMeta(strings.Join(phrases, "\n")), "\n", ".*"))
}

// ibmOnlyError returns the text of a failed command's single error, which must hold the phrases.
func ibmOnlyError(t *testing.T, result *tfcli.Result, phrases ...string) string {
	t.Helper()
	if errors := result.Errors(); len(errors) != 1 || !ibmSays(phrases...).MatchString(errors[0].String()) {
		t.Fatalf("want one error that matches %q, got %q", phrases, errors)
	}
	return result.Errors()[0].String()
}

func ibmCallTimes(c *acctest.Case, name string) (times []time.Time) {
	for _, call := range c.Tenant().Calls() {
		if call.Call == name {
			times = append(times, call.Time)
		}
	}
	return times
}

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
)

// Here only the local name steady stands for the provider, as it does beside an official one.
func TestGeneratedConfigurationNamesSteadyAndPlansClean(t *testing.T) {
	c := acctest.New(t)
	const queue = `resource "aws_sqs_queue" "made" {
	  provider          = steady
	  name_prefix       = var.name
	  kms_master_key_id = "alias/aws/sqs"
	}`
	maker := c.Dir(queue)
	c.Apply(maker)
	made, err := maker.Resources()
	c.Must(err)

	dir := c.Dir(fmt.Sprintf(`import {
	  provider = steady
	  to       = aws_sqs_queue.this
	  id       = %q
	}`, made["aws_sqs_queue.made"].Attributes["id"]))
	plan, err := dir.Plan(t.Context(), "-generate-config-out=generated.tf")
	c.Must(err)
	generated, err := os.ReadFile(filepath.Join(dir.Path, "generated.tf"))
	c.Must(err)
	if !regexp.MustCompile(`provider += steady\n`).Match(generated) || !strings.Contains(plan.Summary(), "0 to add, 0 to change") {
		t.Fatalf("%s\n%s", plan.Summary(), generated)
	}
	c.Apply(dir)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestConflictingArgumentsMakeNoObject(t *testing.T) {
	for _, arguments := range []string{
		"name = var.name\nname_prefix = \"other\"",
		"kms_master_key_id = \"alias/aws/sqs\"\nsqs_managed_sse_enabled = false",
	} {
		t.Run("", func(t *testing.T) {
			dir := acctest.New(t).Dir("resource \"aws_sqs_queue\" \"this\" {\n" + arguments + "\n}")
			_, err := dir.Plan(t.Context())
			expectFailure(t, err, "conflicts with")
		})
	}
}

func TestImportedObjectKeepsAnOptionalSecretThatIsNull(t *testing.T) {
	c := acctest.New(t)
	config := func(key string) string {
		return fmt.Sprintf(`
			resource "ibm_resource_instance" "zones" {
			  name     = var.name
			  service  = "internet-svcs"
			  plan     = "standard-next"
			  location = "global"
			}

			resource "ibm_sm_public_certificate_configuration_dns_cis" "this" {
			  instance_id                    = %q
			  name                           = var.name
			  cloud_internet_services_crn    = ibm_resource_instance.zones.crn
			  cloud_internet_services_apikey = %s
			}`, c.Tenant().IBM().SecretsManager.GUID, key)
	}
	key := c.Settings("ibm")["ibmcloud_api_key"]
	i := importAgain(t, c, "ibm_sm_public_certificate_configuration_dns_cis.this", config(fmt.Sprintf("%q", key)))
	if i.checkWrites(config("null")); i.attribute("cloud_internet_services_apikey") != key {
		t.Error("the key left state")
	}
}

func TestAZeroOutOfRangeMakesNoObject(t *testing.T) {
	dir := acctest.New(t).Dir(`resource "aws_sns_topic" "this" { signature_version = 0 }`)
	_, err := dir.Plan(t.Context())
	expectFailure(t, err, "from 1 to 2")
}

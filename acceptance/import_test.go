package acceptance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// imported is an object that was made, forgotten and imported with the import command.
type imported struct {
	*acctest.Case
	t       *testing.T
	dir     *tfcli.Dir
	address string
}

func importAgain(t *testing.T, c *acctest.Case, address, config string) imported {
	t.Helper()
	i := imported{c, t, c.Dir(config), address}
	i.apply(config)
	i.importAs(i.attribute("id"))
	return i
}

func (i imported) importAs(id string) {
	i.t.Helper()
	_, err := i.dir.Run(i.t.Context(), "state", "rm", i.address)
	i.Must(err)
	_, err = i.dir.Import(i.t.Context(), i.address, id)
	i.Must(err)
}

func (i imported) attribute(name string) string {
	i.t.Helper()
	all, err := i.dir.Resources()
	i.Must(err)
	text, _ := all[i.address].Attributes[name].(string)
	return text
}

// apply returns the calls that wrote to the cloud, and leaves nothing to plan.
func (i imported) apply(config string) (writes []string) {
	i.t.Helper()
	earlier := len(i.Tenant().Calls())
	i.Rewrite(i.dir, config)
	i.Apply(i.dir)
	i.Must(i.dir.CheckEmptyPlan(i.t.Context()))
	for _, call := range i.Tenant().Calls()[earlier:] {
		if call.Access == sim.Write {
			writes = append(writes, call.Call)
		}
	}
	return writes
}

func (i imported) checkWrites(config string, want ...string) {
	i.t.Helper()
	if got := i.apply(config); !slices.Equal(got, want) {
		i.t.Fatalf("the apply called %v, want %v", got, want)
	}
}

const (
	thisSecretVersion    = "google_secret_manager_secret_version.this"
	destroySecretVersion = "Projects.Secrets.Versions.Destroy"
)

func TestImportKeepsASecretVersionUntilItsValueChanges(t *testing.T) {
	const base64, disabled = "\nis_secret_data_base64 = true", "\nenabled = false"
	for name, arguments := range map[string][2]string{
		"disabled":   {`secret_data = "one"` + disabled, `secret_data = "two"`},
		"base64":     {`secret_data = base64encode("one")` + base64, `secret_data = base64encode("two")` + base64},
		"binary":     {`secret_data = "//4A"` + base64, `secret_data = "//4B"` + base64},
		"write-only": {"secret_data_wo = uuid()\nsecret_data_wo_version = 3", "secret_data_wo = uuid()\nsecret_data_wo_version = 4"},
	} {
		t.Run(name, func(t *testing.T) {
			config := googleSecret + secretVersion("this", arguments[0])
			i := importAgain(t, acctest.New(t), thisSecretVersion, config)
			i.checkWrites(config)
			if name == "write-only" && i.attribute("secret_data") != "" {
				t.Error("the write-only value stayed in state")
			}
			i.checkWrites(googleSecret+secretVersion("this", arguments[1]), destroySecretVersion, addSecretVersion)
		})
	}
}

func TestImportedSecretVersionWithAnotherValueIsReplaced(t *testing.T) {
	version := func(arguments string) string { return googleSecret + secretVersion("this", arguments) }
	i := importAgain(t, acctest.New(t), thisSecretVersion, version(`secret_data = "b25l"`))
	i.checkWrites(version("secret_data = \"b25l\"\nis_secret_data_base64 = true"), destroySecretVersion, addSecretVersion)
}

func TestImportKeepsAParametersVersion(t *testing.T) {
	for name, arguments := range map[string][2]string{
		"insecure":   {`insecure_value = "one"`, `insecure_value = "two"`},
		"write-only": {"value_wo = uuid()\nvalue_wo_version = 3", "value_wo = uuid()\nvalue_wo_version = 4"},
	} {
		t.Run(name, func(t *testing.T) {
			const config = `resource "aws_ssm_parameter" "this" {
			  name = var.name
			  type = "String"
			  %s
			}`
			i := importAgain(t, acctest.New(t), "aws_ssm_parameter.this", fmt.Sprintf(config, arguments[0]))
			i.checkWrites(fmt.Sprintf(config, arguments[0]))
			if i.attribute("value") != "" {
				t.Error("the imported value stayed in state")
			}
			i.checkWrites(fmt.Sprintf(config, arguments[1]), "PutParameter")
		})
	}
}

func TestImportTakesUnreadTagsOnTrustOnce(t *testing.T) {
	topic := func(value string) string {
		return fmt.Sprintf(`resource "google_pubsub_topic" "this" {
		  name = var.name
		  tags = %s
		}`, value)
	}
	tagged, remade := topic(`{ "tagKeys/1" = "tagValues/2" }`), []string{"Projects.Topics.Delete", "Projects.Topics.Create"}
	i := importAgain(t, acctest.New(t), "google_pubsub_topic.this", tagged)
	plan, err := i.dir.Plan(t.Context())
	i.Must(err)
	if !strings.Contains(plan.Stdout, "An import cannot confirm tags") {
		t.Errorf("the plan does not warn:\n%s", plan.Stdout)
	}
	i.checkWrites(tagged)
	i.checkWrites(topic("null"), remade...)
	i.checkWrites(tagged, remade...)
}

func TestImportLeavesADefaultRetentionInPlace(t *testing.T) {
	const config = `
		resource "aws_s3_bucket" "this" {
		  bucket              = var.name
		  object_lock_enabled = true
		}

		resource "aws_s3_object" "this" {
		  bucket  = aws_s3_bucket.this.id
		  key     = "kept"
		  content = "text"
		  %s
		}`
	const retention = "object_lock_mode = \"GOVERNANCE\"\nobject_lock_retain_until_date = \"2099-01-01T00:00:00Z\""
	i := importAgain(t, acctest.New(t), "aws_s3_object.this", fmt.Sprintf(config, retention))
	i.checkWrites(fmt.Sprintf(config, "")) // a reply does not say that a retention is the bucket's default
}

func TestProjectNumberStandsForItsOwnProjectOnly(t *testing.T) {
	c := acctest.New(t)
	secretIn := func(project string) string {
		return strings.Replace(googleSecret, "replication", "project = "+project+"\nreplication", 1) + `
			resource "google_project" "other" {
			  project_id      = var.name
			  name            = "Other"
			  deletion_policy = "DELETE"
			}

			resource "google_project_service" "other" {
			  project = google_project.other.project_id
			  service = "secretmanager.googleapis.com"
			}
		` + secretVersion("this", `secret_data = "one"`) + `
			resource "google_secret_manager_secret_version" "by_name" {
			  project     = google_secret_manager_secret.this.project
			  secret      = google_secret_manager_secret.this.name
			  secret_data = "two"
			}`
	}
	secret := importAgain(t, c, "google_secret_manager_secret.this", secretIn("var.google_project"))
	version := imported{c, t, secret.dir, thisSecretVersion}
	version.importAs(version.attribute("name"))
	secret.importAs(secret.attribute("name"))
	c.Must(secret.dir.CheckEmptyPlan(t.Context()))
	secret.checkWrites(secretIn("null"))

	secret.apply(secretIn("google_project_service.other.project"))
	if got := secret.attribute("project") + " " + version.attribute("project"); got != c.Name+" "+c.Name {
		t.Errorf("the secret and its version are in %s, want %s", got, c.Name)
	}
}

func TestOnlyAnObjectThatExistsMayLackItsSecret(t *testing.T) {
	c := acctest.New(t)
	withheld := googleSecret + secretVersion("this", "secret_data = null")
	i := importAgain(t, c, thisSecretVersion, googleSecret+secretVersion("this", `secret_data = "one"`))
	i.checkWrites(withheld)
	result, err := i.dir.Apply(t.Context(), "-replace="+thisSecretVersion)
	if err == nil || !strings.Contains(result.Stdout, "A new object needs secret_data or secret_data_wo") {
		t.Errorf("got %v, want the replacement refused", err)
	}
	if c.Calls("secretmanager/v1", destroySecretVersion) > 0 {
		t.Error("the version was destroyed")
	}
}

func TestImportReadsAnInnerBlockOfDefaults(t *testing.T) {
	const config = `
		resource "google_pubsub_topic" "this" {
		  name = var.name
		}

		resource "google_pubsub_subscription" "this" {
		  name  = var.name
		  topic = google_pubsub_topic.this.id
		  push_config {
		    push_endpoint = "https://example.com/push"
		    no_wrapper {
		      write_metadata = false
		    }
		  }
		}`
	importAgain(t, acctest.New(t), "google_pubsub_subscription.this", config).checkWrites(config)
}

func TestImportAcceptsAnotherSpellingOfAName(t *testing.T) {
	const bucket = `
		resource "aws_s3_bucket" "this" {
		  bucket = var.name
		}`
	const account = `
		data "aws_caller_identity" "this" {}
		locals {
		  account = data.aws_caller_identity.this.account_id
		}`
	for address, test := range map[string]struct{ config, plain, other string }{
		"aws_s3_object.this": {bucket + `
			resource "aws_s3_object" "this" {
			  bucket  = aws_s3_bucket.this.id
			  key     = "a/b"
			  content = "text"
			}`, `"a/b"`, `"/a//b"`},
		"aws_s3_bucket_versioning.this": {bucket + account + `
			resource "aws_s3_bucket_versioning" "this" {
			  bucket                = aws_s3_bucket.this.id
			  expected_bucket_owner = null
			  versioning_configuration {
			    status = "Enabled"
			  }
			}`, "null", "local.account"},
		"aws_lambda_layer_version.this": {account + `
			resource "aws_lambda_layer_version" "this" {
			  layer_name = var.name
			  filename   = "ZIP"
			}`, "var.name", `"arn:aws:lambda:${var.aws_region}:${local.account}:layer:${var.name}"`},
		lambdaAddress: {account + lambdaFunction("filename = \"ZIP\"\npublish = true"),
			"function_name = var.name", `function_name = "arn:aws:lambda:${var.aws_region}:${local.account}:function:${var.name}"`},
	} {
		t.Run(address, func(t *testing.T) {
			c := acctest.New(t)
			config := strings.ReplaceAll(test.config, "ZIP", c.Zip("code.zip", map[string]string{"main.py": "one"}))
			importAgain(t, c, address, config).checkWrites(strings.Replace(config, test.plain, test.other, 1))
		})
	}
}

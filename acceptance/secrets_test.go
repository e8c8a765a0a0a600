package acceptance

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	secretVersionKind = "secretmanager/version"
	addSecretVersion  = "Projects.Secrets.AddVersion"
	googleSecret      = `
		resource "google_secret_manager_secret" "this" {
		  secret_id = var.name
		  replication {
		    auto {}
		  }
		}
	`
)

func secretVersion(name, arguments string) string {
	return fmt.Sprintf(`
		resource "google_secret_manager_secret_version" %q {
		  secret = google_secret_manager_secret.this.id
		  %s
		}
	`, name, arguments)
}

func arbitrarySecret(c *acctest.Case, payload string) string {
	return fmt.Sprintf(`
		resource "ibm_sm_arbitrary_secret" "this" {
		  instance_id = %q
		  name        = var.name
		  payload     = %q
		}
	`, c.Tenant().IBM().SecretsManager.GUID, payload)
}

func TestLostAddVersionReplyAddsNoSecondVersion(t *testing.T) {
	c := acctest.New(t)
	fail := func(kind sim.Kind, times int) func() {
		return func() {
			c.Inject(sim.Fault{Service: "secretmanager/v1", Call: addSecretVersion, Kind: kind, Status: 503, Times: times})
		}
	}
	// Every version holds the same value, so only its number tells whose it is.
	first := googleSecret + secretVersion("first", `secret_data = "same"`)
	second := first + secretVersion("second", `secret_data_wo = "same"`)
	twins := second + secretVersion("twin", "count = 2\n"+`secret_data = "same"`)
	c.Run(resource.TestStep{
		PreConfig: fail(sim.Lost, 1),
		Config:    first,
		Check:     resource.ComposeTestCheckFunc(c.CheckObjects(secretVersionKind, 1), c.CheckCalls("secretmanager/v1", addSecretVersion, 1)),
	}, resource.TestStep{
		PreConfig: fail(sim.Refuse, 1), // it did not run, so the older version must not be taken for it
		Config:    second,
		Check: resource.ComposeTestCheckFunc(c.CheckObjects(secretVersionKind, 2),
			resource.TestCheckResourceAttr("google_secret_manager_secret_version.second", "version", "2")),
	}, resource.TestStep{
		PreConfig: fail(sim.Lost, 2),
		Config: twins + `output "versions" {
		  value = join(",", sort(google_secret_manager_secret_version.twin[*].version))
		}`,
		Check: resource.ComposeTestCheckFunc(c.CheckObjects(secretVersionKind, 4), resource.TestCheckOutput("versions", "3,4")),
	})
}

func TestSecretSendsOnlyItsChangedTTL(t *testing.T) {
	c := acctest.New(t)
	living := func(ttl string) string {
		return strings.Replace(googleSecret, "replication", fmt.Sprintf("ttl = %q\nreplication", ttl), 1)
	}
	c.Run(
		resource.TestStep{Config: living("86400s")},
		resource.TestStep{Config: living("90000s"), Check: c.CheckCalls("secretmanager/v1", "Projects.Secrets.Patch", 1)},
	)
}

func TestSecretVersionTakesAnAliasAndCanOutliveItsResource(t *testing.T) {
	c := acctest.New(t)
	version := secretVersion("this", "secret_data = \"a\"\ndeletion_policy = \"DISABLE\"")
	aliased := strings.Replace(googleSecret, "replication", "version_aliases = { live = \"1\" }\nreplication", 1)
	c.Run(resource.TestStep{Config: googleSecret + version}, resource.TestStep{
		// The id names the project by its number, and the configuration by its id.
		ResourceName: "google_secret_manager_secret_version.this", ImportState: true, ImportStateKind: resource.ImportBlockWithID,
		Config: googleSecret + secretVersion("this", `secret_data = "a"`),
	}, resource.TestStep{Config: aliased + version}, resource.TestStep{
		Config: googleSecret,
		Check:  c.CheckStored(secretVersionKind, "state", "DISABLED"),
	})
}

func TestLostIBMVersionReplyAddsNoSecondVersion(t *testing.T) {
	c := acctest.New(t)
	rotate := func(kind sim.Kind, payload string, versions int) resource.TestStep {
		return resource.TestStep{
			PreConfig: func() {
				c.Inject(sim.Fault{Service: "secretsmanagerv2", Call: "CreateSecretVersion", Kind: kind, Status: 503, Times: 1})
			},
			Config: arbitrarySecret(c, payload),
			Check:  resource.TestCheckResourceAttr("ibm_sm_arbitrary_secret.this", "versions_total", fmt.Sprint(versions)),
		}
	}
	c.Run(resource.TestStep{Config: arbitrarySecret(c, "first")}, rotate(sim.Lost, "second", 2), rotate(sim.Refuse, "third", 3))
}

func TestSecretValuesStayOutOfLogsAndWriteOnlyOnesOutOfState(t *testing.T) {
	c := acctest.New(t)
	kept := map[string]string{"ssm": "kept-by-aws-7f3a", "secretmanager/v1": "kept-by-google-91bc", "secretsmanagerv2": "kept-by-ibm-c04d"}
	writeOnly := map[string]string{"ssm": "passed-to-aws-55e1", "secretmanager/v1": "passed-to-google-a8d2"}
	echo := func(service, call, target, secret string) {
		c.Inject(sim.Fault{Service: service, Call: call, Target: target, Kind: sim.Refuse, Status: 503, Times: 1, Message: "cannot store " + secret})
	}
	encoded := func(secret string) string { return base64.RawStdEncoding.EncodeToString([]byte(secret)) }
	echo("ssm", "PutParameter", "-kept", kept["ssm"])
	echo("ssm", "PutParameter", "-passed", writeOnly["ssm"])
	echo("secretmanager/v1", addSecretVersion, "", encoded(writeOnly["secretmanager/v1"]))
	echo("secretsmanagerv2", "CreateSecret", "", kept["secretsmanagerv2"])
	dir := c.Dir(googleSecret + arbitrarySecret(c, kept["secretsmanagerv2"]) +
		secretVersion("passed", fmt.Sprintf("secret_data_wo = %q", writeOnly["secretmanager/v1"])) +
		secretVersion("kept", fmt.Sprintf("secret_data = %q\ndepends_on = [google_secret_manager_secret_version.passed]", kept["secretmanager/v1"])) +
		fmt.Sprintf(`
			resource "aws_ssm_parameter" "kept" {
			  name  = "${var.name}-kept"
			  type  = "SecureString"
			  value = %q
			}

			resource "aws_ssm_parameter" "passed" {
			  name             = "${var.name}-passed"
			  type             = "SecureString"
			  value_wo         = %q
			  value_wo_version = 1
			}
		`, kept["ssm"], writeOnly["ssm"]))
	dir.Setenv("TF_LOG", "trace")

	applied := c.Apply(dir)
	refreshed := c.Apply(dir)
	log := applied.Stdout + applied.Stderr + refreshed.Stdout + refreshed.Stderr
	if hidden := strings.Count(log, "cannot store (hidden)"); hidden < 4 {
		t.Errorf("the log holds %d of the 4 echoes with the secret hidden", hidden)
	}
	state, err := os.ReadFile(filepath.Join(dir.Path, "terraform.tfstate"))
	c.Must(err)
	checkAbsent := func(place, text string, secrets map[string]string) {
		for _, secret := range secrets {
			if at := max(strings.Index(text, secret), strings.Index(text, encoded(secret))); at >= 0 {
				t.Errorf("%s holds a secret: %s", place, text[max(0, at-200):at+len(secret)])
			}
		}
	}
	checkAbsent("the log", log, kept)
	checkAbsent("the log", log, writeOnly)
	checkAbsent("state", string(state), writeOnly)
	if stored := fmt.Sprint(c.Objects("ssm/parameter")); !strings.Contains(stored, writeOnly["ssm"]) {
		t.Errorf("the write-only value did not reach the cloud: %s", stored)
	}
	dir.Unsetenv("TF_LOG")
	c.Destroy(dir)
}

func TestLostReplyToADelayedDestroyOfAVersion(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "secretmanager/v1", Call: "Projects.Secrets.Versions.Destroy", Kind: sim.Lost, Times: 1})
	delaying := strings.Replace(googleSecret, "replication", "version_destroy_ttl = \"86400s\"\nreplication", 1)
	c.Run(resource.TestStep{Config: delaying + secretVersion("this", `secret_data = "a"`)})
}

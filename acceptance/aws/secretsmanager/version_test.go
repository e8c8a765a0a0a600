package secretsmanager

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const secret = `resource "aws_secretsmanager_secret" "this" { name = var.name }`

func version(name, arguments string) string {
	return fmt.Sprintf("\nresource \"aws_secretsmanager_secret_version\" %q {\nsecret_id = aws_secretsmanager_secret.this.id\n%s\n}\n", name, arguments)
}

func writeOnly(text string, number int) string {
	return fmt.Sprintf("secret_string_wo = %q\nsecret_string_wo_version = %d", text, number)
}

func holds(c *acctest.Case, text string, versions int) resource.TestCheckFunc {
	return resource.ComposeTestCheckFunc(c.CheckStored("secretsmanager/secret", "SecretString", text), c.CheckCalls("secretsmanager", "PutSecretValue", versions))
}

func TestOnlyANewValueMakesANewVersion(t *testing.T) {
	c := acctest.New(t)
	step := func(arguments, stored string, versions int) resource.TestStep {
		return resource.TestStep{Config: secret + version("this", arguments), Check: holds(c, stored, versions)}
	}
	c.Run(
		step(`secret_string = "a"`, "a", 1),
		step(writeOnly("a", 1), "a", 1),
		step(writeOnly("b", 1), "a", 1),
		step(writeOnly("b", 2), "b", 2),
		step(`secret_string = "b"`, "b", 2),
		step(writeOnly("c", 1), "c", 3),
		step(`secret_string = "d"`, "d", 4),
	)
}

func TestLostPutSecretValueAddsOneVersion(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "secretsmanager", Call: "PutSecretValue", Kind: sim.Lost, Times: 1})
	c.Run(resource.TestStep{Config: secret + version("this", writeOnly("a", 1)), Check: resource.ComposeTestCheckFunc(holds(c, "a", 2), func(*terraform.State) error {
		if stages := fmt.Sprint(c.Objects("secretsmanager/secret")[0].Data["VersionIdsToStages"]); strings.Contains(stages, "AWSPREVIOUS") {
			return fmt.Errorf("the secret has two versions: %s", stages)
		}
		return nil
	})})
	c.Must(c.CheckCalls("secretsmanager", "GetSecretValue", 0)(nil))
}

func TestCurrentStageMovesToAPendingVersion(t *testing.T) {
	c := acctest.New(t)
	with := func(stage string) string {
		return secret + version("first", `secret_string = "a"`) +
			version("second", fmt.Sprintf("secret_string = \"b\"\nversion_stages = [%q]\ndepends_on = [aws_secretsmanager_secret_version.first]", stage))
	}
	loseTwo := func() {
		c.Inject(sim.Fault{Service: "secretsmanager", Call: "UpdateSecretVersionStage", Kind: sim.Lost, Times: 2})
	}
	c.Run(resource.TestStep{Config: with("next"), Check: holds(c, "a", 2)}, resource.TestStep{PreConfig: loseTwo, Config: with("AWSCURRENT"), Check: holds(c, "b", 2)})
}

func TestValuesStayOutOfErrorsAndLogs(t *testing.T) {
	c := acctest.New(t)
	const plain, hidden, binary = "plain-4f9c1e7b", "hidden-8d2a6c3e", "YmluYXJ5LTdlMWI1ZDlh"
	for _, text := range []string{plain, hidden, binary} {
		c.Inject(sim.Fault{Service: "secretsmanager", Call: "PutSecretValue", Target: text, Kind: sim.Refuse, Code: "ValidationException", Message: "Cannot store " + text})
	}
	dir := c.Dir(secret + version("plain", fmt.Sprintf("secret_string = %q", plain)) + version("hidden", writeOnly(hidden, 1)) + version("binary", fmt.Sprintf("secret_binary = %q", binary)))
	logPath := filepath.Join(t.TempDir(), "log")
	dir.Env = append(dir.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+logPath)
	result, _ := dir.Apply(t.Context())
	log, err := os.ReadFile(logPath)
	c.Must(err)
	for where, text := range map[string]string{"the errors": fmt.Sprint(result.Errors()), "the log": string(log)} {
		if strings.Count(text, "Cannot store") < 3 {
			t.Errorf("%s: AWS's three messages are missing", where)
		}
		for _, value := range []string{plain, hidden, binary} {
			if strings.Contains(text, value) {
				t.Errorf("%s: found %s", where, value)
			}
		}
	}
	c.Destroy(dir)
}

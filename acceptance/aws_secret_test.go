package acceptance

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
)

func TestSecretInItsRecoveryWindowFailsAtOnce(t *testing.T) {
	c := acctest.New(t)
	const secret = `resource "aws_secretsmanager_secret" "this" { name = var.name }`
	c.Run(
		resource.TestStep{Config: secret},
		resource.TestStep{Config: secret, Destroy: true},
		resource.TestStep{Config: secret, ExpectError: says("Restore that secret and import it")},
	)
	c.Must(c.CheckCalls("secretsmanager", "CreateSecret", 2)(nil))
}

// An import by the official provider leaves the window null in state.
func TestSecretWithNoWindowInStateCanBeRestored(t *testing.T) {
	for _, refresh := range []string{"-refresh=true", "-refresh=false"} {
		t.Run(refresh, func(t *testing.T) {
			c := acctest.New(t)
			dir := c.Dir(`resource "aws_secretsmanager_secret" "this" { name = var.name }`)
			c.Apply(dir)
			forgetInState(c, dir, "recovery_window_in_days")
			_, err := dir.Destroy(t.Context(), refresh)
			c.Must(err)
			c.CheckNothingLeft()
			_, err = secretsmanager.NewFromConfig(c.AWSConfig()).RestoreSecret(t.Context(), &secretsmanager.RestoreSecretInput{SecretId: &c.Name})
			c.Must(err)
		})
	}
}

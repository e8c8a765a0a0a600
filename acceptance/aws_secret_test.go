package acceptance

import (
	"testing"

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

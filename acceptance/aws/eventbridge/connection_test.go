package eventbridge

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestConnectionKeepsItsSecretsOutOfLogsAndErrors(t *testing.T) {
	c := acctest.New(t)
	const password, header = "password-7f3a", "header-91bc"
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusBadRequest} {
		c.Inject(sim.Fault{Service: "eventbridge", Call: "CreateConnection", Kind: sim.Refuse, Status: status, Times: 1, Message: "cannot store " + password + " or " + header})
	}
	dir := c.Dir(fmt.Sprintf(`
		resource "aws_cloudwatch_event_connection" "this" {
		  name               = var.name
		  authorization_type = "BASIC"
		  auth_parameters {
		    basic {
		      username = "shop"
		      password = %q
		    }
		    invocation_http_parameters {
		      header {
		        key   = "X-Account"
		        value = %q
		      }
		    }
		  }
		}
	`, password, header))
	dir.Setenv("TF_LOG", "trace")

	refused, err := dir.Apply(t.Context())
	if err == nil || !strings.Contains(refused.Stdout+refused.Stderr, "cannot store (hidden) or (hidden)") {
		t.Fatalf("want the refusal with both secrets hidden, got: %v", err)
	}
	applied := c.Apply(dir)
	shown := refused.Stdout + refused.Stderr + applied.Stdout + applied.Stderr
	for _, secret := range []string{password, header} {
		if before, _, found := strings.Cut(shown, secret); found {
			t.Errorf("a secret follows: %s", before[max(0, len(before)-200):])
		}
	}
}

package acceptance

import (
	"testing"

	"terraform.local/steady/provider/server"
	"terraform.local/steady/resources"
)

func TestSchemasAreValid(t *testing.T) {
	if err := server.NewProvider("test", resources.All()).InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

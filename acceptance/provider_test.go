package acceptance

import (
	"testing"

	"terraform.local/steady/provider"
	"terraform.local/steady/resources"
)

func TestSchemasAreValid(t *testing.T) {
	if err := provider.New("test", resources.All()).InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

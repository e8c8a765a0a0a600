package google

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"strings"
	"testing"

	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/sandbox"
)

var shared *sandbox.Sandbox

// TestMain sets the sandbox's proxy and metadata address first, since libraries read them only once.
func TestMain(m *testing.M) {
	var err error
	if shared, err = sandbox.Start(context.Background(), sandbox.Options{}); err != nil {
		log.Fatal(err)
	}
	for _, entry := range shared.Env() {
		name, value, _ := strings.Cut(entry, "=")
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
	if err := shared.Close(); err != nil {
		log.Fatal(err)
	}
}

type settings map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, given settings) *cloud {
	t.Helper()
	block := setting.All()
	encoded, err := json.Marshal(given)
	must(t, err)
	config, err := ctyjson.Unmarshal(encoded, schema.InternalMap(block).CoreConfigSchema().ImpliedType())
	must(t, err)
	return Connect(value.NewSettings(block, config), "steady-test").(*cloud)
}

// faultIn finds a fault as the engine does.
func faultIn(c *cloud, err error) *fault.Fault {
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		return f
	}
	return c.Fault(err)
}

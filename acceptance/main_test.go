// Package acceptance holds every acceptance test. It is one package because linking the cloud SDKs takes seconds.
package acceptance

import (
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/provider"
	"terraform.local/steady/resources"
)

func TestMain(m *testing.M) {
	os.Exit(acctest.Main(m, func() tfprotov5.ProviderServer { return provider.NewServer("test", resources.All()) }))
}

package acceptance

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/provider"
	"terraform.local/steady/resources"
)

func TestSchemasAreValid(t *testing.T) {
	if err := provider.New("test", resources.All()).InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

func TestStateOfAnOlderOfficialSchemaSaysWhatToDo(t *testing.T) {
	server := provider.NewServer("test", resources.All())
	for version, refused := range map[int64]bool{3: true, 4: false} {
		response, err := server.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
			TypeName: "google_storage_bucket", Version: version,
			RawState: &tfprotov5.RawState{JSON: []byte(`{"id": "b", "name": "b", "not_one_of_ours": 1}`)},
		})
		if err != nil {
			t.Fatal(err)
		}
		if said := len(response.Diagnostics) == 1 && strings.Contains(response.Diagnostics[0].Detail, "-refresh-only"); said != refused || (response.UpgradedState == nil) != refused {
			t.Errorf("version %d: got %v", version, response.Diagnostics)
		}
	}
}

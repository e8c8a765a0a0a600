package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// ImportResourceState marks the object as imported, for the plans that follow.
func (s *server) ImportResourceState(ctx context.Context, request *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	response, err := s.GRPCProviderServer.ImportResourceState(ctx, request)
	for _, imported := range convert.Val(response).ImportedResources {
		if imported.Private, err = (&lifecycle.Memo{Imported: true}).Into(imported.Private); err != nil {
			break
		}
	}
	return response, err
}

func takenOnTrust(names []string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{
		Severity: tfprotov5.DiagnosticSeverityWarning,
		Summary:  "Imported object is taken to match its configuration",
		Detail: fmt.Sprintf("An import cannot confirm %s. Steady stores what the configuration says, and sends none of it. "+
			"If the object holds something else, change the value after this apply, or use -replace.", strings.Join(slices.Sorted(slices.Values(names)), ", ")),
	}
}

// checkLate refuses to guess whether an imported object must be destroyed. State is the same whether its configuration
// gained an argument, or had it all along and the apply that was to store it stopped early.
func checkLate(replacing []*tftypes.AttributePath, late []string) []*tfprotov5.Diagnostic {
	otherReason := func(path *tftypes.AttributePath) bool {
		return root(path) != "id" && !slices.Contains(late, root(path))
	}
	if len(late) == 0 || len(replacing) == 0 || slices.ContainsFunc(replacing, otherReason) || runningCommand().destroys() {
		return nil
	}
	return problem("Cannot tell whether the imported object must be replaced", fmt.Sprintf(
		"An import cannot confirm %s, and no apply since has stored it. If it is a change, plan with -replace for this resource. "+
			"If the object matches already, remove it from state and import it again.", strings.Join(late, " or ")))
}

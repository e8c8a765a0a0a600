package eventbridge

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

// listTargets has a refresh take two further errors for a rule or a bus that is gone, as the official provider does.
// Around a write they stay errors, so that they neither let a create overwrite a target nor pass for a delete.
func listTargets(ctx context.Context, d *resource.Data, client *eventbridge.Client, in *eventbridge.ListTargetsByRuleInput) (*eventbridge.ListTargetsByRuleOutput, error) {
	out, err := client.ListTargetsByRule(ctx, in)
	if f := d.Fault(err); f != nil && d.Refreshing() && (f.HasCode("ValidationException") || strings.HasSuffix(f.Message, " not found")) {
		return nil, fault.NotFound("%v", f)
	}
	return out, err
}

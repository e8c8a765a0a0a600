package lambda

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// getInvokeConfig drops the empty destinations that Lambda shows in place of none, since an import would keep them.
func getInvokeConfig(ctx context.Context, d *resource.Data, client *lambda.Client, in *lambda.GetFunctionEventInvokeConfigInput) (*lambda.GetFunctionEventInvokeConfigOutput, error) {
	in.FunctionName, in.Qualifier = rejoined(d, FunctionEventInvokeConfigAttr.FunctionName, FunctionEventInvokeConfigAttr.Qualifier)
	out, err := resource.Filled(client.GetFunctionEventInvokeConfig(ctx, in))
	if to := value.Val(out).DestinationConfig; to != nil {
		to.OnSuccess = value.If(value.Val(to.OnSuccess).Destination != nil, to.OnSuccess)
		to.OnFailure = value.If(value.Val(to.OnFailure).Destination != nil, to.OnFailure)
	}
	return out, err
}

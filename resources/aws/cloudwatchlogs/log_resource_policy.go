// Package cloudwatchlogs holds log groups and what goes with them.
package cloudwatchlogs

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// chooseScope also takes an import id that is an ARN for a group's, and no policy's name.
func chooseScope(_ context.Context, d *resource.Data, in *cloudwatchlogs.DescribeResourcePoliciesInput) error {
	attr := LogResourcePolicyAttr
	if d.Is(value.Importing) && arn.IsARN(d.String(attr.PolicyName)) {
		d.Set(attr.ResourceArn, d.Get(attr.PolicyName))
		d.Set(attr.PolicyName, value.Value{})
	}
	if d.Is(attr.ResourceArn) {
		in.ResourceArn, in.PolicyScope = new(d.String(attr.ResourceArn)), types.PolicyScopeResource
	}
	return nil
}

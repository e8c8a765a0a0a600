// Package cloudwatchlogs holds log groups.
package cloudwatchlogs

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// deliveryRetention is what AWS gives every group of the class DELIVERY. No configuration can ask for it.
const deliveryRetention = 2

// hideFixedRetention keeps a retention that nobody can change from showing as a difference.
func hideFixedRetention(_ context.Context, d *lifecycle.Data, group *types.LogGroup) error {
	if group.LogGroupClass == types.LogGroupClassDelivery {
		inState := d.Old("retention_in_days")
		d.Set("retention_in_days", convert.If(d.Refreshing() && convert.To[int](inState) != deliveryRetention, inState))
	}
	return nil
}

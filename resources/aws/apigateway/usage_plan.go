package apigateway

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// patchStages adds the stages' operations to the one call that the quota allows. A stage whose limits change is
// removed and added again. Only those that the plan still has are removed, since a deleted stage may have left it.
func patchStages(ctx context.Context, d *resource.Data, client *apigateway.Client, in *apigateway.UpdateUsagePlanInput) (*apigateway.UpdateUsagePlanOutput, error) {
	live, err := resource.Filled(client.GetUsagePlan(ctx, &apigateway.GetUsagePlanInput{UsagePlanId: in.UsagePlanId}))
	if err != nil {
		return nil, err
	}
	attr := UsagePlanAttr
	block := func(item value.Value) *value.Object { return value.BlockOf(d.Object, attr.ApiStages, item) }
	added := value.Added(d.Object, attr.ApiStages).Items()
	touched := append(value.Removed(d.Object, attr.ApiStages).Items(), added...)
	for _, stage := range live.ApiStages {
		id := value.Val(stage.ApiId) + ":" + value.Val(stage.Stage)
		if slices.ContainsFunc(touched, func(item value.Value) bool { return stageID(block(item)) == id }) {
			in.PatchOperations = append(in.PatchOperations, operation(types.OpRemove, "/apiStages", id))
		}
	}
	for _, item := range added {
		id := stageID(block(item))
		in.PatchOperations = append(in.PatchOperations, operation(types.OpAdd, "/apiStages", id))
		for _, throttle := range block(item).Blocks(attr.ApiStagesThrottle) {
			path := "/apiStages/" + id + "/throttle/" + throttle.String(attr.ApiStagesThrottlePath)
			in.PatchOperations = append(in.PatchOperations,
				operation(types.OpReplace, path+"/rateLimit", throttle.String(attr.ApiStagesThrottleRateLimit)),
				operation(types.OpReplace, path+"/burstLimit", throttle.String(attr.ApiStagesThrottleBurstLimit)))
		}
	}
	if len(in.PatchOperations) == 0 {
		return nil, nil
	}
	return client.UpdateUsagePlan(ctx, in)
}

// removeStages precedes the delete, which API Gateway refuses while the plan has any.
func removeStages(_ context.Context, d *resource.Data, in *apigateway.UpdateUsagePlanInput) error {
	for _, stage := range d.Blocks(UsagePlanAttr.ApiStages) {
		in.PatchOperations = append(in.PatchOperations, operation(types.OpRemove, "/apiStages", stageID(stage)))
	}
	return nil
}

func stageID(stage *value.Object) string {
	return stage.String(UsagePlanAttr.ApiStagesApiId) + ":" + stage.String(UsagePlanAttr.ApiStagesStage)
}

// Package scheduler has the hooks of EventBridge Scheduler's resources.
package scheduler

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// tagTask writes an ECS task's tags as the API takes them: a map of "key" and "value" for each.
func tagTask(d *resource.Data, target *types.Target) {
	if task := value.Val(target).EcsParameters; task != nil {
		task.Tags = value.Pairs(d.Get(ScheduleAttr.TargetEcsParametersTags).UnlessEmpty(), func(key, v value.Value) map[string]string {
			return map[string]string{"key": key.String(), "value": v.String()}
		})
	}
}

func tagTaskOnCreate(_ context.Context, d *resource.Data, in *scheduler.CreateScheduleInput) error {
	tagTask(d, in.Target)
	return nil
}

func tagTaskOnUpdate(_ context.Context, d *resource.Data, in *scheduler.UpdateScheduleInput) error {
	tagTask(d, in.Target)
	return nil
}

func readTaskTags(_ context.Context, d *resource.Data, out *scheduler.GetScheduleOutput) error {
	if task := value.Val(out.Target).EcsParameters; task != nil {
		tags := map[string]string{}
		for _, tag := range task.Tags {
			if tag["key"] != "" {
				tags[tag["key"]] = tag["value"]
			}
		}
		d.Set(ScheduleAttr.TargetEcsParametersTags, value.FromMap(tags))
	}
	return nil
}

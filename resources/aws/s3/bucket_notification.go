package s3

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// requireDestination gives "not found" for the empty configuration that every bucket starts with.
func requireDestination(_ context.Context, _ *resource.Data, out *s3.GetBucketNotificationConfigurationOutput) error {
	if out.EventBridgeConfiguration == nil && len(out.LambdaFunctionConfigurations)+len(out.QueueConfigurations)+len(out.TopicConfigurations) == 0 {
		return fault.NotFound("the bucket sends no events")
	}
	return nil
}

// getNotifications spells the filters' names as they are sent. S3 returns them with a capital.
func getNotifications(ctx context.Context, _ *resource.Data, client *s3.Client, in *s3.GetBucketNotificationConfigurationInput) (*s3.GetBucketNotificationConfigurationOutput, error) {
	out, err := client.GetBucketNotificationConfiguration(ctx, in)
	if err != nil {
		return nil, err
	}
	for _, function := range out.LambdaFunctionConfigurations {
		lowerRuleNames(function.Filter)
	}
	for _, queue := range out.QueueConfigurations {
		lowerRuleNames(queue.Filter)
	}
	for _, topic := range out.TopicConfigurations {
		lowerRuleNames(topic.Filter)
	}
	return out, nil
}

func lowerRuleNames(filter *types.NotificationConfigurationFilter) {
	rules := value.Val(value.Val(filter).Key).FilterRules
	for i := range rules {
		rules[i].Name = types.FilterRuleName(strings.ToLower(string(rules[i].Name)))
	}
}

package s3

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// completeLifecycleRules fills the parts that S3 does not take empty. No filter and an empty one mean the same, but go
// out in two forms, by which the official provider tells them apart when it reads.
func completeLifecycleRules(_ context.Context, _ *resource.Data, in *s3.PutBucketLifecycleConfigurationInput) error {
	rules := value.Val(in.LifecycleConfiguration).Rules
	for i := range rules {
		rule := &rules[i]
		if isBlank(rule.Filter) {
			rule.Filter.Prefix = new("")
		} else if rule.Filter == nil && value.Val(rule.Prefix) == "" { //nolint:staticcheck // the argument is deprecated too
			rule.Filter = &types.LifecycleRuleFilter{}
		}
		if rule.Expiration != nil && *rule.Expiration == (types.LifecycleExpiration{}) {
			rule.Expiration.ExpiredObjectDeleteMarker = new(false)
		}
		for j, transition := range rule.Transitions {
			if transition.Date == nil && transition.Days == nil {
				rule.Transitions[j].Days = new(int32(0))
			}
		}
	}
	return nil
}

// getLifecycleRules reads a filter with nothing in it, not even an empty prefix, as none.
func getLifecycleRules(ctx context.Context, d *resource.Data, client *s3.Client, in *s3.GetBucketLifecycleConfigurationInput) (*s3.GetBucketLifecycleConfigurationOutput, error) {
	out, err := client.GetBucketLifecycleConfiguration(ctx, in)
	if err != nil {
		return nil, err
	}
	for i, rule := range out.Rules {
		if isBlank(rule.Filter) {
			out.Rules[i].Filter = nil
		}
	}
	// The official provider would replace the resource for a null here.
	d.SetString(BucketLifecycleConfigurationAttr.ExpectedBucketOwner, value.Val(in.ExpectedBucketOwner))
	return out, nil
}

// readRulePrefixes reads a field that the SDK has deprecated, which generated code may not name.
func readRulePrefixes(_ context.Context, d *resource.Data, out *s3.GetBucketLifecycleConfigurationOutput) error {
	value.SetBlocks(d.Object, BucketLifecycleConfigurationAttr.Rule, out.Rules, func(block *value.Object, rule *types.LifecycleRule) {
		block.Set(BucketLifecycleConfigurationAttr.RulePrefix, value.FromPtr(rule.Prefix)) //nolint:staticcheck // the argument is deprecated too
	})
	return nil
}

func isBlank(filter *types.LifecycleRuleFilter) bool {
	return filter != nil && *filter == types.LifecycleRuleFilter{}
}

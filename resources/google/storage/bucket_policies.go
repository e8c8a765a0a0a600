package storage

import (
	"context"

	"google.golang.org/api/storage/v1"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/lifecycle"
)

// readBucket reads what has no field of its own in the reply.
func readBucket(ctx context.Context, d *lifecycle.Data, bucket *storage.Bucket) error {
	blocks := d.Blocks("lifecycle_rule")
	for i, rule := range convert.Val(bucket.Lifecycle).Rule {
		switch block, isLive := blocks[i].Block("condition"), convert.Val(rule.Condition).IsLive; {
		case isLive != nil:
			block.SetString("with_state", map[bool]string{true: "LIVE", false: "ARCHIVED"}[*isLive])
		case block.Is("with_state"): // an empty one means the same, and stays
			block.SetString("with_state", "ANY")
		}
	}
	return findProject(ctx, d, bucket)
}

// completeConditions sends a zero only where its flag asks for that. Modules pass 0 for "unset", and an age of 0
// would fit every object.
func completeConditions(_ context.Context, d *lifecycle.Data, bucket *storage.Bucket) error {
	blocks := d.Blocks("lifecycle_rule")
	for i, rule := range convert.Val(bucket.Lifecycle).Rule {
		block, condition := blocks[i].Block("condition"), rule.Condition
		state := block.String("with_state")
		condition.IsLive = convert.If(state == "LIVE" || state == "ARCHIVED", new(state == "LIVE"))
		condition.Age = convert.If(block.Is("age", "send_age_if_zero"), new(block.Int("age")))
		condition.ForceSendFields = nil
		for field, flag := range map[string]string{
			"NumNewerVersions":        "send_num_newer_versions_if_zero",
			"DaysSinceNoncurrentTime": "send_days_since_noncurrent_time_if_zero",
			"DaysSinceCustomTime":     "send_days_since_custom_time_if_zero",
		} {
			if block.Bool(flag) {
				condition.ForceSendFields = append(condition.ForceSendFields, field)
			}
		}
	}
	return nil
}

// lockRetention looks first, so that it is safe to repeat.
func lockRetention(ctx context.Context, d *lifecycle.Data) error {
	client, err := google.Client(ctx, d, "storage/v1", storage.NewService)
	if err != nil {
		return err
	}
	bucket, err := client.Buckets.Get(d.String("name")).Context(ctx).Do()
	if err != nil || convert.Val(bucket.RetentionPolicy).IsLocked {
		return err
	}
	_, err = client.Buckets.LockRetentionPolicy(bucket.Name, bucket.Metageneration).Context(ctx).Do()
	return err
}

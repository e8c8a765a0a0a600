package s3

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/s3control"
	control "github.com/aws/aws-sdk-go-v2/service/s3control/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// putBucketTags turns to S3 Control only for a bucket that needs it, since that takes further permissions, and stores
// that imitate S3 lack it.
func putBucketTags(ctx context.Context, d *lifecycle.Data) error {
	client, err := aws.Client(ctx, d, "s3", s3.NewFromConfig)
	if err != nil {
		return err
	}
	bucket, present := new(d.String("bucket")), []types.Tag(nil)
	if !d.Creating() {
		out, err := client.GetBucketTagging(ctx, &s3.GetBucketTaggingInput{Bucket: bucket})
		if err != nil && !hasCode(d, err, "NoSuchTagSet") {
			return err
		}
		present = convert.Val(out).TagSet
	}
	if tags := replacingTags(d, present); len(tags) > 0 {
		_, err = client.PutBucketTagging(ctx, &s3.PutBucketTaggingInput{Bucket: bucket, Tagging: &types.Tagging{TagSet: tags}})
	} else {
		_, err = client.DeleteBucketTagging(ctx, &s3.DeleteBucketTaggingInput{Bucket: bucket})
	}
	if f := d.Fault(err); f != nil && f.Status == http.StatusBadRequest && strings.Contains(f.Message, "ABAC") {
		return retagThroughControl(ctx, d, tagMap(present))
	}
	return err
}

// retagThroughControl sends only what differs, since a policy may allow the caller some keys and not others.
func retagThroughControl(ctx context.Context, d *lifecycle.Data, present map[string]string) error {
	client, err := aws.Client(ctx, d, "s3control", s3control.NewFromConfig)
	if err != nil {
		return err
	}
	caller, err := aws.Caller(ctx, d, nil, nil)
	if err != nil {
		return err
	}
	bucket, wanted := new(d.String("arn")), aws.WithIgnoredTags(d, present)
	tag := &s3control.TagResourceInput{AccountId: caller.Account, ResourceArn: bucket}
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if value, has := present[key]; !has || value != wanted[key] {
			tag.Tags = append(tag.Tags, control.Tag{Key: &key, Value: new(wanted[key])})
		}
		delete(present, key)
	}
	if len(present) > 0 { // first, to make room under the limit on tags
		_, err = client.UntagResource(ctx, &s3control.UntagResourceInput{AccountId: caller.Account, ResourceArn: bucket, TagKeys: slices.Sorted(maps.Keys(present))})
	}
	if err == nil && len(tag.Tags) > 0 {
		_, err = client.TagResource(ctx, tag)
	}
	return err
}

// replacingTags returns the set to put in place of present, for the calls that replace all tags.
func replacingTags(d *lifecycle.Data, present []types.Tag) []types.Tag {
	tags, set := aws.WithIgnoredTags(d, tagMap(present)), []types.Tag{}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		set = append(set, types.Tag{Key: &key, Value: new(tags[key])})
	}
	return set
}

func tagMap(set []types.Tag) map[string]string {
	tags := map[string]string{}
	for _, tag := range set {
		tags[convert.Val(tag.Key)] = convert.Val(tag.Value)
	}
	return tags
}

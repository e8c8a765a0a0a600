package s3

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// createBucket sends the tags along, for accounts that demand them of a new bucket. Where that is refused, for want
// of s3:TagResource or of support, they follow in a call of their own.
func createBucket(ctx context.Context, d *lifecycle.Data, client *s3.Client, in *s3.CreateBucketInput) (*s3.CreateBucketOutput, error) {
	region := types.BucketLocationConstraint(convert.If(d.String("region") != "us-east-1", d.String("region"))) // S3 wants all but its first named
	if d.Is("tags_all") {
		in.CreateBucketConfiguration = &types.CreateBucketConfiguration{LocationConstraint: region, Tags: replacingTags(d, nil)}
		out, err := client.CreateBucket(ctx, in)
		f := convert.Val(d.Fault(err))
		if !strings.Contains(f.Message, "s3:TagResource") && !slices.Contains([]string{"MalformedXML", "NotImplemented", "UnsupportedArgument"}, f.Code) {
			d.Set("tagged", convert.From(err == nil))
			return out, err
		}
	}
	in.CreateBucketConfiguration = convert.If(region != "", &types.CreateBucketConfiguration{LocationConstraint: region})
	return client.CreateBucket(ctx, in)
}

// describeBucket fills in what follows from the name and the region.
func describeBucket(_ context.Context, d *lifecycle.Data, _ *s3.HeadBucketOutput) error {
	namespace := types.BucketNamespaceGlobal
	if regexp.MustCompile(`-\d{12}-[a-z0-9-]+-an$`).MatchString(d.String("bucket")) {
		namespace = types.BucketNamespaceAccountRegional
	}
	d.Set("bucket_namespace", convert.From(namespace))
	d.SetString("hosted_zone_id", hostedZones[d.String("region")])
	return nil
}

func readObjectLock(_ context.Context, d *lifecycle.Data, out *s3.GetObjectLockConfigurationOutput) error {
	d.Set("object_lock_enabled", convert.From(convert.Val(out.ObjectLockConfiguration).ObjectLockEnabled == types.ObjectLockEnabledEnabled))
	return nil
}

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
	return err
}

// replacingTags returns the set to put in place of present. S3 has no call that changes some tags and leaves the rest.
func replacingTags(d *lifecycle.Data, present []types.Tag) []types.Tag {
	tags := map[string]string{}
	for _, tag := range present {
		tags[convert.Val(tag.Key)] = convert.Val(tag.Value)
	}
	tags = aws.WithIgnoredTags(d, tags)
	set := []types.Tag{}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		set = append(set, types.Tag{Key: &key, Value: new(tags[key])})
	}
	return set
}

// emptyings is how often a forced destroy starts over because something, such as log delivery, still writes.
const emptyings = 3

func deleteBucket(ctx context.Context, d *lifecycle.Data, client *s3.Client, in *s3.DeleteBucketInput) (*s3.DeleteBucketOutput, error) {
	for round := 0; ; round++ {
		out, err := client.DeleteBucket(ctx, in)
		if round == emptyings || !d.Bool("force_destroy") || !hasCode(d, err, "BucketNotEmpty") {
			return out, err
		}
		if err := (purge{d, client, in.Bucket, nil}).run(ctx); err != nil {
			return nil, err
		}
	}
}

func hasCode(d *lifecycle.Data, err error, code string) bool {
	f := d.Fault(err)
	return f != nil && f.Code == code
}

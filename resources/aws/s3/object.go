package s3

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

var objectKey = convert.Codec{ToAPI: cleanKey}

func cleanKey(key string) string {
	return regexp.MustCompile(`//+`).ReplaceAllString(strings.TrimLeft(strings.TrimPrefix(key, "./"), "/"), "/")
}

// sameHold accepts a lifted hold for none, since S3 never forgets that there was one.
func sameHold(old, now string) bool { return old == now || old == "OFF" && now == "" }

var encryption = []string{"server_side_encryption", "kms_key_id", "bucket_key_enabled"}

func planObject(_ context.Context, d *lifecycle.Data) error {
	if d.Known("key") && cleanKey(d.String("key")) == "" {
		return errors.New("key must name an object")
	}
	for key := range d.StringMap("metadata") {
		if key != strings.ToLower(key) {
			return fmt.Errorf("metadata key %q must be in lower case, which is how S3 stores it", key)
		}
	}
	if !d.Creating() && d.Changed(encryption...) { // each bears on the others
		d.PlanUnknown(slices.DeleteFunc(slices.Clone(encryption), d.Configured)...)
	}
	return nil
}

func askForChecksum(_ context.Context, d *lifecycle.Data, in *s3.HeadObjectInput) error {
	in.ChecksumMode = convert.If(d.Is("checksum_algorithm"), types.ChecksumModeEnabled)
	return nil
}

func describeObject(_ context.Context, d *lifecycle.Data, out *s3.HeadObjectOutput) error {
	bucket := d.String("bucket")
	if !arn.IsARN(bucket) {
		bucket = "arn:" + aws.PartitionOf(d.String("region")).ID + ":s3:::" + bucket
	}
	d.SetString("arn", bucket+"/"+cleanKey(d.String("key")))
	storeKMSKey(d, out.SSEKMSKeyId)
	return nil
}

// storeKMSKey keeps an alias, for which S3 reports the key behind it.
func storeKMSKey(d *lifecycle.Data, key *string) {
	if key == nil || !strings.Contains(d.String("kms_key_id"), ":alias/") {
		d.Set("kms_key_id", convert.FromPtr(key))
	}
}

func setHold(_ context.Context, d *lifecycle.Data, in *s3.PutObjectLegalHoldInput) error {
	status := convert.To[types.ObjectLockLegalHoldStatus](d.Get("object_lock_legal_hold_status"))
	in.LegalHold = &types.ObjectLockLegalHold{Status: cmp.Or(status, types.ObjectLockLegalHoldStatusOff)}
	return nil
}

func setRetention(_ context.Context, d *lifecycle.Data, in *s3.PutObjectRetentionInput) error {
	const date = "object_lock_retain_until_date"
	until, before := convert.Time(d.Get(date)), convert.Time(d.Old(date))
	in.Retention = &types.ObjectLockRetention{Mode: convert.To[types.ObjectLockRetentionMode](d.Get("object_lock_mode")), RetainUntilDate: until}
	shortens := before != nil && (until == nil || until.Before(*before))
	in.BypassGovernanceRetention = convert.If(shortens, &shortens)
	return nil
}

func putObjectTags(ctx context.Context, d *lifecycle.Data, client *s3.Client, in *s3.PutObjectTaggingInput) (*s3.PutObjectTaggingOutput, error) {
	present, err := client.GetObjectTagging(ctx, &s3.GetObjectTaggingInput{Bucket: in.Bucket, Key: in.Key})
	if err != nil {
		return nil, err
	}
	in.Tagging = &types.Tagging{TagSet: replacingTags(d, present.TagSet)}
	return client.PutObjectTagging(ctx, in)
}

func deleteObject(ctx context.Context, d *lifecycle.Data, client *s3.Client, in *s3.DeleteObjectInput) (*s3.DeleteObjectOutput, error) {
	if !d.Is("version_id") {
		return client.DeleteObject(ctx, in)
	}
	return nil, purge{d, client, in.Bucket, in.Key}.run(ctx)
}

package aws

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// StatObject returns the ETag of the object that s3_bucket, s3_key and s3_object_version name.
func StatObject(ctx context.Context, d *lifecycle.Data) (string, error) {
	client, err := Client(ctx, d, "s3", s3.NewFromConfig)
	if err != nil {
		return "", err
	}
	object, err := client.HeadObject(ctx, &s3.HeadObjectInput{
		Bucket:    new(d.String("s3_bucket")),
		Key:       new(d.String("s3_key")),
		VersionId: convert.If(d.Is("s3_object_version"), new(d.String("s3_object_version"))),
	})
	if err != nil {
		return "", err
	}
	return strings.Trim(convert.Val(object.ETag), `"`), nil
}

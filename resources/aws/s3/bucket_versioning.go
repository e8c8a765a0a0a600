package s3

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const (
	versioningStatus = "versioning_configuration.status"
	disabled         = "Disabled" // our word for the status that S3 leaves empty
)

var errCannotDisable = errors.New(`versioning cannot return to "Disabled" once it has been on: set status to "Suspended"`)

func refuseDisabling(_ context.Context, d *lifecycle.Data) error {
	wasOn := !d.Creating() && !d.Changed("bucket", "region") && d.Old(versioningStatus).String() != disabled
	return convert.If(wasOn && d.String(versioningStatus) == disabled, errCannotDisable)
}

// putVersioning only checks a status of Disabled, which cannot be sent.
func putVersioning(ctx context.Context, d *lifecycle.Data, client *s3.Client, in *s3.PutBucketVersioningInput) (*s3.PutBucketVersioningOutput, error) {
	if d.String(versioningStatus) != disabled {
		in.MFA = unlessEmpty(in.MFA)
		if !d.Block("versioning_configuration").Configured("mfa_delete") {
			in.VersioningConfiguration.MFADelete = ""
		}
		return client.PutBucketVersioning(ctx, in)
	}
	present, err := client.GetBucketVersioning(ctx, &s3.GetBucketVersioningInput{Bucket: in.Bucket, ExpectedBucketOwner: in.ExpectedBucketOwner})
	if err != nil {
		return nil, err
	}
	return &s3.PutBucketVersioningOutput{}, convert.If(present.Status != "", errCannotDisable)
}

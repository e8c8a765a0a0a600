package s3

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// planGrants leaves it to S3 which grants a new canned list stands for.
func planGrants(_ context.Context, d *resource.Data) error {
	if !d.Creating() && d.Changed(BucketAclAttr.Acl) && d.Configured(BucketAclAttr.Acl) {
		d.PlanUnknown(BucketAclAttr.AccessControlPolicy)
	}
	return nil
}

// importCannedACL takes acl from the import id. In BUCKET,ACL it stands where the owner's account id otherwise does.
func importCannedACL(_ context.Context, d *resource.Data, in *s3.GetBucketAclInput) error {
	if !d.Is(value.Importing) {
		return nil
	}
	d.Fill(BucketAclAttr.Acl, d.Get(BucketAclAttr.Canned))
	if second := value.Val(in.ExpectedBucketOwner); second != "" && value.ValidInteger(second) != nil {
		d.SetString(BucketAclAttr.Acl, second)
		d.SetString(BucketAclAttr.ExpectedBucketOwner, "")
		in.ExpectedBucketOwner = nil
	}
	return nil
}

// leaveACL is the delete: a bucket always has a list, and S3 does not keep the one that it had before.
func leaveACL(context.Context, *resource.Data) error { return nil }

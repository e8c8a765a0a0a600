package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestS3UploadKeepsIgnoredTags(t *testing.T) {
	c := acctest.New(t)
	config := func(text string) string {
		return `
			provider "aws" {
			  ignore_tags { keys = ["scanned"] }
			}` + s3VersionedObject("content = %q", text)
	}
	c.Run(
		resource.TestStep{Config: config("one")},
		resource.TestStep{
			PreConfig: func() {
				_, err := s3Outsider(c).PutObjectTagging(t.Context(), &s3.PutObjectTaggingInput{
					Bucket: &c.Name, Key: new("file"), Tagging: &types.Tagging{TagSet: []types.Tag{{Key: new("scanned"), Value: new("yes")}}},
				})
				c.Must(err)
			},
			Config: config("two"),
			Check: func(*terraform.State) error {
				out, err := s3Outsider(c).GetObjectTagging(t.Context(), &s3.GetObjectTaggingInput{Bucket: &c.Name, Key: new("file")})
				if err == nil && len(out.TagSet) != 1 {
					return fmt.Errorf("the new version has %d tags, want the ignored one", len(out.TagSet))
				}
				return err
			},
		},
	)
}

func TestS3UploadWithALostStartLeavesOnlyOthersOpen(t *testing.T) {
	c := acctest.New(t)
	var others *string
	c.Run(
		resource.TestStep{Config: s3VersionedBucket},
		resource.TestStep{
			PreConfig: func() {
				started, err := s3Outsider(c).CreateMultipartUpload(t.Context(), &s3.CreateMultipartUploadInput{Bucket: &c.Name, Key: new("file")})
				c.Must(err)
				others = started.UploadId
				c.Inject(sim.Fault{Service: "s3", Call: "CreateMultipartUpload", Kind: sim.Lost, Times: 1})
			},
			Config: s3VersionedObject("source = %q", c.File("large", strings.Repeat("0", 65<<20))),
			Check: func(*terraform.State) error {
				open, err := s3Outsider(c).ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: &c.Name})
				if err == nil && (len(open.Uploads) != 1 || *open.Uploads[0].UploadId != *others) {
					return fmt.Errorf("%d uploads are open, want only the outsider's", len(open.Uploads))
				}
				return err
			},
		},
	)
}

func TestS3UploadLeavesDefaultRetentionAlone(t *testing.T) {
	c := acctest.New(t)
	locking := func(config string) string {
		return strings.Replace(config, "var.name", "var.name\nobject_lock_enabled = true", 1)
	}
	c.Run(
		resource.TestStep{Config: locking(s3VersionedBucket)},
		resource.TestStep{
			PreConfig: func() {
				_, err := s3Outsider(c).PutObjectLockConfiguration(t.Context(), &s3.PutObjectLockConfigurationInput{
					Bucket: &c.Name, ObjectLockConfiguration: &types.ObjectLockConfiguration{
						ObjectLockEnabled: types.ObjectLockEnabledEnabled,
						Rule:              &types.ObjectLockRule{DefaultRetention: &types.DefaultRetention{Mode: "GOVERNANCE", Days: new(int32(1))}},
					},
				})
				c.Must(err)
			},
			Config: locking(s3VersionedObject("content = \"one\"\nforce_destroy = true")),
			Check: func(*terraform.State) error {
				out, err := s3Outsider(c).HeadObject(t.Context(), &s3.HeadObjectInput{Bucket: &c.Name, Key: new("file")})
				if err == nil && out.ObjectLockMode == "" {
					return fmt.Errorf("%s/file has no retention", c.Name)
				}
				return err
			},
		},
	)
}

func TestS3UploadOnlyForAChecksumThatIsMissing(t *testing.T) {
	c := acctest.New(t)
	imported := func(algorithm string) string {
		return s3VersionedObject("content = \"kept\"\nchecksum_algorithm = %s", algorithm) + fmt.Sprintf(`
			import {
			  to = aws_s3_object.test
			  id = "%s/file"
			}`, c.Name)
	}
	holds := func(versions int, checksum string) resource.TestCheckFunc {
		return resource.ComposeTestCheckFunc(s3Holds(t, c, "file", "kept", versions), resource.TestCheckResourceAttrSet("aws_s3_object.test", checksum))
	}
	c.Run(
		resource.TestStep{Config: s3VersionedBucket},
		resource.TestStep{
			PreConfig: func() {
				_, err := s3Outsider(c).PutObject(t.Context(), &s3.PutObjectInput{
					Bucket: &c.Name, Key: new("file"), Body: strings.NewReader("kept"), ChecksumAlgorithm: types.ChecksumAlgorithmSha256,
				})
				c.Must(err)
			},
			Config: imported(`"SHA256"`), Check: holds(1, "checksum_sha256"),
		},
		resource.TestStep{Config: imported("null"), Check: s3Holds(t, c, "file", "kept", 2)},
		resource.TestStep{Config: imported(`"SHA1"`), Check: holds(3, "checksum_sha1")},
	)
}

func TestS3UploadEncodesMetadata(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config: s3VersionedObject(`metadata = { town = "Orléans" }`),
		Check: func(*terraform.State) error {
			out, err := s3Outsider(c).HeadObject(t.Context(), &s3.HeadObjectInput{Bucket: &c.Name, Key: new("file")})
			if err == nil && !strings.EqualFold(out.Metadata["town"], "=?UTF-8?B?T3Jsw6lhbnM=?=") {
				return fmt.Errorf("S3 holds %q", out.Metadata["town"])
			}
			return err
		},
	})
}

func TestS3BucketIsCreatedWithItsTags(t *testing.T) {
	c := acctest.New(t)
	tagged := func(suffix string) string {
		return strings.Replace(s3Bucket, "var.name", `"${var.name}`+suffix+"\"\ntags = { team = \"a\" }", 1)
	}
	c.Run(
		resource.TestStep{Config: tagged("-a"), Check: c.CheckCalls("s3", "PutBucketTagging", 0)},
		resource.TestStep{
			PreConfig: func() {
				c.Inject(sim.Fault{
					Service: "s3", Call: "CreateBucket", Kind: sim.Refuse, Times: 1,
					Code: "AccessDenied", Message: "The user is not authorized to perform: s3:TagResource",
				})
			},
			Config: tagged("-b"), Check: c.CheckCalls("s3", "PutBucketTagging", 1),
		},
	)
}

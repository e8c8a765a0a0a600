package acceptance

import (
	"crypto/md5"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	s3Bucket = `
		resource "aws_s3_bucket" "test" {
		  bucket = var.name
		}`
	s3VersionedBucket = s3Bucket + `
		resource "aws_s3_bucket_versioning" "test" {
		  bucket = aws_s3_bucket.test.id
		  versioning_configuration { status = "Enabled" }
		}`
)

func s3VersionedObject(arguments string, values ...any) string {
	return s3VersionedBucket + fmt.Sprintf(`
		resource "aws_s3_object" "test" {
		  bucket = aws_s3_bucket_versioning.test.bucket
		  key    = "file"
		  `+arguments+`
		}`, values...)
}

func s3Put(t *testing.T, c *acctest.Case, key, text string) {
	_, err := s3Outsider(c).PutObject(t.Context(), &s3.PutObjectInput{Bucket: &c.Name, Key: &key, Body: strings.NewReader(text)})
	c.Must(err)
}

// s3Holds checks the newest bytes of a key, and how many versions the bucket has in all.
func s3Holds(t *testing.T, c *acctest.Case, key, text string, versions int) resource.TestCheckFunc {
	return func(*terraform.State) error {
		object, err := s3Outsider(c).GetObject(t.Context(), &s3.GetObjectInput{Bucket: &c.Name, Key: &key})
		c.Must(err)
		stored, err := io.ReadAll(object.Body)
		c.Must(err)
		c.Must(object.Body.Close())
		listed, err := s3Outsider(c).ListObjectVersions(t.Context(), &s3.ListObjectVersionsInput{Bucket: &c.Name})
		c.Must(err)
		if string(stored) != text || len(listed.Versions) != versions {
			return fmt.Errorf("the bucket has %d versions and %q is %.20q, want %d and %.20q", len(listed.Versions), key, stored, versions, text)
		}
		return nil
	}
}

func TestS3BucketIsNeverTakenOver(t *testing.T) {
	c := acctest.New(t)
	c.Keep("s3/bucket")
	_, err := s3Outsider(c).CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &c.Name})
	c.Must(err)
	refusal := regexp.MustCompile(`(?s)already exists.*import it`)
	c.Run(
		resource.TestStep{Config: s3Bucket, ExpectError: refusal},
		resource.TestStep{
			PreConfig: func() {
				c.Inject(sim.Fault{Service: "s3", Call: "HeadBucket", Kind: sim.Refuse, Status: 403, Times: 1})
			},
			Config: s3Bucket, ExpectError: refusal,
		},
	)
	c.Must(resource.ComposeTestCheckFunc(c.CheckObjects("s3/bucket", 1), c.CheckCalls("s3", "CreateBucket", 1))(nil))
}

func TestS3BucketOutlastsALostReplyAndFlickeringReads(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "s3", Call: "CreateBucket", Kind: sim.Lost, Times: 1})
	c.Inject(sim.Fault{Service: "s3", Call: "HeadBucket", Kind: sim.Missing, Skip: 3, Times: 2})
	c.Inject(sim.Fault{Service: "s3", Call: "GetObjectLockConfiguration", Kind: sim.Missing, Times: 2})
	c.Run(resource.TestStep{
		Config: `
			resource "aws_s3_bucket" "test" {
			  bucket_prefix = var.name
			  region        = "eu-west-1"
			}`,
		Check: resource.ComposeTestCheckFunc(
			c.CheckCalls("s3", "CreateBucket", 1),
			resource.TestCheckResourceAttr("aws_s3_bucket.test", "hosted_zone_id", "Z1BKCTXD74EZPE"),
			resource.TestMatchResourceAttr("aws_s3_bucket.test", "bucket_regional_domain_name", regexp.MustCompile(`^`+c.Name+`\w{26}\.s3\.eu-west-1\.amazonaws\.com$`)),
		),
	})
}

func TestS3ForceDestroyEmptiesInBulk(t *testing.T) {
	c := acctest.New(t)
	forced := strings.Replace(s3Bucket, "var.name", "var.name\nforce_destroy = true", 1)
	fill := func() {
		_, err := s3Outsider(c).PutBucketVersioning(t.Context(), &s3.PutBucketVersioningInput{
			Bucket: &c.Name, VersioningConfiguration: &types.VersioningConfiguration{Status: types.BucketVersioningStatusEnabled},
		})
		c.Must(err)
		for _, key := range []string{"a b+c%/é", "a b+c%/é", "with\ttab"} {
			s3Put(t, c, key, "text")
		}
		markers := make([]types.ObjectIdentifier, 1000)
		for i := range markers {
			if markers[i].Key = new(fmt.Sprint("key-", i%50)); i < 50 {
				s3Put(t, c, *markers[i].Key, "text")
			}
		}
		_, err = s3Outsider(c).DeleteObjects(t.Context(), &s3.DeleteObjectsInput{Bucket: &c.Name, Delete: &types.Delete{Objects: markers}})
		c.Must(err)
	}
	c.Run(
		resource.TestStep{Config: s3Bucket},
		resource.TestStep{PreConfig: fill, Config: s3Bucket, Destroy: true, ExpectError: regexp.MustCompile(`force_destroy`)},
		resource.TestStep{
			PreConfig: func() {
				c.Inject(sim.Fault{Service: "s3", Call: "DeleteObjects", Kind: sim.Refuse, Code: "SlowDown", Times: 1})
			},
			Config: forced,
		},
	)
	// The markers, the fault and two pages; only the key that XML may not carry goes by itself.
	c.Must(resource.ComposeTestCheckFunc(c.CheckCalls("s3", "DeleteObjects", 4), c.CheckCalls("s3", "DeleteObject", 1))(nil))
}

func TestS3VersioningWaitsOutStaleReads(t *testing.T) {
	c := acctest.New(t)
	status := func(status string) string { return strings.Replace(s3VersionedBucket, "Enabled", status, 1) }
	c.Run(
		resource.TestStep{Config: status("Disabled"), Check: c.CheckCalls("s3", "PutBucketVersioning", 0)},
		resource.TestStep{
			PreConfig: func() { c.Inject(sim.Fault{Service: "s3", Call: "GetBucketVersioning", Kind: sim.Stale, Times: 4}) },
			Config:    status("Enabled"),
			Check:     resource.TestCheckResourceAttr("aws_s3_bucket_versioning.test", "versioning_configuration.0.status", "Enabled"),
		},
		resource.TestStep{Config: status("Disabled"), ExpectError: regexp.MustCompile(`Suspended`)},
		resource.TestStep{Config: status("Suspended")},
	)
}

func TestS3VersioningIsNotCreatedAsDisabledOnceItWasOn(t *testing.T) {
	acctest.New(t).Run(resource.TestStep{
		Config: s3VersionedBucket + `
resource "aws_s3_bucket_versioning" "off" {
  bucket = aws_s3_bucket_versioning.test.bucket
  versioning_configuration {
    status = "Disabled"
  }
}`,
		ExpectError: regexp.MustCompile(`cannot\s+return\s+to\s+"Disabled"`),
	})
}

func TestS3ObjectFollowsItsFile(t *testing.T) {
	c := acctest.New(t)
	config := s3VersionedObject(`source = %q`, c.File("le fichier", "one"))
	c.Run(
		resource.TestStep{Config: config, Check: s3Holds(t, c, "file", "one", 1)},
		resource.TestStep{
			PreConfig: func() { c.File("le fichier", "second") },
			Config:    config,
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
				plancheck.ExpectUnknownValue("aws_s3_object.test", tfjsonpath.New("version_id")),
				plancheck.ExpectUnknownValue("aws_s3_object.test", tfjsonpath.New("etag")),
			}},
			Check: s3Holds(t, c, "file", "second", 2),
		},
		resource.TestStep{Config: s3VersionedObject("content = \"second\"\ntags = { a = \"b\" }"), Check: s3Holds(t, c, "file", "second", 2)},
		resource.TestStep{
			ResourceName: "aws_s3_object.test", ImportState: true, ImportStateId: "s3://" + c.Name + "/file",
			ImportStateVerify: true, ImportStateVerifyIgnore: []string{"content", "source", "acl", "first_"},
		},
	)
}

func TestS3ImportedObjectIsNeverEmptied(t *testing.T) {
	c := acctest.New(t)
	imported := func(arguments string) string {
		return s3VersionedObject(arguments) + fmt.Sprintf(`
			import {
			  to = aws_s3_object.test
			  id = "%s/file"
			}`, c.Name)
	}
	c.Run(
		resource.TestStep{Config: s3VersionedBucket},
		resource.TestStep{PreConfig: func() { s3Put(t, c, "file", "kept") }, Config: imported(""), Check: s3Holds(t, c, "file", "kept", 1)},
		resource.TestStep{Config: imported(`cache_control = "no-store"`), ExpectError: regexp.MustCompile(`would empty`)},
		resource.TestStep{Config: imported("content = \"\"\ncache_control = \"no-store\""), Check: s3Holds(t, c, "file", "", 2)},
	)
}

func TestS3ObjectLostReplyAddsNoVersion(t *testing.T) {
	c := acctest.New(t)
	fault := func(kind sim.Kind) func() {
		return func() { c.Inject(sim.Fault{Service: "s3", Call: "PutObject", Kind: kind, Times: 1}) }
	}
	c.Run(
		resource.TestStep{PreConfig: fault(sim.Lost), Config: s3VersionedObject(`content = "one"`), Check: s3Holds(t, c, "file", "one", 1)},
		resource.TestStep{PreConfig: fault(sim.Lost), Config: s3VersionedObject(`content = "two"`), Check: s3Holds(t, c, "file", "two", 2)},
		resource.TestStep{
			PreConfig: fault(sim.Drop), // the same bytes are there, but not from this call
			Config:    s3VersionedObject("content = \"two\"\ncache_control = \"no-store\""), Check: s3Holds(t, c, "file", "two", 3),
		},
	)
}

func TestS3ObjectInPartsSettles(t *testing.T) {
	c := acctest.New(t)
	text := strings.Repeat("0123456789", 7<<20)
	c.Inject(sim.Fault{Service: "s3", Call: "UploadPart", Kind: sim.Refuse, Status: 500, Skip: 1, Times: 1})
	c.Inject(sim.Fault{Service: "s3", Call: "CompleteMultipartUpload", Kind: sim.Lost, Times: 1})
	c.Run(resource.TestStep{
		Config: s3VersionedObject("source = %q\netag = \"%x\"\ntags = { a = \"b c\" }", c.File("large", text), md5.Sum([]byte(text))),
		Check: resource.ComposeTestCheckFunc(
			s3Holds(t, c, "file", text, 1), c.CheckCalls("s3", "UploadPart", 6),
			resource.TestMatchResourceAttr("aws_s3_object.test", "etag", regexp.MustCompile(`-5$`)),
		),
	})
}

func TestS3ObjectChangesEncryption(t *testing.T) {
	c := acctest.New(t)
	encrypted := func(how string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("aws_s3_object.test", "server_side_encryption", how)
	}
	c.Run(
		resource.TestStep{Config: s3VersionedObject(`content = "one"`), Check: encrypted("AES256")},
		resource.TestStep{Config: s3VersionedObject("content = \"one\"\nkms_key_id = \"arn:aws:kms:us-east-1:123456789012:key/k\""), Check: encrypted("aws:kms")},
		resource.TestStep{
			Config: s3VersionedObject("content = \"one\"\nserver_side_encryption = \"AES256\""),
			Check:  resource.ComposeTestCheckFunc(encrypted("AES256"), resource.TestCheckResourceAttr("aws_s3_object.test", "kms_key_id", "")),
		},
	)
}

func TestS3ObjectLocks(t *testing.T) {
	c := acctest.New(t)
	locked := func(arguments string) string {
		return strings.Replace(s3VersionedObject("content = \"one\"\n"+arguments), "var.name", "var.name\nobject_lock_enabled = true", 1)
	}
	const hold, retention = "object_lock_legal_hold_status = \"ON\"\n", "object_lock_mode = \"GOVERNANCE\"\nobject_lock_retain_until_date = \"2099-01-01T01:00:00+01:00\"\n"
	c.Run(
		resource.TestStep{Config: locked(hold)},
		resource.TestStep{Config: locked(hold), Destroy: true, ExpectError: regexp.MustCompile(`did not delete 1 object`)},
		resource.TestStep{Config: locked(retention), Check: s3Holds(t, c, "file", "one", 1)},
		resource.TestStep{Config: locked(hold + retention + "force_destroy = true")},
	)
}

func TestS3ObjectUnderItsOlderNameSparesItsNeighbours(t *testing.T) {
	c := acctest.New(t)
	neighbour := s3VersionedObject(`content_base64 = "AAE="`)
	c.Run(
		resource.TestStep{
			Config: neighbour + `
				resource "aws_s3_bucket_object" "test" {
				  bucket = aws_s3_bucket_versioning.test.bucket
				  key    = "/fil"
				}`,
			Check: s3Holds(t, c, "fil", "", 2),
		},
		resource.TestStep{Config: neighbour, Check: s3Holds(t, c, "file", "\x00\x01", 1)},
	)
}

func TestS3ObjectLeavesTheVersionsBeforeIt(t *testing.T) {
	c := acctest.New(t)
	bucket := func(config string) string {
		return strings.Replace(config, "var.name", "var.name\nforce_destroy = true", 1)
	}
	c.Run(
		resource.TestStep{Config: bucket(s3VersionedBucket)},
		resource.TestStep{PreConfig: func() { s3Put(t, c, "file", "theirs") }, Config: bucket(s3VersionedObject(`content = "one"`))},
		resource.TestStep{Config: bucket(s3VersionedObject(`content = "two"`)), Check: s3Holds(t, c, "file", "two", 3)},
		resource.TestStep{Config: bucket(s3VersionedBucket), Check: s3Holds(t, c, "file", "theirs", 1)},
		resource.TestStep{Config: bucket(s3VersionedObject("content = \"one\"\nforce_destroy = true"))},
		resource.TestStep{Config: bucket(s3VersionedBucket), Check: c.CheckObjects("s3/object", 0)},
	)
}

func TestS3HeadersWithSpaceAroundThemSettle(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config: s3VersionedObject("metadata = { before = \" a\", after = \"b \" }\ncache_control = \" no-store\"\ncontent_type = \"text/plain \""),
		Check:  s3Holds(t, c, "file", "", 1),
	})
}

func TestS3ObjectACLIsRemovedWhereACLsAreOff(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "s3", Call: "PutObjectAcl", Kind: sim.Refuse, Code: "AccessControlListNotSupported"})
	c.Run(
		resource.TestStep{Config: s3VersionedObject(`acl = "public-read"`)},
		resource.TestStep{Config: s3VersionedObject(`acl = "authenticated-read"`), ExpectError: says("AccessControlListNotSupported")},
		resource.TestStep{Config: s3VersionedObject("")},
	)
}

func TestS3ObjectThatIsCreatedBeforeDestroyLeavesNoOldVersion(t *testing.T) {
	c := acctest.New(t)
	bucket := func(config string) string {
		return strings.Replace(config, "var.name", "var.name\nforce_destroy = true", 1)
	}
	object := func(text string) string {
		return bucket(s3VersionedObject("content = %q\nlifecycle { create_before_destroy = true }", text))
	}
	c.Run(
		resource.TestStep{Config: bucket(s3VersionedBucket)},
		resource.TestStep{PreConfig: func() { s3Put(t, c, "file", "theirs") }, Config: object("one")},
		resource.TestStep{Config: object("two")},
		resource.TestStep{Config: object("three"), Taint: []string{"aws_s3_object.test"}, Check: s3Holds(t, c, "file", "three", 2)},
		resource.TestStep{Config: bucket(s3VersionedBucket), Check: s3Holds(t, c, "file", "theirs", 1)},
	)
}

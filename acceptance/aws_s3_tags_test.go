package acceptance

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestS3BucketWithABACIsRetagged(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "s3control", Call: "TagResource", Kind: sim.Lost, Times: 1})
	step := func(tags, want string) resource.TestStep {
		return resource.TestStep{
			Config: `
				provider "aws" {
				  ignore_tags { keys = ["theirs"] }
				}
				resource "aws_s3_bucket" "test" {
				  bucket = var.name
				  tags   = {` + tags + `}
				}`,
			Check: c.CheckStored("s3/bucket", "Tags", want),
		}
	}
	changed := step(`team = "b", new = "1"`, "map[new:1 team:b theirs:1]")
	changed.PreConfig = func() {
		tags := []types.Tag{{Key: new("team"), Value: new("a")}, {Key: new("old"), Value: new("1")}, {Key: new("theirs"), Value: new("1")}}
		_, err := s3Outsider(c).PutBucketTagging(t.Context(), &s3.PutBucketTaggingInput{Bucket: &c.Name, Tagging: &types.Tagging{TagSet: tags}})
		c.Must(err)
		_, err = s3Outsider(c).PutBucketAbac(t.Context(), &s3.PutBucketAbacInput{Bucket: &c.Name, AbacStatus: &types.AbacStatus{Status: types.BucketAbacStatusEnabled}})
		c.Must(err)
	}
	c.Run(step(`team = "a", old = "1"`, "map[old:1 team:a]"), changed, step("", "map[theirs:1]"))
}

func TestS3BucketKeepsATagAddedSinceThePlan(t *testing.T) {
	c := acctest.New(t)
	c.Inject(awsDenial("s3control", "*"))
	tagged := func(team string) string {
		return strings.Replace(s3Bucket, "var.name", "var.name\ntags = { team = \""+team+"\" }", 1)
	}
	dir := c.Dir(tagged("a"))
	c.Apply(dir)
	c.Rewrite(dir, tagged("b"))
	plan := c.Plan(dir)
	tags := []types.Tag{{Key: new("team"), Value: new("a")}, {Key: new("theirs"), Value: new("1")}}
	_, err := s3Outsider(c).PutBucketTagging(t.Context(), &s3.PutBucketTaggingInput{Bucket: &c.Name, Tagging: &types.Tagging{TagSet: tags}})
	c.Must(err)
	_, err = plan.Apply(t.Context())
	c.Must(err)
	c.Must(c.CheckStored("s3/bucket", "Tags", "map[team:b theirs:1]")(nil))
	c.Destroy(dir)
}

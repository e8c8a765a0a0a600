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
	"terraform.local/steady/internal/tfcli"
)

func TestAWSDefaultAndIgnoredTags(t *testing.T) {
	c := acctest.New(t)
	config := func(defaults, own string) string {
		return fmt.Sprintf(`
			provider "aws" {
			  default_tags { tags = %s }
			  ignore_tags { key_prefixes = ["scan:"] }
			}
			resource "terraform_data" "later" { input = "late" }
			resource "aws_s3_bucket" "test" {
			  bucket = var.name
			  tags   = %s
			}`, defaults, own)
	}
	inCloud := func(want string) resource.TestCheckFunc {
		return func(*terraform.State) error {
			out, err := s3Outsider(c).GetBucketTagging(t.Context(), &s3.GetBucketTaggingInput{Bucket: &c.Name})
			c.Must(err)
			tags := map[string]string{}
			for _, tag := range out.TagSet {
				tags[*tag.Key] = *tag.Value
			}
			if fmt.Sprint(tags) != want {
				return fmt.Errorf("the bucket has %v, want %s", tags, want)
			}
			return nil
		}
	}
	c.Run(
		resource.TestStep{
			Config: config(`{ a = "default", b = "default" }`, `{ b = terraform_data.later.output }`),
			Check:  inCloud("map[a:default b:late]"),
		},
		resource.TestStep{
			PreConfig: func() {
				_, err := s3Outsider(c).PutBucketTagging(t.Context(), &s3.PutBucketTaggingInput{Bucket: &c.Name, Tagging: &types.Tagging{
					TagSet: []types.Tag{{Key: new("scan:seen"), Value: new("1")}, {Key: new("stray"), Value: new("1")}},
				}})
				c.Must(err)
			},
			Config: config(`{ a = "same" }`, `{ a = "same" }`), Check: inCloud("map[a:same scan:seen:1]"),
		},
		resource.TestStep{Config: config(`{ a = "new" }`, `null`), Check: inCloud("map[a:new scan:seen:1]")},
		resource.TestStep{Config: config(`{}`, `null`), Check: inCloud("map[scan:seen:1]")},
	)
}

func TestAWSTagsWithoutAValue(t *testing.T) {
	c := acctest.New(t)
	tagged := func(tags string, count string) resource.TestStep {
		return resource.TestStep{
			Config: fmt.Sprintf(`
				resource "aws_sqs_queue" "test" {
				  name = var.name
				  tags = %s
				}`, tags),
			Check: resource.TestCheckResourceAttr("aws_sqs_queue.test", "tags_all.%", count),
		}
	}
	c.Run(tagged(`{ a = "", b = "x" }`, "2"), tagged(`{ a = "", b = "", c = "" }`, "3"), tagged(`{}`, "0"))
}

func TestAWSSettingsUnknownAtPlanTime(t *testing.T) {
	c := acctest.New(t)
	key, secret := c.Tenant().AWSCredentials()
	dir := c.Dir(fmt.Sprintf(`
		resource "terraform_data" "later" { input = { key = %q, region = "eu-west-2" } }
		provider "aws" {
		  access_key = terraform_data.later.output.key
		  secret_key = %q
		  region     = terraform_data.later.output.region
		  default_tags { tags = { site = terraform_data.later.output.region } }
		  endpoints { dynamodb = "http://127.0.0.1:1" }
		}`, key, secret) + s3Bucket)
	dir.Unsetenv("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
	c.Apply(dir)
	state, err := dir.Resources()
	c.Must(err)
	if bucket := state["aws_s3_bucket.test"].Attributes; fmt.Sprint(bucket["region"], bucket["tags_all"]) != "eu-west-2map[site:eu-west-2]" {
		t.Errorf("the bucket is in %v, with tags %v", bucket["region"], bucket["tags_all"])
	}
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestAWSProviderPointedElsewhereStops(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(s3Bucket)
	c.Apply(dir)
	for saying, block := range map[string]string{
		"belongs to account":                 `assume_role { role_arn = "arn:aws:iam::999999999999:role/other" }`,
		"the provider block points at":       `region = "ap-south-1"`,
		"Cannot confirm the AWS credentials": "access_key = \"AKIAUNKNOWN\"\nsecret_key = \"wrong\"",
		"not in allowed_account_ids":         `allowed_account_ids = ["999999999999"]`,
	} {
		c.Rewrite(dir, "provider \"aws\" {\n"+block+"\n}"+s3Bucket)
		awsApplyFails(t, dir, saying)
	}
	c.Rewrite(dir, s3Bucket)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)

	dir.Unsetenv("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
	awsApplyFails(t, dir, "No AWS credentials were found")
}

func awsApplyFails(t *testing.T, dir *tfcli.Dir, saying string) {
	t.Helper()
	result, _ := dir.Apply(t.Context())
	if problems := result.Errors(); len(problems) != 1 || !strings.Contains(problems[0].String(), saying) {
		t.Errorf("got %v, want one error that says %q", problems, saying)
	}
}

func TestAWSIdentityDataSources(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config: `
			provider "aws" { region = "cn-north-1" }
			data "aws_caller_identity" "test" {}
			data "aws_partition" "test" {}
			data "aws_region" "test" {}
			data "aws_region" "other" { endpoint = "ec2.eu-west-1.amazonaws.com" }`,
		Check: resource.ComposeAggregateTestCheckFunc(
			resource.TestCheckResourceAttr("data.aws_caller_identity.test", "id", c.Tenant().AWSAccount()),
			resource.TestCheckResourceAttrSet("data.aws_caller_identity.test", "arn"),
			resource.TestCheckResourceAttr("data.aws_partition.test", "id", "aws-cn"),
			resource.TestCheckResourceAttr("data.aws_partition.test", "reverse_dns_prefix", "cn.com.amazonaws"),
			resource.TestCheckResourceAttr("data.aws_region.test", "endpoint", "ec2.cn-north-1.amazonaws.com.cn"),
			resource.TestCheckResourceAttr("data.aws_region.other", "description", "Europe (Ireland)"),
		),
	})
}

package acceptance

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

// These tests run with no more than the official provider needs.

func awsDenial(service, call string) sim.Fault {
	return sim.Fault{Service: service, Call: call, Kind: sim.Refuse, Status: 403, Message: "The user is not authorized to perform this action."}
}

// awsWithhold denies calls that the test expects nobody to make.
func awsWithhold(c *acctest.Case, service string, calls ...string) {
	for _, call := range calls {
		c.Tenant().Inject(awsDenial(service, call))
	}
}

func TestQueueNeedsNoGetQueueUrl(t *testing.T) {
	c := acctest.New(t)
	c.Keep("sqs/queue")
	_, err := sqs.NewFromConfig(c.AWSConfig()).CreateQueue(t.Context(), &sqs.CreateQueueInput{
		QueueName: new(c.Name + "-theirs"), Attributes: map[string]string{"MaximumMessageSize": "262144"},
	})
	c.Must(err)
	oldEnough := time.Now().Add(3 * time.Second) // SQS and the Date header both count in whole seconds
	c.Inject(awsDenial("sqs", "GetQueueUrl"))
	c.Inject(sim.Fault{Service: "sqs", Call: "CreateQueue", Kind: sim.Lost, Status: 503, Times: 1})
	ours := sqsQueue("this", "")
	c.Run(
		resource.TestStep{Config: ours},
		resource.TestStep{
			PreConfig: func() { time.Sleep(time.Until(oldEnough)) },
			Config:    ours + `resource "aws_sqs_queue" "theirs" { name = "${var.name}-theirs" }`, ExpectError: says("already exists"),
		},
	)
	c.Must(c.CheckObjects("sqs/queue", 1)(nil))
}

func TestLambdaPublishesWithoutReadingVersions(t *testing.T) {
	c := newLambdaCase(t)
	c.Inject(awsDenial("lambda", "GetFunctionConfiguration"))
	qualified := awsDenial("lambda", "GetFunction")
	qualified.Target = "Qualifier="
	c.Inject(qualified)
	step := func(arguments, version string) resource.TestStep {
		return resource.TestStep{
			Config: c.config("publish = true\nsnap_start { apply_on = \"PublishedVersions\" }\n"+arguments) + lambdaAlias,
			Check:  c.CheckStored("lambda/alias", "FunctionVersion", version),
		}
	}
	c.Run(step("", "1"), step("timeout = 9", "2"))
}

func TestLambdaWhereThereIsNoCodeSigning(t *testing.T) {
	c := newLambdaCase(t)
	c.Inject(awsDenial("lambda", "GetFunctionCodeSigningConfig"))
	c.Run(resource.TestStep{Config: c.config(`region = "eu-central-2"`) + `
		data "aws_lambda_function" "this" {
		  region        = aws_lambda_function.this.region
		  function_name = aws_lambda_function.this.function_name
		}`})
}

func TestRoleDescriptionNeedsNoUpdateRole(t *testing.T) {
	c := acctest.New(t)
	awsWithhold(c, "iam", "UpdateRole")
	c.Run(
		resource.TestStep{Config: iamRole(`description = "one"`)},
		resource.TestStep{Config: iamRole(`description = "two"`), Check: c.CheckStored("iam/role", "Description", "two")},
		resource.TestStep{Config: iamRole("")},
	)
}

func TestCreatesOutlastAFaultWithoutTheRightToList(t *testing.T) {
	c := acctest.New(t)
	awsWithhold(c, "iam", "ListPolicies")
	c.Inject(sim.Fault{Service: "iam", Call: "CreatePolicy", Kind: sim.Lost, Status: 503, Times: 1})
	c.Inject(sim.Fault{Service: "s3", Call: "PutObject", Kind: sim.Refuse, Code: "SlowDown", Times: 1})
	c.Inject(sim.Fault{Service: "s3", Call: "PutObject", Kind: sim.Refuse, Status: 500, Times: 1})
	missingKey := awsDenial("s3", "HeadObject") // what S3 answers without s3:ListBucket
	missingKey.Times = 1
	c.Inject(missingKey)
	c.Run(resource.TestStep{Config: iamPolicy("this", "s3:A", "") + s3VersionedObject(`content = "one"`), Check: s3Holds(t, c, "file", "one", 1)})
}

func TestS3EmptyBucketIsForceDestroyedUnlisted(t *testing.T) {
	c := acctest.New(t)
	awsWithhold(c, "s3", "ListObject*")
	c.Run(resource.TestStep{Config: strings.Replace(s3Bucket, "var.name", "var.name\nforce_destroy = true", 1)})
}

func TestS3BucketTagsTakeEitherSetOfPermissions(t *testing.T) {
	for name, withhold := range map[string]func(*acctest.Case){
		"S3 Control's": func(c *acctest.Case) { awsWithhold(c, "s3", "*BucketTagging") },
		"S3's":         func(c *acctest.Case) { c.Inject(awsDenial("s3control", "*")) },
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			withhold(c)
			step := func(tags, want string) resource.TestStep {
				return resource.TestStep{Config: strings.Replace(s3Bucket, "var.name", "var.name\ntags = "+tags, 1), Check: c.CheckStored("s3/bucket", "Tags", want)}
			}
			c.Run(step("{ a = 1, b = 1 }", "map[a:1 b:1]"), step("{ a = 2, c = 1 }", "map[a:2 c:1]"))
		})
	}
}

func TestS3BucketWhereLockAndTagsAreUnsupported(t *testing.T) {
	for _, test := range []struct {
		region, code string
		status       int
	}{{"us-east-1", "XNotImplemented", 501}, {"us-east-1", "MethodNotAllowed", 405}, {"cn-north-1", "AccessDenied", 403}} {
		t.Run(test.code, func(t *testing.T) {
			c := acctest.New(t)
			refuse := func(service, call string) {
				c.Inject(sim.Fault{Service: service, Call: call, Kind: sim.Refuse, Status: test.status, Code: test.code})
			}
			refuse("s3", "GetObjectLockConfiguration")
			if refuse("s3control", "ListTagsForResource"); test.code != "AccessDenied" {
				refuse("s3", "GetBucketTagging")
			}
			c.Run(resource.TestStep{Config: fmt.Sprintf("provider \"aws\" { region = %q }", test.region) + s3Bucket})
		})
	}
}

func TestLambdaMappingWithNoARN(t *testing.T) {
	c := newLambdaCase(t)
	dir := c.Dir(c.config("") + lambdaMapping(lambdaStream+"tags = { a = 1 }"))
	c.Apply(dir)
	mapping := c.Objects(mappingKind)[0].Data
	delete(mapping, "EventSourceMappingArn")
	reply, err := json.Marshal(mapping)
	c.Must(err)
	c.inject(sim.Fault{Call: "GetEventSourceMapping", Kind: sim.Unreadable, Body: string(reply)})()
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Rewrite(dir, c.config("")+lambdaMapping(lambdaStream+"tags = { a = 2 }"))
	c.Apply(dir)
	c.Must(c.CheckCalls("lambda", "TagResource", 0)(nil))
	c.Tenant().ClearFaults()
	c.Destroy(dir)
}

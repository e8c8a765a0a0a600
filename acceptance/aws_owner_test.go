package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

func asAccount(account string) string {
	return fmt.Sprintf("provider \"aws\" {\nassume_role { role_arn = \"arn:aws:iam::%s:role/other\" }\n}\n", account)
}

// forgetInState takes each instance's identity, which OpenTofu does not store, and the named attributes out of state.
func forgetInState(c *acctest.Case, dir *tfcli.Dir, attributes ...string) {
	const name = "terraform.tfstate"
	saved, err := os.ReadFile(filepath.Join(dir.Path, name))
	c.Must(err)
	var state map[string]any
	c.Must(json.Unmarshal(saved, &state))
	for _, entry := range state["resources"].([]any) {
		instance := entry.(map[string]any)["instances"].([]any)[0].(map[string]any)
		delete(instance, "identity")
		for _, attribute := range attributes {
			delete(instance["attributes"].(map[string]any), attribute)
		}
	}
	saved, err = json.Marshal(state)
	c.Must(err)
	c.Must(dir.WriteFile(name, saved))
}

func TestAnotherAccountForgetsNoAWSType(t *testing.T) {
	c := newLambdaCase(t)
	config := c.config("publish = true") + lambdaAlias + lambdaMapping(lambdaStream) + s3VersionedObject(`content = "a"`) + "\n" +
		sqsQueue("this", "") + logGroup("") + iamPolicy("this", "s3:A", "") + parameter("this", "String", `value = "a"`) + fmt.Sprintf(`
		resource "aws_sns_topic" "this" { name = var.name }
		resource "aws_iam_role_policy" "this" {
		  role   = aws_iam_role.this.name
		  policy = aws_iam_policy.this.policy
		}
		resource "aws_iam_role_policy_attachment" "this" {
		  role       = aws_iam_role.this.name
		  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
		}
		resource "aws_lambda_permission" "this" {
		  function_name = aws_lambda_function.this.function_name
		  action        = "lambda:InvokeFunction"
		  principal     = "s3.amazonaws.com"
		}
		resource "aws_lambda_function_url" "this" {
		  function_name      = aws_lambda_function.this.function_name
		  authorization_type = "NONE"
		}
		resource "aws_lambda_layer_version" "this" {
		  layer_name = var.name
		  filename   = %q
		}
		resource "aws_lambda_layer_version_permission" "this" {
		  layer_name     = aws_lambda_layer_version.this.layer_name
		  version_number = aws_lambda_layer_version.this.version
		  statement_id   = "all"
		  action         = "lambda:GetLayerVersion"
		  principal      = "*"
		}`, c.zip)
	dir := c.Dir(config)
	c.Apply(dir)
	state, err := dir.Resources()
	c.Must(err)
	c.Rewrite(dir, asAccount("123456789012")) // the first tenant's; with no resource configured, no error hides another's
	for _, forgotten := range [][]string{nil, {"owner_account_id", "first_version_id", "first_upload_time", "public_statement_ids"}} {
		forgetInState(c.Case, dir, forgotten...)
		plan, _ := dir.Plan(t.Context(), "-refresh-only")
		for address, instance := range state {
			stops := func(problem tfcli.Diagnostic) bool {
				return strings.Contains(problem.Summary, instance.Type+" ") && strings.Contains(problem.Detail, "the provider block points at")
			}
			if !slices.ContainsFunc(plan.Errors(), stops) {
				t.Errorf("without %v, the refresh of %s did not stop", forgotten, address)
			}
		}
	}
	c.Rewrite(dir, config)
	c.Must(dir.CheckEmptyPlan(t.Context(), "-refresh=false"))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestStateWithAnARNNeedsNoRecordedAccount(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(sqsQueue("this", ""))
	c.Apply(dir)
	forgetInState(c, dir, "owner_account_id")
	state, err := dir.Resources()
	c.Must(err)
	_, err = sqs.NewFromConfig(c.AWSConfig()).DeleteQueue(t.Context(), &sqs.DeleteQueueInput{QueueUrl: new(state["aws_sqs_queue.this"].Attributes["url"].(string))})
	c.Must(err)
	c.Apply(dir)
	c.Must(c.CheckObjects("sqs/queue", 1)(nil))
	c.Destroy(dir)
}

func TestLambdaAliasOnAnotherAccountsFunction(t *testing.T) {
	c := newLambdaCase(t)
	theirs := c.Dir(c.config(""))
	c.Apply(theirs)
	ours := c.Dir(asAccount("999999999999") + fmt.Sprintf(`
		resource "aws_lambda_alias" "this" {
		  name             = "live"
		  function_name    = %[1]q
		  function_version = "$LATEST"
		}
		resource "aws_lambda_function_url" "this" {
		  function_name      = %[1]q
		  authorization_type = "AWS_IAM"
		}`, c.Objects(lambdaKind)[0].ID))
	c.Apply(ours)
	c.Must(ours.CheckEmptyPlan(t.Context()))
	forgetInState(c.Case, ours, "owner_account_id")
	c.Must(ours.CheckEmptyPlan(t.Context()))
	_, err := ours.Destroy(t.Context())
	c.Must(err)
	c.Must(c.CheckObjects("lambda/alias", 0)(nil))
	c.Destroy(theirs)
}

func TestAWSImportTakesTheRegionFromTheId(t *testing.T) {
	c := newLambdaCase(t)
	const region = `region = "us-west-2"`
	config := c.config(region) + "\n" + sqsQueue("this", region) + parameter("this", "String", region+"\nvalue = \"a\"")
	made := c.Dir(config)
	c.Apply(made)
	state, err := made.Resources()
	c.Must(err)
	function, err := lambdaOutsider(c.Case).GetFunction(t.Context(), &lambda.GetFunctionInput{FunctionName: &c.Name}, func(o *lambda.Options) { o.Region = "us-west-2" })
	c.Must(err)
	dir := c.Dir("")
	queue := fmt.Sprintf("id = %q", state["aws_sqs_queue.this"].Attributes["url"])
	if c.CLI().Name == "terraform" {
		queue = fmt.Sprintf("identity = { url = %q }", state["aws_sqs_queue.this"].Attributes["url"])
	}
	c.Rewrite(dir, config+fmt.Sprintf(`
		import {
		  to = aws_sqs_queue.this
		  %s
		}
		import {
		  to = aws_lambda_function.this
		  id = %q
		}
		import {
		  to = aws_iam_role.this
		  id = %q
		}
		import {
		  to = aws_ssm_parameter.this
		  id = "/%[3]s/setting@us-west-2"
		}`, queue, *function.Configuration.FunctionArn, c.Name))
	if summary := c.Plan(dir).Summary(); !strings.Contains(summary, "4 to import, 0 to add") {
		t.Errorf("the plan is %q", summary)
	}
	c.Destroy(made)
}

func TestAWSCreatesWithTheAccountUnknown(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "iam", Call: "CreatePolicy", Kind: sim.Lost, Times: 1})
	const topic = "\nresource \"aws_sns_topic\" %q { name = var.name }\n"
	config := `
		provider "aws" {
		  skip_credentials_validation = true
		  skip_requesting_account_id  = true
		}` + s3Bucket + fmt.Sprintf(topic, "this") + iamPolicy("this", "s3:A", "")
	c.Run(
		resource.TestStep{Config: config, Check: resource.ComposeTestCheckFunc(c.CheckCalls("iam", "CreatePolicy", 1), c.CheckCalls("sts", "GetCallerIdentity", 0))},
		resource.TestStep{Config: config + fmt.Sprintf(topic, "twin"), ExpectError: says("already exists")},
	)
}

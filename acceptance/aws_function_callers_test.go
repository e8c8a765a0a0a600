package acceptance

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/sandbox/sim"
)

const mappingKind = "lambda/event-source-mapping"

func TestLambdaPermissionsSettleAndTakeTurns(t *testing.T) {
	c := newLambdaCase(t)
	const held = 50 * time.Millisecond
	c.inject(sim.Fault{Call: "AddPermission", Kind: sim.Delay, Delay: held})()
	config := func(count int) string {
		return c.config("") + fmt.Sprintf(`
			resource "aws_lambda_permission" "this" {
			  count         = %d
			  function_name = count.index %% 2 == 0 ? aws_lambda_function.this.arn : aws_lambda_function.this.function_name
			  statement_id  = "caller-${count.index}"
			  action        = "lambda:InvokeFunction"
			  principal     = "11112222333${count.index}"
			}
			resource "aws_lambda_function_url" "this" {
			  function_name      = aws_lambda_function.this.function_name
			  authorization_type = "NONE"
			}`, count)
	}
	tookTurns := func(*terraform.State) error {
		writes := slices.DeleteFunc(c.Tenant().Calls(), func(call sim.Call) bool { return call.Call != "AddPermission" })
		for i := 1; i < len(writes); i++ {
			if writes[i].Time.Sub(writes[i-1].Time) < held {
				return fmt.Errorf("write %d began before write %d had its reply", i+1, i)
			}
		}
		return nil
	}
	c.Run(
		resource.TestStep{Config: config(8), Check: resource.ComposeTestCheckFunc(c.CheckObjects("lambda/permission", 10), tookTurns)},
		resource.TestStep{
			ResourceName: "aws_lambda_permission.this[2]", ImportState: true, ImportStateVerify: true,
			ImportStateIdFunc: func(*terraform.State) (string, error) { return c.Objects(lambdaKind)[0].ID + "/caller-2", nil },
		},
		resource.TestStep{Config: config(3), Check: c.CheckObjects("lambda/permission", 5)},
	)
}

func TestLambdaLayerPermissionsEachKeepTheirStatement(t *testing.T) {
	c := newLambdaCase(t)
	config := func(count int) string {
		return fmt.Sprintf(`
			resource "aws_lambda_layer_version" "this" {
			  layer_name = var.name
			  filename   = %q
			}
			resource "aws_lambda_layer_version_permission" "this" {
			  count          = %d
			  layer_name     = aws_lambda_layer_version.this.layer_arn
			  version_number = aws_lambda_layer_version.this.version
			  statement_id   = "reader-${count.index}"
			  action         = "lambda:GetLayerVersion"
			  principal      = "11112222333${count.index}"
			}`, c.zip, count)
	}
	const kind, address = "lambda/layer-version-permission", "aws_lambda_layer_version_permission.this[1]"
	c.Run(
		resource.TestStep{Config: config(4), Check: c.CheckObjects(kind, 4)},
		resource.TestStep{ResourceName: address, ImportState: true, ImportStateId: c.Name + ",1", ExpectError: regexp.MustCompile(`several\s+statements`)},
		resource.TestStep{ResourceName: address, ImportState: true, ImportStateId: c.Name + ",1,reader-1", ImportStateCheck: func(states []*terraform.InstanceState) error {
			if principal := states[0].Attributes["principal"]; principal != "111122223331" {
				return fmt.Errorf("imported the statement of %s", principal)
			}
			return nil
		}},
		resource.TestStep{Config: config(1), Check: c.CheckStored(kind, "Sid", "reader-0")},
	)
}

func lambdaMapping(arguments string) string {
	return `
		resource "aws_lambda_event_source_mapping" "this" {
		  function_name = aws_lambda_function.this.function_name
		  ` + arguments + "\n}"
}

const lambdaStream = `
	event_source_arn  = "arn:aws:kinesis:us-east-1:111122223333:stream/clicks"
	starting_position = "AT_TIMESTAMP"
	starting_position_timestamp = "2026-01-01T01:00:00+01:00"
`

func TestLambdaAdoptsAfterLostReplies(t *testing.T) {
	c := newLambdaCase(t)
	var checks []resource.TestCheckFunc
	for _, call := range []string{"CreateFunction", "CreateAlias", "AddPermission", "CreateFunctionUrlConfig", "CreateEventSourceMapping"} {
		c.inject(sim.Fault{Call: call, Kind: sim.Lost, Status: 500, Times: 1})()
		checks = append(checks, c.CheckCalls("lambda", call, 1))
	}
	c.Run(resource.TestStep{
		Check: resource.ComposeAggregateTestCheckFunc(append(checks, c.CheckObjects("lambda/function-version", 1))...),
		Config: c.config("publish = true\nreserved_concurrent_executions = 2\ntags = { a = 1 }") + lambdaAlias + lambdaMapping(lambdaStream+"enabled = false") + `
			resource "aws_lambda_permission" "this" {
			  function_name = aws_lambda_function.this.function_name
			  action        = "lambda:InvokeFunction"
			  principal     = "arn:aws:iam::111122223333:root"
			}
			resource "aws_lambda_function_url" "this" {
			  function_name      = aws_lambda_function.this.function_name
			  authorization_type = "AWS_IAM"
			}`,
	})
}

func TestLambdaMapsAStream(t *testing.T) {
	c := newLambdaCase(t)
	c.Run(
		resource.TestStep{Check: c.CheckStored(mappingKind, "MaximumRetryAttempts", "0"), Config: c.config("") + lambdaMapping(lambdaStream+fmt.Sprintf(`
			batch_size                     = 7
			maximum_retry_attempts         = 0
			maximum_record_age_in_seconds  = 600
			parallelization_factor         = 2
			tumbling_window_in_seconds     = 30
			bisect_batch_on_function_error = true
			kms_key_arn                    = %q
			destination_config {
			  on_failure { destination_arn = "arn:aws:sqs:us-east-1:111122223333:dropped" }
			}`, lambdaKey))},
		resource.TestStep{Config: c.config("") + lambdaMapping(lambdaStream), Check: resource.ComposeAggregateTestCheckFunc(
			c.CheckStored(mappingKind, "BatchSize", "100"), c.CheckStored(mappingKind, "TumblingWindowInSeconds", "0"),
			c.CheckStored(mappingKind, "DestinationConfig", "map[OnFailure:map[]]"), c.CheckCalls("lambda", "CreateEventSourceMapping", 1),
		)},
	)
}

func TestLambdaMapsKafka(t *testing.T) {
	c := newLambdaCase(t)
	config := func(registry, more string) string {
		return c.config("") + lambdaMapping(fmt.Sprintf(`
			topics            = ["clicks"]
			starting_position = "LATEST"
			self_managed_event_source { endpoints = { KAFKA_BOOTSTRAP_SERVERS = "b.example.com:9092,a.example.com:9092" } }
			source_access_configuration {
			  type = "VPC_SUBNET"
			  uri  = "subnet:subnet-1"
			}
			self_managed_kafka_event_source_config {
			  consumer_group_id = "workers"
			  %s
			}
			%s`, registry, more))
	}
	c.Run(
		resource.TestStep{Config: config(`
			schema_registry_config {
			  schema_registry_uri = "https://schemas.example.com"
			  event_record_format = "JSON"
			  schema_validation_config { attribute = "VALUE" }
			}`, "provisioned_poller_config { maximum_pollers = 5 }")},
		resource.TestStep{ResourceName: "aws_lambda_event_source_mapping.this", ImportState: true, ImportStateVerify: true, ImportStateVerifyIgnore: []string{"function_name"}},
		resource.TestStep{Config: config("", ""), Check: resource.ComposeTestCheckFunc(
			c.CheckStored(mappingKind, "ProvisionedPollerConfig", "<nil>"), c.CheckCalls("lambda", "CreateEventSourceMapping", 1),
		)},
	)
}

func TestLambdaMappingThatLambdaDisablesIsAnError(t *testing.T) {
	c := newLambdaCase(t)
	c.inject(sim.Fault{Call: "CreateEventSourceMapping", Kind: sim.State, Times: 1, Message: "PROBLEM: unreachable"})()
	c.Run(resource.TestStep{Config: c.config("") + lambdaMapping(lambdaStream), ExpectError: regexp.MustCompile("unreachable")})
}

func TestLambdaStackRefreshesInFewCalls(t *testing.T) {
	c := newLambdaCase(t)
	examples, err := scenario.Find("aws")
	c.Must(err)
	dir, err := examples[0].Prepare(t.Context(), c.CLI(), c.Tenant().Env())
	c.Must(err)
	c.Apply(dir)
	before := len(c.Tenant().Calls())
	c.Must(dir.CheckEmptyPlan(t.Context()))
	calls := c.Tenant().Calls()[before:]
	if t.Log(calls); len(calls) > 23 {
		t.Errorf("the refresh took %d calls, want at most 23", len(calls))
	}
	c.Destroy(dir)
}

func lambdaURL(authorization string) string {
	return fmt.Sprintf(`
		resource "aws_lambda_function_url" "this" {
		  function_name      = aws_lambda_function.this.function_name
		  authorization_type = %q
		}`, authorization)
}

func TestLambdaURLTakesBackOnlyItsOwnStatements(t *testing.T) {
	c := newLambdaCase(t)
	const kind = "lambda/permission"
	theirs := c.config("") + `
		resource "aws_lambda_permission" "theirs" {
		  function_name          = aws_lambda_function.this.function_name
		  statement_id           = "FunctionURLAllowPublicAccess"
		  action                 = "lambda:InvokeFunctionUrl"
		  principal              = "*"
		  function_url_auth_type = "NONE"
		}`
	lost := c.inject(sim.Fault{Call: "AddPermission", Kind: sim.Lost, Status: 503, Times: 1})
	c.Run(
		resource.TestStep{PreConfig: lost, Config: c.config("") + lambdaURL("NONE"), Check: c.CheckObjects(kind, 2)},
		resource.TestStep{Config: c.config("") + lambdaURL("AWS_IAM"), Check: c.CheckObjects(kind, 0)},
		resource.TestStep{Config: theirs + lambdaURL("AWS_IAM")},
		resource.TestStep{PreConfig: lost, Config: theirs + lambdaURL("NONE"), Check: c.CheckObjects(kind, 2)},
		resource.TestStep{Config: theirs, Check: c.CheckStored(kind, "Sid", "FunctionURLAllowPublicAccess")},
		resource.TestStep{Config: theirs + lambdaURL("NONE")},
		resource.TestStep{PreConfig: func() { c.Inject(awsDenial("lambda", "RemovePermission")) }, Config: theirs, Check: c.CheckObjects(kind, 2)},
		resource.TestStep{PreConfig: c.Tenant().ClearFaults, Config: theirs},
	)
}

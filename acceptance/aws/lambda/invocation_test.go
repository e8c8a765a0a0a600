package lambda

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func function(c *acctest.Case) string {
	return fmt.Sprintf(`
		resource "aws_iam_role" "this" {
		  name = var.name
		  assume_role_policy = jsonencode({
		    Version   = "2012-10-17"
		    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
		  })
		}
		resource "aws_lambda_function" "this" {
		  function_name = var.name
		  role          = aws_iam_role.this.arn
		  runtime       = "python3.13"
		  handler       = "main.handle"
		  filename      = %q
		  publish       = true
		}`, c.Zip("code.zip", map[string]string{"main.py": "pass"}))
}

func TestFailedAllocationGivesItsReasonAndIsPlannedAgain(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Deployment: 200 * time.Millisecond})
	parents := function(c)
	config := func(count int) string {
		return parents + fmt.Sprintf(`
			resource "aws_lambda_provisioned_concurrency_config" "this" {
			  function_name                     = aws_lambda_function.this.function_name
			  qualifier                         = aws_lambda_function.this.version
			  provisioned_concurrent_executions = %d
			}`, count)
	}
	allocated := func(count string) resource.TestCheckFunc {
		return c.CheckStored("lambda/provisioned-concurrency-config", "AllocatedProvisionedConcurrentExecutions", count)
	}
	failOnce := func() {
		c.Inject(sim.Fault{Service: "lambda", Call: "PutProvisionedConcurrencyConfig", Kind: sim.State, Message: "FUNCTION_ERROR_INIT_FAILURE", Times: 1})
	}
	c.Run(
		resource.TestStep{Config: config(1), Check: allocated("1")},
		resource.TestStep{PreConfig: failOnce, Config: config(2), ExpectError: regexp.MustCompile("FUNCTION_ERROR_INIT_FAILURE")},
		resource.TestStep{Config: config(2), Check: allocated("2")},
	)
}

func TestInvokeConfigImportsByARN(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: function(c) + `
			resource "aws_lambda_function_event_invoke_config" "this" {
			  function_name = aws_lambda_function.this.arn
			  qualifier     = aws_lambda_function.this.version
			}`},
		resource.TestStep{ResourceName: "aws_lambda_function_event_invoke_config.this", ImportState: true, ImportStateVerify: true},
	)
}

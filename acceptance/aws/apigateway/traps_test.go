package apigateway

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const api = `
	resource "aws_api_gateway_rest_api" "this" {
	  name = var.name
	}
	locals {
	  api = aws_api_gateway_rest_api.this.id
	}
`

// route is a path with a method, an integration and their responses.
func route(method, integration string) string {
	return api + fmt.Sprintf(`
		resource "aws_api_gateway_resource" "this" {
		  rest_api_id = local.api
		  parent_id   = aws_api_gateway_rest_api.this.root_resource_id
		  path_part   = "orders"
		}
		resource "aws_api_gateway_method" "this" {
		  rest_api_id = local.api
		  resource_id = aws_api_gateway_resource.this.id
		  http_method = "GET"
		  %s
		}
		resource "aws_api_gateway_integration" "this" {
		  rest_api_id = local.api
		  resource_id = aws_api_gateway_resource.this.id
		  http_method = aws_api_gateway_method.this.http_method
		  type        = "MOCK"
		  %s
		}
		resource "aws_api_gateway_method_response" "this" {
		  rest_api_id = local.api
		  resource_id = aws_api_gateway_resource.this.id
		  http_method = aws_api_gateway_method.this.http_method
		  status_code = "200"
		}
		resource "aws_api_gateway_integration_response" "this" {
		  rest_api_id = local.api
		  resource_id = aws_api_gateway_resource.this.id
		  http_method = aws_api_gateway_integration.this.http_method
		  status_code = aws_api_gateway_method_response.this.status_code
		}
	`, method, integration)
}

func deployed(deployment, stage string) string {
	return fmt.Sprintf(`
		resource "aws_api_gateway_deployment" "this" {
		  rest_api_id = local.api
		  depends_on  = [aws_api_gateway_integration_response.this]
		  %s
		}
		resource "aws_api_gateway_stage" "this" {
		  rest_api_id   = local.api
		  deployment_id = aws_api_gateway_deployment.this.id
		  stage_name    = "live"
		  %s
		}
		resource "aws_api_gateway_method_settings" "this" {
		  rest_api_id = local.api
		  stage_name  = aws_api_gateway_stage.this.stage_name
		  method_path = "*/*"
		  settings {
		    metrics_enabled = true
		  }
		}
	`, deployment, stage)
}

const (
	open       = "authorization = \"NONE\"\n"
	authorizer = `
		resource "aws_api_gateway_authorizer" "this" {
		  rest_api_id   = local.api
		  name          = "users"
		  type          = "COGNITO_USER_POOLS"
		  provider_arns = ["arn:aws:cognito-idp:us-east-1:111122223333:userpool/%s"]
		}
	`
)

func callsOf(c *acctest.Case, name string) []sim.Call {
	return slices.DeleteFunc(c.Tenant().Calls(), func(call sim.Call) bool { return call.Call != name })
}

func TestWritesToOneAPITakeTurns(t *testing.T) {
	c := acctest.New(t)
	const takes = 200 * time.Millisecond
	c.Inject(sim.Fault{Service: "apigateway", Call: "PutMethod", Kind: sim.Delay, Delay: takes})
	c.Run(resource.TestStep{Config: api + `
		resource "aws_api_gateway_method" "this" {
		  count         = 4
		  rest_api_id   = local.api
		  resource_id   = aws_api_gateway_rest_api.this.root_resource_id
		  http_method   = ["GET", "PUT", "POST", "DELETE"][count.index]
		  authorization = "NONE"
		}
	`})
	calls := callsOf(c, "PutMethod")
	for i := range 3 {
		if gap := calls[i+1].Time.Sub(calls[i].Time); gap < takes {
			t.Errorf("a write began %s after one that took %s", gap, takes)
		}
	}
}

func TestTwoAPIsAreDeletedWithinTheQuota(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config: `
			resource "aws_api_gateway_rest_api" "this" {
			  count = 2
			  name  = var.name
			}`,
		Check: func(*terraform.State) error { c.Tenant().EnforceQuotas(true); return nil },
	})
	calls := callsOf(c, "DeleteRestApi")
	if took := calls[len(calls)-1].Time.Sub(calls[0].Time); !calls[1].Throttled || len(calls) > 7 || took > time.Minute {
		t.Errorf("want a few throttled calls, and the second API gone soon after 30 s; got %v in %s", calls, took)
	}
}

func TestLostRepliesMakeNothingTwice(t *testing.T) {
	c := acctest.New(t)
	var once []resource.TestCheckFunc
	for _, call := range []string{
		"CreateResource", "PutMethod", "PutMethodResponse", "CreateDeployment", "CreateStage", "CreateAuthorizer", "CreateModel",
		"CreateRequestValidator", "CreateApiKey", "CreateUsagePlan", "CreateUsagePlanKey",
	} {
		c.Inject(sim.Fault{Service: "apigateway", Call: call, Kind: sim.Lost, Times: 1})
		once = append(once, c.CheckCalls("apigateway", call, 1))
	}
	c.Run(resource.TestStep{
		Config: route(open, "") + deployed("", "") + fmt.Sprintf(authorizer, "a") + `
			resource "aws_api_gateway_model" "this" {
			  rest_api_id  = local.api
			  name         = "Order"
			  content_type = "application/json"
			  schema       = jsonencode({ type = "object" })
			}
			resource "aws_api_gateway_request_validator" "this" {
			  rest_api_id = local.api
			  name        = "body"
			}
			resource "aws_api_gateway_api_key" "this" {
			  name = var.name
			}
			resource "aws_api_gateway_usage_plan" "this" {
			  name = var.name
			}
			resource "aws_api_gateway_usage_plan_key" "this" {
			  usage_plan_id = aws_api_gateway_usage_plan.this.id
			  key_id        = aws_api_gateway_api_key.this.id
			  key_type      = "API_KEY"
			}`,
		Check: resource.ComposeTestCheckFunc(append(once,
			resource.TestCheckResourceAttrPair("aws_api_gateway_api_key.this", "value", "aws_api_gateway_usage_plan_key.this", "value"))...),
	})
}

// A second remove of the same parameter would be refused.
func TestAPatchIsSentAgainOnlyIfItDidNotRun(t *testing.T) {
	c := acctest.New(t)
	step := func(header string, kind sim.Kind, sent int) resource.TestStep {
		return resource.TestStep{
			PreConfig: func() {
				if kind != "" {
					c.Inject(sim.Fault{Service: "apigateway", Call: "UpdateMethod", Kind: kind, Times: 1})
				}
			},
			Config: route(open+fmt.Sprintf(`request_parameters = { "method.request.header.%s" = true }`, header), ""),
			Check:  c.CheckCalls("apigateway", "UpdateMethod", sent),
		}
	}
	c.Run(step("A", "", 0), step("B", sim.Lost, 1), step("C", sim.Drop, 3))
}

func TestReplacedParentsTakeTheirChildrenAlong(t *testing.T) {
	c := acctest.New(t)
	never := route(open, `passthrough_behavior = "NEVER"`) + deployed("", "")
	c.Run(
		resource.TestStep{Config: route(open, "") + deployed("", "")},
		resource.TestStep{Config: never, Check: c.CheckCalls("apigateway", "PutIntegrationResponse", 2)},
		resource.TestStep{
			Config: never, Taint: []string{"aws_api_gateway_method.this", "aws_api_gateway_stage.this"},
			Check: resource.ComposeTestCheckFunc(c.CheckCalls("apigateway", "PutIntegrationResponse", 3),
				c.CheckCalls("apigateway", "PutMethodResponse", 2), c.CheckCalls("apigateway", "UpdateStage", 3)),
		},
	)
}

func TestAnIntegrationOutlastsItsReplacementUnderADeployment(t *testing.T) {
	c := acctest.New(t)
	config := func(behavior string) string {
		return route(open, fmt.Sprintf("passthrough_behavior = %q", behavior)) + deployed(`
			triggers = { behavior = aws_api_gateway_integration.this.passthrough_behavior }
			lifecycle { create_before_destroy = true }`, "")
	}
	c.Run(resource.TestStep{Config: config("NEVER")}, resource.TestStep{
		Config: config("WHEN_NO_TEMPLATES"),
		Check: resource.ComposeTestCheckFunc(c.CheckStored("apigateway/integration", "passthroughBehavior", "WHEN_NO_TEMPLATES"),
			c.CheckObjects("apigateway/integration-response", 1), c.CheckObjects("apigateway/deployment", 1), c.CheckCalls("apigateway", "DeleteStage", 0)),
	})
}

func TestAccessLogsWaitForTheAccountsNewRole(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Propagation: 5 * time.Second})
	c.Run(resource.TestStep{Config: route(open, "") + deployed("", `
		access_log_settings {
		  destination_arn = "arn:aws:logs:us-east-1:111122223333:log-group:access"
		  format          = "$context.requestId"
		}`) + `
		resource "aws_iam_role" "this" {
		  name               = var.name
		  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "apigateway.amazonaws.com" } }] })
		  depends_on         = [aws_api_gateway_deployment.this]
		}
		resource "aws_api_gateway_account" "this" {
		  cloudwatch_role_arn = aws_iam_role.this.arn
		}`,
	})
	for _, name := range []string{"UpdateAccount", "UpdateStage"} {
		if first := callsOf(c, name)[0]; first.Status != http.StatusBadRequest {
			t.Errorf("%s met no refusal to wait out", first)
		}
	}
}

func TestAnAuthorizersPoolIsSwappedAndOneInUseIsLeft(t *testing.T) {
	c := acctest.New(t)
	guarded := func(id string) string {
		return route("authorization = \"COGNITO_USER_POOLS\"\nauthorizer_id = "+id, "")
	}
	const reference = "aws_api_gateway_authorizer.this.id"
	c.Run(
		resource.TestStep{Config: guarded(reference) + fmt.Sprintf(authorizer, "a")},
		resource.TestStep{Config: guarded(reference) + fmt.Sprintf(authorizer, "b"), Check: c.CheckCalls("apigateway", "UpdateAuthorizer", 1)},
		resource.TestStep{Config: route(open, ""), Check: c.CheckObjects("apigateway/authorizer", 1)},
	)
}

func TestAnErrorNeverShowsAKey(t *testing.T) {
	c := acctest.New(t)
	const key = "a-key-that-callers-send"
	c.Inject(sim.Fault{Service: "apigateway", Call: "CreateApiKey", Kind: sim.Refuse, Code: "BadRequestException", Message: "Key " + key + " is weak"})
	c.Run(resource.TestStep{
		Config:      fmt.Sprintf("resource \"aws_api_gateway_api_key\" \"this\" {\nname = var.name\nvalue = %q\n}", key),
		ExpectError: regexp.MustCompile(`Key\s+\(hidden\)\s+is\s+weak`),
	})
}

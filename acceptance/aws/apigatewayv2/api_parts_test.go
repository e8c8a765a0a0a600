package apigatewayv2

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const httpAPI = `
	resource "aws_apigatewayv2_api" "this" {
	  name          = var.name
	  protocol_type = "HTTP"
	}`

func TestWritesToOneAPIGoOneAtATime(t *testing.T) {
	c := acctest.New(t)
	const routes, takes = 5, 200 * time.Millisecond
	c.Inject(sim.Fault{Service: "apigatewayv2", Call: "CreateRoute", Kind: sim.Delay, Delay: takes})
	c.Run(resource.TestStep{
		Config: httpAPI + fmt.Sprintf(`
			resource "aws_apigatewayv2_route" "these" {
			  count     = %d
			  api_id    = aws_apigatewayv2_api.this.id
			  route_key = "GET /${count.index}"
			}`, routes),
		Check: resource.ComposeTestCheckFunc(c.CheckObjects("apigatewayv2/route", routes), func(*terraform.State) error {
			sent := slices.DeleteFunc(c.Tenant().Calls(), func(call sim.Call) bool { return call.Call != "CreateRoute" })
			for i := 1; i < len(sent); i++ {
				if gap := sent[i].Time.Sub(sent[i-1].Time); gap < takes {
					return fmt.Errorf("a route was sent %s after another, which takes %s", gap, takes)
				}
			}
			return nil
		}),
	})
}

// Modules make one integration for each route, so many are alike in all but their ids.
func TestIntegrationsThatAreAlikeEachFindTheirOwn(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "apigatewayv2", Call: "CreateIntegration", Kind: sim.Lost, Skip: 1, Times: 2})
	c.Run(resource.TestStep{
		Config: httpAPI + `
			resource "aws_apigatewayv2_integration" "these" {
			  count            = 4
			  api_id           = aws_apigatewayv2_api.this.id
			  integration_type = "AWS_PROXY"
			  integration_uri  = "arn:aws:lambda:us-east-1:111122223333:function:shop"
			}
			output "distinct" { value = tostring(length(toset(aws_apigatewayv2_integration.these[*].id))) }`,
		Check: resource.ComposeTestCheckFunc(
			resource.TestCheckOutput("distinct", "4"),
			c.CheckObjects("apigatewayv2/integration", 4),
			c.CheckCalls("apigatewayv2", "CreateIntegration", 4),
		),
	})
}

func TestStageOfAnHTTPAPIGetsOnlyWhatItTakes(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{
		Config: httpAPI + `
			resource "aws_apigatewayv2_stage" "this" {
			  api_id = aws_apigatewayv2_api.this.id
			  name   = "$default"
			  default_route_settings {
			    data_trace_enabled       = false
			    detailed_metrics_enabled = true
			  }
			}
			output "at_root" { value = tostring(aws_apigatewayv2_stage.this.invoke_url == "${aws_apigatewayv2_api.this.api_endpoint}/") }`,
		Check: resource.ComposeTestCheckFunc(
			resource.TestCheckOutput("at_root", "true"),
			// A limit of 0 would let no request through.
			c.CheckStored("apigatewayv2/stage", "defaultRouteSettings", "map[detailedMetricsEnabled:true]"),
		),
	})
}

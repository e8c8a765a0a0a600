package acceptance

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"terraform.local/steady/sandbox/sim"
)

// lambdaKey is never looked up, like the other ARNs here of services that the sandbox lacks.
const lambdaKey = "arn:aws:kms:us-east-1:111122223333:key/11111111-1111-1111-1111-111111111111"

func TestLambdaSetsAndClearsWhatNeedsOtherServices(t *testing.T) {
	c := newLambdaCase(t)
	cleared := []resource.TestCheckFunc{c.CheckStored(lambdaKind, "Environment", "map[Variables:map[]]")}
	for _, setting := range []string{"KMSKeyArn", "FileSystemConfigs", "CodeSigningConfigArn"} {
		cleared = append(cleared, c.CheckStored(lambdaKind, setting, "<nil>"))
	}
	key := fmt.Sprintf("kms_key_arn = %q\n", lambdaKey)
	c.Run(
		resource.TestStep{Config: c.config(key)},
		resource.TestStep{Config: c.config(key + fmt.Sprintf(`
			source_kms_key_arn      = %q
			code_signing_config_arn = "arn:aws:lambda:us-east-1:111122223333:code-signing-config:csc-0123456789abcdef0"
			environment { variables = { EMPTY = "" } }
			snap_start { apply_on = "PublishedVersions" }
			logging_config { log_format = "JSON" }
			tracing_config { mode = "Active" }
			vpc_config {
			  subnet_ids                  = ["subnet-1"]
			  security_group_ids          = ["sg-1"]
			  ipv6_allowed_for_dual_stack = true
			}
			file_system_config {
			  arn              = "arn:aws:elasticfilesystem:us-east-1:111122223333:access-point/fsap-0123456789abcdef0"
			  local_mount_path = "/mnt/shared"
			}`, lambdaKey)),
			Check: c.CheckStored(lambdaKind, "KMSKeyArn", lambdaKey),
		},
		resource.TestStep{Config: c.config(`logging_config { log_format = "Text" }`), Check: resource.ComposeTestCheckFunc(cleared...)},
		resource.TestStep{ConfigPlanChecks: plans(lambdaAddress, plancheck.ResourceActionNoop), Config: c.config(`
			environment { variables = {} }
			vpc_config {
			  subnet_ids         = []
			  security_group_ids = []
			}`)},
	)
}

func TestLambdaRunsAnImage(t *testing.T) {
	c := newLambdaCase(t)
	image := func(tag, arguments string) string {
		return iamRole("") + fmt.Sprintf(`
			resource "aws_lambda_function" "this" {
			  function_name = var.name
			  role          = aws_iam_role.this.arn
			  package_type  = "Image"
			  image_uri     = "111122223333.dkr.ecr.us-east-1.amazonaws.com/worker:%s"
			  publish       = true
			  publish_to    = "LATEST_PUBLISHED"
			  tenancy_config { tenant_isolation_mode = "PER_TENANT" }
			  capacity_provider_config {
			    lambda_managed_instances_capacity_provider_config {
			      capacity_provider_arn = "arn:aws:lambda:us-east-1:111122223333:capacity-provider:pool"
			    }
			  }
			  %s
			}`, tag, arguments)
	}
	c.Run(
		resource.TestStep{
			Config: image("1", "image_config { command = [\"run\"] }\ndurable_config { execution_timeout = 60 }"),
			Check:  resource.TestCheckResourceAttr(lambdaAddress, "version", "$LATEST.PUBLISHED"),
		},
		resource.TestStep{
			Config: image("2", "durable_config { execution_timeout = 90 }"), ConfigPlanChecks: plans(lambdaAddress, plancheck.ResourceActionUpdate),
			Check: resource.ComposeTestCheckFunc(c.CheckCalls("lambda", "UpdateFunctionCode", 1), c.CheckStored(lambdaKind, "ImageConfigResponse", "<nil>")),
		},
		resource.TestStep{Config: image("2", ""), ConfigPlanChecks: plans(lambdaAddress, plancheck.ResourceActionReplace)},
	)
}

func TestLambdaLeavesItsSecurityGroupsBeforeDestroy(t *testing.T) {
	c := newLambdaCase(t)
	c.inject(sim.Fault{Call: "UpdateFunctionConfiguration", Target: "sg-default", Kind: sim.Delay, Delay: 1})()
	c.Run(resource.TestStep{Check: c.CheckCalls("lambda", "UpdateFunctionConfiguration", 0), Config: c.config(`
		replace_security_groups_on_destroy = true
		replacement_security_group_ids     = ["sg-default"]
		vpc_config {
		  subnet_ids         = ["subnet-1"]
		  security_group_ids = ["sg-own"]
		}`)})
}

func TestLambdaDataSourceReadsVersions(t *testing.T) {
	c := newLambdaCase(t)
	const (
		layer  = "arn:aws:lambda:us-east-1:111122223333:layer:public:4"
		shared = "reserved_concurrent_executions = 3\ntags = { team = \"media\" }\nlayers = [\"" + layer + "\"]\n"
	)
	shows := func(name, version, timeout string) resource.TestCheckFunc {
		address := "data.aws_lambda_function." + name
		return resource.ComposeAggregateTestCheckFunc(
			resource.TestCheckResourceAttr(address, "version", version),
			resource.TestCheckResourceAttr(address, "timeout", timeout),
			resource.TestMatchResourceAttr(address, "qualified_arn", regexp.MustCompile(":"+regexp.QuoteMeta(version)+"$")),
			resource.TestCheckResourceAttrPair(address, "invoke_arn", lambdaAddress, "invoke_arn"),
			resource.TestCheckResourceAttr(address, "reserved_concurrent_executions", "3"),
			resource.TestCheckResourceAttr(address, "tags.team", "media"),
			resource.TestCheckResourceAttr(address, "layers.0", layer),
		)
	}
	c.Run(
		resource.TestStep{Config: c.config(shared + "publish = true")},
		resource.TestStep{Check: resource.ComposeTestCheckFunc(shows("published", "1", "3"), shows("newest", "$LATEST", "9")), Config: c.config(shared+"timeout = 9") + `
			data "aws_lambda_function" "published" { function_name = aws_lambda_function.this.id }
			data "aws_lambda_function" "newest" {
			  function_name = aws_lambda_function.this.id
			  qualifier     = "$LATEST"
			}`},
	)
}

func TestLambdaAliasSplitsTraffic(t *testing.T) {
	c := newLambdaCase(t)
	config := func(routing string) string {
		return c.config("publish = true") + `
			resource "aws_lambda_alias" "this" {
			  name             = "live"
			  function_name    = aws_lambda_function.this.arn
			  function_version = aws_lambda_function.this.version
			  ` + routing + "\n}"
	}
	c.Run(
		resource.TestStep{Config: config("")},
		resource.TestStep{
			PreConfig: c.edit("second"), Config: config(`routing_config { additional_version_weights = { "1" = 0.25 } }`),
			Check: c.CheckStored("lambda/alias", "RoutingConfig", "map[AdditionalVersionWeights:map[1:0.25]]"),
		},
		resource.TestStep{Config: config(""), Check: c.CheckStored("lambda/alias", "RoutingConfig", "<nil>")},
	)
}

func TestLambdaMovesToTheDefaultSecurityGroupOnDestroy(t *testing.T) {
	c := newLambdaCase(t)
	ec2 := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		signed := strings.Contains(r.Header.Get("Authorization"), "/"+c.AWSRegion+"/ec2/aws4_request")
		if !signed || !strings.HasPrefix(r.FormValue("Filter.1.Value.1"), "vpc-") || r.FormValue("Filter.2.Value.1") != "default" {
			t.Errorf("EC2 was asked %v, signed: %v", r.Form, signed)
		}
		_, _ = fmt.Fprint(w, `<DescribeSecurityGroupsResponse><securityGroupInfo><item><groupId>sg-default</groupId>
			<ipPermissions><item><groups><item><groupId>sg-peer</groupId></item></groups></item></ipPermissions>
			</item></securityGroupInfo></DescribeSecurityGroupsResponse>`)
	}))
	defer ec2.Close()
	c.inject(sim.Fault{Call: "UpdateFunctionConfiguration", Target: "sg-default", Kind: sim.Delay, Delay: 1})()
	c.Run(resource.TestStep{Config: fmt.Sprintf("provider \"aws\" {\nendpoints {\nec2 = %q\n}\n}\n", ec2.URL) + c.config(`
		replace_security_groups_on_destroy = true
		vpc_config {
		  subnet_ids         = ["subnet-1"]
		  security_group_ids = ["sg-own"]
		}`)})
}

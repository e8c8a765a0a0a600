package acceptance

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	layerAddress = "aws_lambda_layer_version.this"
	layerKind    = "lambda/layer-version"
)

// layerCase is a layer made from a local zip, with a dependent that records its id and ARN.
type layerCase struct {
	*acctest.Case
	t   *testing.T
	zip string
}

func newLayerCase(t *testing.T) *layerCase {
	c := &layerCase{Case: acctest.New(t), t: t}
	c.edit("first")()
	return c
}

func (c *layerCase) edit(code string) func() {
	return func() { c.zip = c.Zip("layer é.zip", map[string]string{"python/shared.py": code}) }
}

func (c *layerCase) config(arguments string) string {
	return fmt.Sprintf(`
		resource "aws_lambda_layer_version" "this" {
		  layer_name = var.name
		  filename   = %q
		  %s
		}
		resource "terraform_data" "dependent" {
		  input = "${aws_lambda_layer_version.this.id} ${aws_lambda_layer_version.this.arn}"
		}`, c.zip, arguments)
}

// has checks the current version, what the dependent saw, and the versions in state.
func (c *layerCase) has(kept ...int) resource.TestCheckFunc {
	current := kept[len(kept)-1]
	checks := []resource.TestCheckFunc{
		resource.TestCheckResourceAttr(layerAddress, "version", fmt.Sprint(current)),
		resource.TestMatchResourceAttr("terraform_data.dependent", "output", regexp.MustCompile(fmt.Sprintf(`^arn:\S+:%d arn:\S+:%[1]d$`, current))),
		resource.TestCheckResourceAttr(layerAddress, "published_versions.#", fmt.Sprint(len(kept))),
	}
	for i, version := range kept {
		checks = append(checks, resource.TestCheckResourceAttr(layerAddress, fmt.Sprint("published_versions.", i), fmt.Sprint(version)))
	}
	return resource.ComposeAggregateTestCheckFunc(checks...)
}

func (c *layerCase) publishFromOutside(runtime types.Runtime) {
	zip, err := os.ReadFile(c.Zip("foreign.zip", map[string]string{"other.py": "theirs"}))
	c.Must(err)
	_, err = lambdaOutsider(c.Case).PublishLayerVersion(c.t.Context(), &lambda.PublishLayerVersionInput{
		LayerName: &c.Name, Content: &types.LayerVersionContentInput{ZipFile: zip}, CompatibleRuntimes: []types.Runtime{runtime},
	})
	c.Must(err)
}

func TestLayerPublishesInPlaceAndKeepsOldVersions(t *testing.T) {
	c := newLayerCase(t)
	moved := c.Zip("moved.zip", map[string]string{"python/shared.py": "second"})
	c.Run(
		resource.TestStep{Config: c.config(""), Check: c.has(1)},
		resource.TestStep{PreConfig: c.edit("first"), Config: c.config(""), PlanOnly: true},
		resource.TestStep{
			PreConfig: c.edit("second"), Config: c.config(""), ConfigPlanChecks: plans(layerAddress, plancheck.ResourceActionUpdate),
			Check: resource.ComposeTestCheckFunc(c.has(1, 2), c.CheckObjects(layerKind, 2)),
		},
		resource.TestStep{Config: strings.Replace(c.config(""), c.zip, moved, 1), Check: c.has(1, 2)},
		resource.TestStep{Config: c.config(`source_code_hash = "a"`), Check: c.has(1, 2)},
		resource.TestStep{Config: c.config(`source_code_hash = "b"`), Check: c.has(1, 2, 3)},
		resource.TestStep{
			Config:           strings.Replace(c.config(""), "var.name", `"${var.name}-renamed"`, 1),
			ConfigPlanChecks: plans(layerAddress, plancheck.ResourceActionReplace),
			Check:            resource.ComposeTestCheckFunc(c.has(1), c.CheckObjects(layerKind, 1)),
		},
	)
}

func TestLayerDestroyLeavesOthersVersions(t *testing.T) {
	c := newLayerCase(t)
	c.Keep(layerKind)
	c.Run(
		resource.TestStep{Config: c.config("")},
		resource.TestStep{
			PreConfig: func() { c.publishFromOutside("go1.x"); c.edit("second")() },
			Config:    c.config(""), Check: c.has(1, 3),
		},
	)
	if left := c.Objects(layerKind); len(left) != 1 || !strings.HasSuffix(left[0].ID, ":2") {
		t.Errorf("left %v, want only the other publisher's version 2", left)
	}
}

func TestLayerSkipDestroyAndKeepVersionsChangeInPlace(t *testing.T) {
	c := newLayerCase(t)
	c.Keep(layerKind)
	c.Run(
		resource.TestStep{Config: c.config("")},
		resource.TestStep{PreConfig: c.edit("second"), Config: c.config("")},
		resource.TestStep{PreConfig: c.edit("third"), Config: c.config("keep_versions = 2"), Check: c.has(2, 3)},
		resource.TestStep{Config: c.config("keep_versions = 1"), ConfigPlanChecks: plans(layerAddress, plancheck.ResourceActionUpdate), Check: c.has(3)},
		resource.TestStep{
			Config: c.config("skip_destroy = true"), ConfigPlanChecks: plans(layerAddress, plancheck.ResourceActionUpdate),
			Check: c.CheckCalls("lambda", "PublishLayerVersion", 3),
		},
	)
	if left := c.Objects(layerKind); len(left) != 1 {
		t.Errorf("destroy left %d versions, want the one that was kept", len(left))
	}
}

func TestLayerForgetsNothingWhenPublishOrPruneFails(t *testing.T) {
	c := newLayerCase(t)
	config := c.config("keep_versions = 1")
	deny := func(call, code string) func() {
		return func() {
			c.edit(code)()
			c.Inject(sim.Fault{Service: "lambda", Call: call, Kind: sim.Refuse, Status: 403, Code: "AccessDeniedException", Times: 1})
		}
	}
	denied := regexp.MustCompile("AccessDeniedException")
	c.Run(
		resource.TestStep{Config: config},
		resource.TestStep{PreConfig: deny("PublishLayerVersion", "second"), Config: config, ExpectError: denied},
		resource.TestStep{Config: config, ConfigPlanChecks: plans(layerAddress, plancheck.ResourceActionUpdate), Check: c.has(2)},
		resource.TestStep{PreConfig: deny("DeleteLayerVersion", "third"), Config: config, ExpectError: denied},
		resource.TestStep{Config: config, Check: resource.ComposeTestCheckFunc(c.has(3), c.CheckObjects(layerKind, 1))},
	)
}

func TestLayerWithALostReplyIsPublishedOnce(t *testing.T) {
	c := newLayerCase(t)
	lose := func(kind sim.Kind, code string) func() {
		return func() {
			c.edit(code)()
			c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: kind, Times: 1})
		}
	}
	c.Run(
		resource.TestStep{PreConfig: lose(sim.Lost, "first"), Config: c.config(""), Check: c.has(1)},
		resource.TestStep{PreConfig: lose(sim.Lost, "second"), Config: c.config(""), Check: c.has(1, 2)},
		resource.TestStep{
			PreConfig: lose(sim.Drop, "third"), Config: c.config(""),
			Check: resource.ComposeTestCheckFunc(c.has(1, 2, 3), c.CheckObjects(layerKind, 3), c.CheckCalls("lambda", "PublishLayerVersion", 4)),
		},
	)
}

func TestLayerWithALostReplyOutlastsLaggingReads(t *testing.T) {
	c := newLayerCase(t)
	lag := func(code string, lists int) func() {
		return func() {
			c.edit(code)()
			c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Lost, Times: 1})
			c.Inject(sim.Fault{Service: "lambda", Call: "ListLayerVersions", Kind: sim.Stale, Times: lists})
		}
	}
	c.Run(
		resource.TestStep{
			PreConfig: func() {
				lag("first", 2)()
				c.Inject(sim.Fault{Service: "lambda", Call: "GetLayerVersion", Kind: sim.Missing, Times: 2})
			},
			Config: c.config(""), Check: c.has(1),
		},
		// The list hides version 2 for too long, so it is published again. Destroy must delete both.
		resource.TestStep{PreConfig: lag("second", 5), Config: c.config(""), Check: c.has(1, 2, 3)},
	)
}

func TestLayerKeepsTrackWhenItsCurrentVersionIsDeleted(t *testing.T) {
	c := newLayerCase(t)
	c.Run(
		resource.TestStep{Config: c.config("")},
		resource.TestStep{PreConfig: c.edit("second"), Config: c.config("")},
		resource.TestStep{
			PreConfig: func() {
				_, err := lambdaOutsider(c.Case).DeleteLayerVersion(t.Context(), &lambda.DeleteLayerVersionInput{LayerName: &c.Name, VersionNumber: aws.Int64(2)})
				c.Must(err)
			},
			Config: c.config(""), Check: c.has(1, 3),
		},
	)
}

func TestLayerFollowsNewBytesUnderTheSameKey(t *testing.T) {
	c := newLayerCase(t)
	config := func(object string) string {
		return fmt.Sprintf(`
			resource "aws_s3_bucket" "code" { bucket = var.name }
			resource "aws_s3_object" "zip" {
			  bucket = aws_s3_bucket.code.id
			  key    = "layer.zip"
			  source = %q
			  %s
			}
			resource "aws_lambda_layer_version" "this" {
			  layer_name = var.name
			  s3_bucket  = aws_s3_object.zip.bucket
			  s3_key     = aws_s3_object.zip.key
			}`, c.zip, object)
	}
	c.Run(
		resource.TestStep{Config: config("")},
		resource.TestStep{PreConfig: c.edit("second"), Config: config(""), Check: resource.TestCheckResourceAttr(layerAddress, "version", "2")},
		resource.TestStep{Config: config(`cache_control = "no-cache"`), Check: c.CheckObjects(layerKind, 2)},
		resource.TestStep{Config: c.config(""), Check: resource.TestCheckResourceAttrSet(layerAddress, "filename")},
	)
}

func TestLayerDataSourceFindsVersionsAcrossPages(t *testing.T) {
	c := newLayerCase(t)
	c.Keep(layerKind)
	c.publishFromOutside("python3.13")
	for range 60 {
		c.publishFromOutside("nodejs22.x")
	}
	version := func(name, want string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("data.aws_lambda_layer_version."+name, "version", want)
	}
	c.Run(resource.TestStep{
		Config: `
			data "aws_lambda_layer_version" "latest" { layer_name = var.name }
			data "aws_lambda_layer_version" "given" {
			  layer_name = var.name
			  version    = 7
			}
			data "aws_lambda_layer_version" "oldest" {
			  layer_name         = var.name
			  compatible_runtime = "python3.13"
			}
			data "aws_lambda_layer_version" "by_arn" { layer_version_arn = data.aws_lambda_layer_version.given.arn }`,
		Check: resource.ComposeAggregateTestCheckFunc(
			version("latest", "61"), version("given", "7"), version("oldest", "1"), version("by_arn", "7"),
			resource.TestCheckResourceAttr("data.aws_lambda_layer_version.by_arn", "layer_name", c.Name),
		),
	})
}

func TestImportedLayerIsNotPublishedAgain(t *testing.T) {
	c := newLayerCase(t)
	c.publishFromOutside("python3.13")
	c.zip = c.Zip("foreign.zip", map[string]string{"other.py": "theirs"})
	c.Run(resource.TestStep{
		Config: c.config(`compatible_runtimes = ["python3.13"]`) + fmt.Sprintf(`
			import {
			  to = aws_lambda_layer_version.this
			  id = %q
			}`, c.Objects(layerKind)[0].ID),
		Check: resource.ComposeTestCheckFunc(c.has(1), c.CheckCalls("lambda", "PublishLayerVersion", 1), c.CheckCalls("lambda", "DeleteLayerVersion", 0)),
	})
}

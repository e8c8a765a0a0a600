package acceptance

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"google.golang.org/api/cloudfunctions/v1"
	gen2functions "google.golang.org/api/cloudfunctions/v2"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

// deployable is a type that takes its code from a file, by way of a bucket or not.
type deployable struct {
	// config names the file, and has a label with the given value.
	config func(file, label string) string
	// deploy puts the bytes live from outside Terraform.
	deploy func(t *testing.T, c *acctest.Case, code []byte)
	// live tells the live code from other code.
	live func(c *acctest.Case) string
}

func storedField(kind, field string) func(*acctest.Case) string {
	return func(c *acctest.Case) string { return fmt.Sprint(c.Objects(kind)[0].Data[field]) }
}

func googleCode(kind string) func(*acctest.Case) string {
	return func(c *acctest.Case) string { return c.Tenant().GoogleFunctionCode(c.Objects(kind)[0].ID) }
}

func s3Archive(file, arguments string) string {
	return fmt.Sprintf(`
		resource "aws_s3_bucket" "this" { bucket = var.name }
		resource "aws_s3_object" "this" {
		  bucket = aws_s3_bucket.this.bucket
		  key    = "code.zip"
		  source = %q
		  %s
		}`, file, arguments)
}

func tagged(value string) string { return fmt.Sprintf("\ntags = { release = %q }", value) }

func labelled(value string) string { return fmt.Sprintf("\nlabels = { release = %q }", value) }

func deployLambda(t *testing.T, c *acctest.Case, code []byte) {
	_, err := lambdaOutsider(c).UpdateFunctionCode(t.Context(), &lambda.UpdateFunctionCodeInput{FunctionName: &c.Name, ZipFile: code})
	c.Must(err)
}

// storeForGoogle returns the name of a new object with these bytes.
func storeForGoogle(t *testing.T, c *acctest.Case, code []byte) string {
	object, err := gcsOutsider(t, c).Objects.Insert(c.Name, &storage.Object{Name: "pipeline.zip"}).Media(strings.NewReader(string(code))).Do()
	c.Must(err)
	return object.Name
}

func functionsEndpoint(c *acctest.Case) string {
	return strings.TrimSuffix(c.Tenant().Getenv("GOOGLE_CLOUD_FUNCTIONS_CUSTOM_ENDPOINT"), "v1/")
}

var deployables = map[string]deployable{
	"function from a file": {
		func(file, label string) string {
			return lambdaFunction(fmt.Sprintf("filename = %q", file) + tagged(label))
		},
		deployLambda, storedField(lambdaKind, "CodeSha256"),
	},
	"function from S3": {
		func(file, label string) string {
			return s3Archive(file, "") + lambdaFunction("s3_bucket = aws_s3_object.this.bucket\ns3_key = aws_s3_object.this.key"+tagged(label))
		},
		deployLambda, storedField(lambdaKind, "CodeSha256"),
	},
	"S3 object": {
		func(file, label string) string { return s3Archive(file, tagged(label)) },
		func(t *testing.T, c *acctest.Case, code []byte) {
			_, err := s3Outsider(c).PutObject(t.Context(), &s3.PutObjectInput{
				Bucket: &c.Name, Key: new("code.zip"), Body: strings.NewReader(string(code)), Tagging: new("release=one"),
			})
			c.Must(err)
		},
		storedField("s3/object", "Etag"),
	},
	"first generation": {
		func(file, label string) string { return gcfConfig(fmt.Sprintf("source = %q", file), labelled(label)) },
		func(t *testing.T, c *acctest.Case, code []byte) {
			client, err := cloudfunctions.NewService(t.Context(), googleOutsider(t, c, functionsEndpoint(c))...)
			c.Must(err)
			// The same name, or the plan would show another source argument, as it does officially.
			archive := gcsOutsider(t, c).Objects
			own, err := archive.Get(c.Name, "code.zip").Download()
			c.Must(err)
			defer func() { c.Must(own.Body.Close()) }()
			_, err = archive.Insert(c.Name, &storage.Object{Name: "code.zip"}).Media(strings.NewReader(string(code))).Do()
			c.Must(err)
			source := &cloudfunctions.CloudFunction{SourceArchiveUrl: "gs://" + c.Name + "/code.zip"}
			_, err = client.Projects.Locations.Functions.Patch(c.Objects(gcfKind)[0].ID, source).UpdateMask("sourceArchiveUrl").Do()
			c.Must(err)
			c.Objects(gcfKind) // lets the deployment end
			_, err = archive.Insert(c.Name, &storage.Object{Name: "code.zip"}).Media(own.Body).Do()
			c.Must(err)
		},
		googleCode(gcfKind),
	},
	"second generation": {
		func(file, label string) string {
			return strings.Replace(gen2{object: "code.zip", function: labelled(label)}.config(), `content = ""`, fmt.Sprintf("source = %q", file), 1)
		},
		func(t *testing.T, c *acctest.Case, code []byte) {
			client, err := gen2functions.NewService(t.Context(), googleOutsider(t, c, functionsEndpoint(c))...)
			c.Must(err)
			source := &gen2functions.Source{StorageSource: &gen2functions.StorageSource{Bucket: c.Name, Object: storeForGoogle(t, c, code)}}
			_, err = client.Projects.Locations.Functions.Patch(c.Objects("cloudfunctions2/function")[0].ID,
				&gen2functions.Function{BuildConfig: &gen2functions.BuildConfig{Source: source}}).UpdateMask("buildConfig.source").Do()
			c.Must(err)
		},
		googleCode("cloudfunctions2/function"),
	},
}

func zipOf(c *acctest.Case, name, code string) string {
	return c.Zip(name, map[string]string{"main.py": code})
}

func (d deployable) deployFromOutside(t *testing.T, c *acctest.Case) (live string) {
	before := d.live(c)
	code, err := os.ReadFile(zipOf(c, "pipeline.zip", "the real code"))
	c.Must(err)
	if d.deploy(t, c, code); d.live(c) == before {
		t.Fatal("the deployment from outside changed nothing")
	}
	return d.live(c)
}

func TestCodeBelongsToWhoeverDeployedItLast(t *testing.T) {
	t.Parallel()
	for name, d := range deployables {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			file := zipOf(c, "code.zip", "placeholder")
			dir := c.Dir(d.config(file, "zero"))
			apply := func(config, what string, wantDeployed bool) {
				t.Helper()
				before := d.live(c)
				c.Rewrite(dir, config)
				c.Apply(dir)
				if deployed := d.live(c) != before; deployed != wantDeployed {
					t.Fatalf("%s: deployed is %v", what, deployed)
				}
			}
			c.Apply(dir)
			apply(d.config(file, "one"), "a label", false)
			apply(d.config(zipOf(c, "code.zip", "rebuilt"), "one"), "new bytes over our own code", true)

			d.deployFromOutside(t, c)
			c.Must(dir.CheckEmptyPlan(t.Context()))
			apply(d.config(file, "two"), "a label after a deployment from outside", false)
			apply(d.config(zipOf(c, "code.zip", "rebuilt again"), "two"), "new bytes over another's code", false)

			moved := func(code string) string {
				return strings.ReplaceAll(d.config(zipOf(c, "moved.zip", code), "two"), `"code.zip"`, `"moved.zip"`)
			}
			apply(moved("rebuilt again"), "a new source argument", true)
			apply(moved("ours once more"), "new bytes after that", true)
			c.Must(dir.CheckEmptyPlan(t.Context()))
		})
	}
}

func TestIgnoreChangesKeepsAPlaceholderFromDeploying(t *testing.T) {
	c, function := newLambdaCase(t), deployables["function from a file"]
	dir := c.Dir(c.config("source_code_hash = filebase64sha256(" + fmt.Sprintf("%q", c.zip) + ")\nlifecycle { ignore_changes = [filename, source_code_hash] }"))
	c.Apply(dir)
	c.edit("rebuilt")()
	c.Must(dir.CheckEmptyPlan(t.Context()))
	function.deployFromOutside(t, c.Case)
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestNewBytesSpareCodeThatTheRefreshMissed(t *testing.T) {
	for _, refresh := range []bool{false, true} {
		t.Run(fmt.Sprint("refresh=", refresh), func(t *testing.T) {
			c, function := newLambdaCase(t), deployables["function from a file"]
			dir := c.Dir(c.config(""))
			c.Apply(dir)
			theirs := function.deployFromOutside(t, c.Case)
			c.edit("rebuilt")()
			c.Rewrite(dir, c.config("timeout = 9"))
			if refresh { // it lags, and so do the apply's first two reads
				c.inject(sim.Fault{Call: "GetFunction", Kind: sim.Stale, Times: 3})()
			}
			result, err := dir.Apply(t.Context(), fmt.Sprint("-refresh=", refresh))
			c.Must(err)
			if warnings := fmt.Sprint(result.Warnings()); !strings.Contains(warnings, "deployed from outside") {
				t.Errorf("the warnings are %s", warnings)
			}
			if c.Must(dir.CheckEmptyPlan(t.Context())); function.live(c.Case) != theirs {
				t.Error("their code is gone")
			}
		})
	}
}

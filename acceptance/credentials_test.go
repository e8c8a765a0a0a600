package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
)

const (
	twentyOnAWS = `resource "aws_cloudwatch_log_group" "this" {
	  count = 20
	  name  = "${var.name}-${count.index}"
	}`
	twentyOnGoogle = `resource "google_pubsub_topic" "this" {
	  count = 20
	  name  = "${var.name}-${count.index}"
	}`
	twentyOnIBM = `resource "ibm_resource_instance" "this" {
	  count    = 20
	  name     = "${var.name}-${count.index}"
	  service  = "cloud-object-storage"
	  plan     = "standard"
	  location = "global"
	}`
)

func TestBadCredentialsGiveOneErrorForTwentyResources(t *testing.T) {
	for name, test := range map[string]struct {
		config, saying string
		spoil          func(*tfcli.Dir)
	}{
		"aws missing":  {twentyOnAWS, "No AWS credentials were found", func(d *tfcli.Dir) { d.Unsetenv("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY") }},
		"aws wrong":    {twentyOnAWS, "Cannot confirm the AWS credentials", func(d *tfcli.Dir) { d.Setenv("AWS_ACCESS_KEY_ID", "AKIAWRONG") }},
		"aws profile":  {twentyOnAWS, "absent", func(d *tfcli.Dir) { d.Setenv("AWS_PROFILE", "absent") }},
		"google wrong": {twentyOnGoogle, "Google does not accept", func(d *tfcli.Dir) { d.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "wrong") }},
		"google missing": {twentyOnGoogle, "gcloud auth application-default login", func(d *tfcli.Dir) {
			d.Unsetenv("GOOGLE_OAUTH_ACCESS_TOKEN", "GOOGLE_CREDENTIALS", "GOOGLE_APPLICATION_CREDENTIALS")
		}},
		"ibm missing": {twentyOnIBM, "No IBM Cloud credentials", func(d *tfcli.Dir) { d.Unsetenv("IC_API_KEY") }},
		"ibm wrong":   {twentyOnIBM, "refused the API key", func(d *tfcli.Dir) { d.Setenv("IC_API_KEY", "wrong") }},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			dir := c.Dir(test.config)
			good := append([]string(nil), dir.Env...)
			// fails runs a command with the bad credentials. It must leave in state the objects that were there.
			fails := func(what string, most int, command func() (*tfcli.Result, error)) {
				t.Helper()
				before, err := dir.Resources()
				c.Must(err)
				test.spoil(dir)
				result, err := command()
				dir.Env = append([]string(nil), good...)
				explaining := 0
				for _, problem := range result.Errors() {
					if strings.Contains(problem.String(), test.saying) {
						explaining++
					}
				}
				if err == nil || explaining != 1 || len(result.Errors()) > most {
					t.Errorf("%s gave %d errors, of which %d say %q: %v", what, len(result.Errors()), explaining, test.saying, err)
				}
				after, err := dir.Resources()
				if c.Must(err); len(after) != len(before) {
					t.Errorf("%s took state from %d objects to %d", what, len(before), len(after))
				}
			}
			apply := func() (*tfcli.Result, error) { return dir.Apply(t.Context()) }

			fails("the first apply", 1, apply)
			saved := c.Plan(dir)
			fails("a saved plan", 20, func() (*tfcli.Result, error) { return saved.Apply(t.Context()) })
			_, err := apply()
			c.Must(err)
			state, err := os.ReadFile(filepath.Join(dir.Path, "terraform.tfstate"))
			c.Must(err)
			fails("a later apply", 1, apply)
			fails("a refresh", 1, func() (*tfcli.Result, error) { return dir.Apply(t.Context(), "-refresh-only") })
			fails("a destroy", 1, func() (*tfcli.Result, error) { return dir.Destroy(t.Context()) })
			if now, err := os.ReadFile(filepath.Join(dir.Path, "terraform.tfstate")); err != nil || string(now) != string(state) {
				t.Errorf("the failed runs changed state (%v)", err)
			}
			c.Destroy(dir)
		})
	}
}

func TestDataSourceInACheckDoesNotHideBadCredentials(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(strings.Replace(twentyOnAWS, "count = 20", "count = 2", 1) + `
		check "caller" {
		  data "aws_caller_identity" "this" {}
		  assert {
		    condition     = data.aws_caller_identity.this.account_id != ""
		    error_message = "No account."
		  }
		}`)
	dir.Unsetenv("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
	if plan, err := dir.Plan(t.Context()); err == nil || len(plan.Errors()) != 1 {
		t.Errorf("got %v, want one error", err)
	}
}

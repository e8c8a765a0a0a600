package command

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"terraform.local/steady/internal/tfcli"
)

// userAgents puts a proxy before the endpoint in a variable, and returns what it has seen.
func (f *folder) userAgents(variable string) func() string {
	endpoint, err := url.Parse(f.Tenant().Getenv(variable))
	f.Must(err)
	var mutex sync.Mutex
	seen, relay := "", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		mutex.Lock()
		seen += request.UserAgent() + "\n"
		mutex.Unlock()
		relay.ServeHTTP(w, request)
	}))
	f.t.Cleanup(proxy.Close)
	f.setenv(variable, proxy.URL+endpoint.Path)
	return func() string {
		mutex.Lock()
		defer mutex.Unlock()
		return seen
	}
}

func TestProviderMetaReachesTheUserAgent(t *testing.T) {
	t.Parallel()
	const config = `terraform {
	  required_providers {
	    %s
	  }
	  %s
	}
	resource "aws_cloudwatch_log_group" "g" {
	  provider = %s
	  name     = var.name
	}
	resource "google_pubsub_topic" "t" {
	  provider = %s
	  name     = var.name
	}`
	const awsMeta, googleMeta = `user_agent = ["logs/1.0 (two\r\nlines)"]`, `module_name = "topics/2.0"`
	eachCloud := func(aws, google string) string {
		return fmt.Sprintf(config, fmt.Sprintf("aws = { source = %q }\ngoogle = { source = %q }", aws, google),
			"provider_meta \"aws\" { "+awsMeta+" }\nprovider_meta \"google\" { "+googleMeta+" }", "aws", "google")
	}
	for way, text := range map[string]string{
		"command":      eachCloud("hashicorp/aws", "hashicorp/google"),
		"whole cloud":  eachCloud(tfcli.SourceFor("aws"), tfcli.SourceFor("google")),
		"one resource": fmt.Sprintf(config, fmt.Sprintf("steady = { source = %q }", tfcli.Source), "provider_meta \"steady\" {\n"+awsMeta+"\n"+googleMeta+"\n}", "steady", "steady"),
	} {
		t.Run(way, func(t *testing.T) {
			underBothCLIs(t, map[string][]string{"command": {"aws", "google"}}[way], func(f *folder) {
				f.plain.Steady = way == "command"
				aws, google := f.userAgents("AWS_ENDPOINT_URL"), f.userAgents("GOOGLE_PUBSUB_CUSTOM_ENDPOINT")
				f.write("main.tf", text)
				f.Apply(f.plain)
				f.says(aws(), "terraform-provider-steady", "logs/1.0 (two lines)")
				f.says(google(), "terraform-provider-steady", "topics/2.0")
			})
		})
	}
}

// Under one address, the CLI would drop one of the two blocks.
func TestEachCloudsAddressHasItsOwnBlockAndTypes(t *testing.T) {
	underBothCLIs(t, nil, func(f *folder) {
		f.write("versions.tf", fmt.Sprintf("terraform {\nrequired_providers {\naws = { source = %q }\ngoogle = { source = %q }\n}\n}", tfcli.SourceFor("aws"), tfcli.SourceFor("google")))
		f.write("main.tf", topic+fmt.Sprintf(`provider "aws" { forbidden_account_ids = [%q] }
		provider "google" { default_labels = { team = "orders" } }
		resource "aws_sns_topic" "t" { name = var.name }`, f.Tenant().AWSAccount()))
		f.says(f.fails(f.plain.Apply(f.ctx)), f.Tenant().AWSAccount())
		f.expect("writes", f.writes(), 0)

		f.write("main.tf", "provider \"aws\" { project = \"p\" }\nresource \"google_pubsub_topic\" \"t\" { provider = aws }")
		f.says(f.fails(f.plain.Run(f.ctx, "validate", "-no-color")), `An argument named "project" is not expected here`)
	})
}

func TestHoldsAreLiftedWhereDependentsRetry(t *testing.T) {
	t.Parallel()
	const config = `resource "google_service_account" "a" { account_id = var.name }
	resource "google_pubsub_topic" "t" { name = var.name }
	resource "google_pubsub_topic_iam_member" "m" {
	  topic  = google_pubsub_topic.t.name
	  role   = "roles/pubsub.viewer"
	  member = google_service_account.a.member
	}
	terraform {
	  required_providers {
	    google = { source = %q }
	  }
	}`
	for source, held := range map[string]bool{"hashicorp/google": false, tfcli.SourceFor("google"): false, tfcli.Source: true} {
		t.Run(source, func(t *testing.T) {
			f := newFolder(t, tfcli.Options{}, map[bool][]string{true: needsGoogle}[strings.HasPrefix(source, "hashicorp")]...)
			f.write("main.tf", fmt.Sprintf(config, source))
			f.Apply(f.steady)
			at := map[string]time.Time{}
			for _, call := range f.Tenant().Calls() {
				at[call.Call] = call.Time
			}
			if gap := at["Projects.Topics.SetIamPolicy"].Sub(at["Projects.ServiceAccounts.Create"]); gap >= 10*time.Second != held {
				t.Errorf("the grant came %s after the account", gap)
			}
		})
	}
}

package acceptance

import (
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/spectest"
	"terraform.local/steady/internal/sweep"
	"terraform.local/steady/sandbox/sim"
)

func TestSweep(t *testing.T) {
	t.Parallel()
	for _, typeName := range sweep.Types() {
		t.Run(typeName, func(t *testing.T) { spectest.Sweep(t, typeName) })
	}
}

func TestSweepGoesChildrenFirstAndPastFailures(t *testing.T) {
	c := acctest.New(t)
	c.Tenant()
	dir := c.Dir(`
		resource "google_storage_bucket" "full" {
		  name     = var.name
		  location = "US"
		}
		resource "google_storage_bucket_object" "inside" {
		  bucket  = google_storage_bucket.full.name
		  name    = "any"
		  content = "text"
		}
		resource "google_service_account" "stuck" { account_id = var.name }
		resource "google_pubsub_topic" "parent" { name = var.name }
		resource "google_pubsub_subscription" "child" {
		  name  = var.name
		  topic = google_pubsub_topic.parent.id
		}`)
	c.Apply(dir)

	var swept []string
	options := sweep.Options{
		Root: "..", Clouds: []string{"google"}, Settings: c.Settings("google"), DryRun: true,
		Report: func(typeName, _ string) { swept = append(swept, typeName) },
	}
	c.Must(sweep.Run(t.Context(), options))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	if len(swept) != 4 {
		t.Errorf("the dry run reported %v", swept)
	}

	c.Inject(sim.Fault{Service: "cloudfunctions/v1", Call: "*.List", Kind: sim.Refuse, Status: 400, Message: "no list today"})
	c.Inject(sim.Fault{Service: "iam/v1", Call: "*.Delete", Kind: sim.Refuse, Status: 400, Message: "no delete today"})
	swept, options.DryRun = nil, false
	err := sweep.Run(t.Context(), options)
	if err == nil || !strings.Contains(err.Error(), "no list today") || !strings.Contains(err.Error(), "no delete today") {
		t.Errorf("want both failures, got %v", err)
	}
	if len(swept) != 3 || slices.Index(swept, "google_pubsub_subscription") > slices.Index(swept, "google_pubsub_topic") {
		t.Errorf("swept %v", swept)
	}
	c.Keep("iam/service-account")
	c.CheckNothingLeft()
}

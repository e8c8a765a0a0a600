package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// A configuration that was generated from the official provider's state holds tags_all.
func TestAWSTagsAllMayBeStatedIfTrue(t *testing.T) {
	queue := func(tag, stated string) string {
		return fmt.Sprintf(`resource "aws_sqs_queue" "q" {
			name     = var.name
			tags     = { team = %q }
			tags_all = { team = %q }
		}`, tag, stated)
	}
	acctest.New(t).Run(
		resource.TestStep{Config: queue("orders", "orders")},
		resource.TestStep{Config: queue("orders", "media"), ExpectError: regexp.MustCompile(`tags_all follows from`)},
		resource.TestStep{Config: queue("media", "media"), Check: resource.TestCheckResourceAttr("aws_sqs_queue.q", "tags_all.team", "media")},
	)
}

// ageState edits the only instance in a folder's state, and returns what undoes that.
func ageState(c *acctest.Case, dir *tfcli.Dir, edit func(instance map[string]any)) (undo func()) {
	return editState(c, dir, "", edit)
}

// editState is ageState for the resources whose type starts with the prefix.
func editState(c *acctest.Case, dir *tfcli.Dir, prefix string, edit func(instance map[string]any)) (undo func()) {
	const name = "terraform.tfstate"
	original, err := os.ReadFile(filepath.Join(dir.Path, name))
	c.Must(err)
	var state map[string]any
	c.Must(json.Unmarshal(original, &state))
	for _, entry := range state["resources"].([]any) {
		if entry := entry.(map[string]any); strings.HasPrefix(entry["type"].(string), prefix) {
			edit(entry["instances"].([]any)[0].(map[string]any))
		}
	}
	edited, err := json.Marshal(state)
	c.Must(err)
	c.Must(dir.WriteFile(name, edited))
	return func() { c.Must(dir.WriteFile(name, original)) }
}

func TestAnOlderIdentityOpens(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(`resource "aws_sqs_queue" "q" { name = var.name }`)
	c.Apply(dir)
	ageState(c, dir, func(queue map[string]any) {
		queue["identity_schema_version"] = 0
		queue["identity"] = map[string]any{"account_id": c.Tenant().AWSAccount(), "region": c.AWSRegion, "url": queue["attributes"].(map[string]any)["url"]}
	})
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}

func TestAnOlderSchemaVersionSaysWhatToDo(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(`resource "google_storage_bucket" "b" {
		name     = var.name
		location = "US"
	}`)
	c.Apply(dir)
	undo := ageState(c, dir, func(bucket map[string]any) { bucket["schema_version"] = 3 })
	_, err := dir.Plan(t.Context())
	expectFailure(t, err, "apply -refresh-only")
	undo()
	c.Destroy(dir)
}

func TestStateThatNamesNoAccountIsNotForgotten(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(`resource "aws_s3_bucket" "b" { bucket = var.name }`)
	c.Apply(dir)
	asOpenTofuHasIt := func(account any) func(map[string]any) {
		return func(bucket map[string]any) {
			delete(bucket, "identity")
			bucket["attributes"].(map[string]any)["owner_account_id"] = account
		}
	}
	undo := ageState(c, dir, asOpenTofuHasIt("111122223333"))
	_, err := dir.Plan(t.Context())
	expectFailure(t, err, `belongs to account_id "111122223333"`)

	ageState(c, dir, asOpenTofuHasIt(nil))
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Inject(sim.Fault{Service: "s3", Call: "HeadBucket", Kind: sim.Missing})
	_, err = dir.Plan(t.Context())
	expectFailure(t, err, "state does not say which account_id")
	c.Tenant().ClearFaults()
	undo()
	c.Destroy(dir)
}

func TestMoveAndSwitchInOneChange(t *testing.T) {
	c := acctest.New(t)
	if _, installed := c.CLI().Official("google"); !installed {
		t.Skip("needs hashicorp/google")
	}
	config := func(name, more string) string {
		return fmt.Sprintf(`terraform {
		  required_providers {
		    google = { source = "hashicorp/google" }
		    steady = { source = %q }
		  }
		}
		resource "google_pubsub_topic" %q {
		  name = var.name
		  %s
		}
		`, tfcli.Source, name, more)
	}
	i := imported{c, t, c.Dir(config("old", "")), thisTopic}
	c.Apply(i.dir)
	i.checkWrites(config("this", "provider = steady") + "moved {\nfrom = google_pubsub_topic.old\nto = " + thisTopic + "\n}")
	if !strings.HasSuffix(i.attribute("id"), c.Name) {
		t.Errorf("the moved topic has the id %q", i.attribute("id"))
	}
	c.Destroy(i.dir)
}

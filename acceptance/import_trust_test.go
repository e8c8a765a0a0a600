package acceptance

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	thisTopic = "google_pubsub_topic.this"
	topicTags = `tags = { "tagKeys/1" = "tagValues/2" }`
)

func pubsubTopic(arguments string) string {
	return "resource \"google_pubsub_topic\" \"this\" {\nname = var.name\n" + arguments + "\n}\n"
}

// importByBlock makes an object, forgets it, and returns the import block that takes it back.
func importByBlock(t *testing.T, c *acctest.Case, address, config string) (_ imported, block string) {
	t.Helper()
	i := imported{c, t, c.Dir(config), address}
	i.apply(config)
	block = fmt.Sprintf("\nimport {\nto = %s\nid = %q\n}\n", address, i.attribute("id"))
	_, err := i.dir.Run(t.Context(), "state", "rm", address)
	c.Must(err)
	return i, block
}

// applySaved applies a saved plan, and returns what the plan printed.
func (i imported) applySaved(config string, flags ...string) string {
	i.t.Helper()
	i.Must(i.dir.WriteConfig(i.Config(config)))
	plan, err := i.dir.Plan(i.t.Context(), flags...)
	i.Must(err)
	_, err = plan.Apply(i.t.Context())
	i.Must(err)
	return plan.Stdout
}

func (i imported) count(name string) int {
	return len(slices.DeleteFunc(i.Tenant().Calls(), func(call sim.Call) bool { return call.Call != name }))
}

// State cannot tell a later configuration from a first one whose apply ended early, so both are trusted.
func TestImportNeverLeadsToAnUnaskedReplacement(t *testing.T) {
	version := func(arguments string) string { return googleSecret + secretVersion("this", arguments) }
	parameter := func(arguments string) string {
		return "resource \"aws_ssm_parameter\" \"this\" {\nname = var.name\ntype = \"String\"\n" + arguments + "\n}\n"
	}
	const two, one = "_wo = \"two\"\n", "_wo = \"one\"\n"
	for name, test := range map[string]struct {
		address, made, first, later, call string
		sent                              int
	}{
		"tags":           {thisTopic, "", pubsubTopic(""), pubsubTopic(topicTags), "Projects.Topics.Create", 0},
		"secret":         {thisSecretVersion, "", version(`secret_data = "one"`), version("secret_data" + two + "secret_data_wo_version = 1"), addSecretVersion, 0},
		"same secret":    {thisSecretVersion, version(`secret_data = "one"`), version(""), version("secret_data" + one + "secret_data_wo_version = 1"), addSecretVersion, 0},
		"parameter":      {"aws_ssm_parameter.this", "", parameter(`value = "one"`), parameter("value" + two + "value_wo_version = 1"), "PutParameter", 0},
		"same parameter": {"aws_ssm_parameter.this", "", parameter(`value = "one"`), parameter("value" + one + "value_wo_version = 1"), "PutParameter", 0},
		"renewal":        {ibmOrderAddress, "", ibmOrder(""), ibmOrder("renew_certificate = true"), "RenewCertificate", 0},
		"publish":        {lambdaAddress, lambdaFunction("filename = \"ZIP\"\npublish = true"), lambdaFunction(""), lambdaFunction("publish = true"), "PublishVersion", 0},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			made := strings.ReplaceAll(cmp.Or(test.made, test.first), "ZIP", c.Zip("code.zip", map[string]string{"main.py": "one"}))
			i, block := importByBlock(t, c, test.address, made)
			if printed := i.applySaved(test.first + block); !strings.Contains(printed, "1 to import, 0 to add, 0 to change") {
				t.Fatalf("the import planned a change:\n%s", printed)
			}
			before := i.count(test.call)
			i.apply(test.later)
			if got := i.count(test.call) - before; got != test.sent {
				t.Errorf("%d calls of %s, want %d", got, test.call, test.sent)
			}
		})
	}
}

func TestImportCommandTrustsUntilAPlanIsApplied(t *testing.T) {
	i := importAgain(t, acctest.New(t), thisTopic, pubsubTopic(topicTags))
	for range 2 {
		_, err := i.dir.Apply(t.Context(), "-refresh-only")
		i.Must(err)
		_, err = i.dir.Plan(t.Context())
		i.Must(err)
	}
	moved := strings.Replace(pubsubTopic(topicTags), `"this"`, `"that"`, 1) + "moved {\nfrom = " + thisTopic + "\nto = google_pubsub_topic.that\n}"
	if i.applySaved(moved); i.count("Projects.Topics.Create") != 1 {
		t.Error("the topic was replaced")
	}
}

func TestReplacingAnotherResourceLeavesAnImportAlone(t *testing.T) {
	const other = "resource \"terraform_data\" \"other\" {}\n"
	i := importAgain(t, acctest.New(t), thisTopic, other+pubsubTopic(""))
	i.checkWrites(other + pubsubTopic(""))
	printed := i.applySaved(other+pubsubTopic(topicTags), "-replace=terraform_data.other")
	if i.count("Projects.Topics.Create") != 1 || !strings.Contains(printed, "An import cannot confirm tags") {
		t.Errorf("the topic was replaced, or the plan did not warn:\n%s", printed)
	}
	i.Destroy(i.dir)
}

func TestImportWhoseApplyStoppedEarlyDestroysNothing(t *testing.T) {
	const gate = "resource \"terraform_data\" \"gate\" {\nprovisioner \"local-exec\" { command = \"exit %d\" }\n}\n"
	config := pubsubTopic(topicTags + "\ndepends_on = [terraform_data.gate]")
	i, block := importByBlock(t, acctest.New(t), thisTopic, fmt.Sprintf(gate, 0)+config)
	i.Must(i.dir.WriteConfig(i.Config(fmt.Sprintf(gate, 1) + config + block)))
	if _, err := i.dir.Apply(t.Context(), "-replace=terraform_data.gate"); err == nil {
		t.Fatal("the apply did not stop")
	}
	config += fmt.Sprintf(gate, 0) + block
	i.checkWrites(config)
}

func TestImportBlockTrustsASavedPlanWithoutRefresh(t *testing.T) {
	i, block := importByBlock(t, acctest.New(t), thisTopic, pubsubTopic(topicTags))
	if i.applySaved(pubsubTopic(topicTags)+block, "-refresh=false"); i.count("Projects.Topics.Create") != 1 {
		t.Error("the topic was replaced")
	}
	i.checkWrites(pubsubTopic(topicTags))
}

func TestReplacingAnImportedObjectSendsWhatWasTrusted(t *testing.T) {
	for name, replace := range map[string]func(imported){
		"replace": func(i imported) { i.applySaved(pubsubTopic(topicTags), "-replace="+thisTopic) },
		"taint": func(i imported) {
			_, err := i.dir.Run(i.t.Context(), "taint", thisTopic)
			i.Must(err)
			i.applySaved(pubsubTopic(topicTags))
		},
	} {
		t.Run(name, func(t *testing.T) {
			i := importAgain(t, acctest.New(t), thisTopic, pubsubTopic(""))
			replace(i)
			state, err := os.ReadFile(filepath.Join(i.dir.Path, "terraform.tfstate"))
			if i.Must(err); i.count("Projects.Topics.Create") != 2 || !strings.Contains(string(state), "tagValues/2") {
				t.Errorf("the topic was not made again with its tags: %s", state)
			}
		})
	}
}

func TestImportedObjectSwitchesToTheOfficialProvider(t *testing.T) {
	const queue = "resource \"aws_sqs_queue\" \"this\" {\nname = var.name\n}\n"
	c := acctest.New(t)
	if _, installed := c.CLI().Official("aws"); !installed {
		t.Skip("needs hashicorp/aws")
	}
	i, block := importByBlock(t, c, "aws_sqs_queue.this", queue)
	i.applySaved(queue + block)
	i.checkWrites(`terraform {
	  required_providers {
	    aws = { source = "hashicorp/aws" }
	  }
	}
	` + queue)
}

package acceptance

import (
	"os"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
)

func TestPolicyDocumentEqualsTheOfficialOne(t *testing.T) {
	c := acctest.New(t)
	if _, found := c.CLI().Official("aws"); !found {
		t.Skip("needs the official AWS provider")
	}
	config, err := os.ReadFile("testdata/policy_documents/main.tf")
	c.Must(err)
	outputs := func(config string) map[string]any {
		dir := c.Dir("")
		c.Must(dir.WriteConfig(config))
		c.Apply(dir)
		values, err := dir.Outputs()
		c.Must(err)
		return values
	}
	ours := outputs(c.Config(string(config)))
	if calls := c.Tenant().Calls(); len(calls) > 0 {
		t.Errorf("writing documents called AWS: %v", calls)
	}
	official := outputs(string(config)) // with no source named, aws is hashicorp/aws
	if diff := cmp.Diff(official, ours); diff != "" || len(ours) == 0 {
		t.Errorf("the documents differ (-official +ours):\n%s", diff)
	}
}

func TestPolicyDocumentNamesMistakes(t *testing.T) {
	c := acctest.New(t)
	refused := func(body, message string) resource.TestStep {
		return resource.TestStep{
			Config:      "data \"aws_iam_policy_document\" \"this\" {\n" + body + "\n}",
			ExpectError: regexp.MustCompile(message),
		}
	}
	c.Run(
		refused("statement { sid = \"A\" }\nstatement { sid = \"A\" }", `Sid\s+"A"\s+occurs\s+twice`),
		refused(`source_policy_documents = [for i in [1, 2] : jsonencode({ Statement = [{ Sid = "B" }] })]`, `Sid\s+"B"\s+occurs\s+twice`),
		refused("version = \"2008-10-17\"\nstatement { resources = [\"&{aws:username}\"] }", `holds\s+a\s+policy\s+variable`),
		refused(`override_policy_documents = ["{}", "[1]"]`, `override_policy_documents\[1\]\s+is\s+not\s+a\s+policy`),
	)
}

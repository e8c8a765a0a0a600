package standin

import (
	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/standin/workspace"
)

// Cloud is an official provider that Steady stands in for.
type Cloud struct {
	Name   string
	Source workspace.Source
	// major is the official major version whose behaviour Steady's types have.
	major int
	// unserved are the environment variables that switch on something that Steady lacks.
	unserved []string
	// Sibling is another provider for the same cloud. Its resources do not retry, so new objects are held for them.
	Sibling workspace.Source
	// parseError finds the cloud's fault in the official provider's words, or returns nil.
	parseError func(text string) (*fault.Fault, fault.Site)
	// uncover returns the fault behind the error of a create that left an object, where the official provider hides it.
	uncover func(typeName string, f *fault.Fault) *fault.Fault
	// rules are for forwarded types, in place of those that need to see the object.
	rules []forwardedRule
}

// Clouds lists them all.
var Clouds = []*Cloud{
	{
		Name: "aws", Source: "hashicorp/aws", major: 6, unserved: []string{"TF_AWS_TAG_POLICY_COMPLIANCE"}, Sibling: "hashicorp/awscc",
		parseError: aws.ParseError, rules: awsRules,
	},
	{
		Name: "google", Source: "hashicorp/google", major: 7, Sibling: "hashicorp/google-beta",
		parseError: google.ParseError, uncover: uncoverFunctionFailure, rules: googleRules,
	},
	{Name: "ibm", Source: "ibm-cloud/ibm", major: 1, parseError: ibm.ParseError},
}

// CloudOf returns nil for any other provider.
func CloudOf(source workspace.Source) *Cloud {
	for _, cloud := range Clouds {
		if cloud.Source == source {
			return cloud
		}
	}
	return nil
}

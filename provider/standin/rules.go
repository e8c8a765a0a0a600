package standin

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/standin/workspace"
	"terraform.local/steady/provider/value"
)

// forwardedRule stands for a spec's rule whose condition looks into the object, which is closed to the stand-in.
// These are also what lets Steady drop its holds of new objects.
type forwardedRule struct {
	fault.Rule
	// after are types, of which the run must have created one within the rule's bound. None means always.
	after []string
}

var awsRules = []forwardedRule{{
	fault.Rule{
		Match:  fault.Match{Message: `(?i)queue.* does not exist|Unable to validate the following destination`},
		Within: 10 * time.Second, Because: "A new queue takes a moment to be visible everywhere.",
	},
	[]string{"aws_sqs_queue"},
}}

var googleRules = []forwardedRule{
	{
		fault.Rule{
			Match:  fault.Match{Message: `(?i)service ?account.* (does not exist|not found|may not exist)|iam\.serviceAccounts\.`},
			Within: 3 * time.Minute, Because: "A new service account is not visible everywhere at once.",
		},
		[]string{"google_service_account"},
	},
	{
		fault.Rule{
			Match:    fault.Match{Status: []int{400}, Message: "Service account .* does not exist"},
			Attempts: 5, Pauses: []time.Duration{250 * time.Millisecond, time.Second, 4 * time.Second, 10 * time.Second},
			Because: "This run did not make that account, so check the address.",
		},
		nil,
	},
	{
		fault.Rule{
			Match:  fault.Match{Code: []string{"SERVICE_DISABLED", "accessNotConfigured"}},
			Within: 5 * time.Minute, Because: "A newly enabled API takes a while to work everywhere.",
		},
		[]string{"google_project_service"},
	},
	{
		fault.Rule{
			Match:  fault.Match{Code: []string{"accountDisabled", "UREQ_PROJECT_BILLING_NOT_FOUND", "BILLING_DISABLED"}},
			Within: 5 * time.Minute, Because: "A project's new billing account takes a while to reach each service.",
		},
		[]string{"google_project", "google_billing_project_info"},
	},
	{
		fault.Rule{
			Match:  fault.Match{Status: []int{403, 404}, Message: `(?i)permission|project.* not found`},
			Within: 2 * time.Minute, Because: "A new project's owner is not known everywhere at once.",
		},
		[]string{"google_project"},
	},
}

// uncoverFunctionFailure sees through the official function's own retry. It answers one failure alone by creating again,
// which runs into the broken function. It has an id only if its first create was accepted.
func uncoverFunctionFailure(typeName string, f *fault.Fault) *fault.Fault {
	if typeName != "google_cloudfunctions_function" || f.Status != http.StatusConflict {
		return f
	}
	return &fault.Fault{Kind: fault.FailedOperation, Status: http.StatusBadRequest, Code: "INVALID_ARGUMENT", Aliases: []string{"3"},
		Message: "Failed to retrieve function source code"}
}

// noteCreated tells the stand-ins of all provider blocks, each of which is a process, of a new object.
func (p *proxy) noteCreated(typeName string) {
	if slices.ContainsFunc(p.cloud.rules, func(rule forwardedRule) bool { return slices.Contains(rule.after, typeName) }) {
		_ = os.WriteFile(filepath.Join(p.SharedDir, typeName), []byte{0}, 0o600) // without it, there are only fewer retries
	}
}

func (p *proxy) createdWithin(bound time.Duration, types []string) bool {
	return slices.ContainsFunc(types, func(typeName string) bool {
		note, err := os.Stat(filepath.Join(p.SharedDir, typeName))
		return err == nil && time.Since(note.ModTime()) < bound
	})
}

// rulesFor returns the rules for a forwarded call, in order: the user's, the stand-in's, those of Steady's spec if it
// has the type, the cloud's, and the common ones.
func (p *proxy) rulesFor(t workspace.Type, phase resource.Phase, call string) []*fault.Rule {
	rules := slices.Clone(p.Rules)
	for i := range p.cloud.rules {
		if rule := &p.cloud.rules[i]; rule.after == nil || p.createdWithin(rule.Within, rule.after) {
			rules = append(rules, &rule.Rule)
		}
	}
	var builtIn []*fault.Rule
	if r := Find(p.resources, t); r != nil {
		steps := map[resource.Phase][]*resource.Step{
			resource.PhaseCreate: r.Create, resource.PhaseRead: r.Read, resource.PhaseUpdate: r.Update, resource.PhaseDelete: r.Delete,
		}
		for _, step := range steps[phase] {
			builtIn = append(builtIn, value.If(call == "" || call == step.Call, step.Rules)...)
		}
		builtIn = append(builtIn, r.Rules...)
	}
	builtIn = append(builtIn, p.resources[0].Policy.Rules...)
	return slices.Concat(rules, slices.DeleteFunc(builtIn, func(rule *fault.Rule) bool { return rule.If != nil }), fault.Common)
}

func firstFitting(ctx context.Context, rules []*fault.Rule, at fault.Site, f *fault.Fault) *fault.Rule {
	if i := slices.IndexFunc(rules, func(rule *fault.Rule) bool { return rule.Fits(ctx, at, f) }); i >= 0 {
		return rules[i]
	}
	return nil
}

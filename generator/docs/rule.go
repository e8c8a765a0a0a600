package docs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/spec"
)

// Rule is a row of a table of errors.
type Rule struct{ Where, Error, Response, Because string }

// ownRules lists a spec's rules in the order in which they are tried.
func ownRules(s *spec.Spec) (rows []Rule) {
	add := func(rule *spec.Rule, call spec.Text) {
		if row := newRule(rule, call); !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	var calls []string
	for _, step := range s.Steps() {
		calls = append(calls, step.Call.Value)
		for _, rule := range step.Rules {
			add(rule, step.Call)
		}
	}
	isMade := func(call spec.Text) bool { return slices.Contains(calls, call.Value) }
	for _, rule := range s.Rules {
		// A data source inherits its resource's rules, most of which are about writes.
		if !s.DataSource.Given() || rule.Action.Value != "recreate" && (len(rule.Calls) == 0 || slices.ContainsFunc(rule.Calls, isMade)) {
			add(rule, spec.Text{})
		}
	}
	return rows
}

func newRule(rule *spec.Rule, call spec.Text) Rule {
	where := either(spec.Values(rule.Calls))
	if where == "" && call.Given() {
		where = code(call.Value)
	}
	if _, api, limited := strings.Cut(rule.SDK.Value, "/"); limited {
		where = cmp.Or(where, "Any") + " of " + code(api)
	}
	return Rule{cell(cmp.Or(where, "Any")), cell(errorOf(rule)), cell(response(rule)), cell(plain(rule.Because.Value))}
}

func errorOf(rule *spec.Rule) string {
	var parts []string
	if len(rule.Status) > 0 {
		statuses := make([]string, len(rule.Status))
		for i, status := range rule.Status {
			statuses[i] = strconv.Itoa(status)
		}
		parts = append(parts, "HTTP "+strings.Join(statuses, " or "))
	}
	if len(rule.Code) > 0 {
		parts = append(parts, either(spec.Values(rule.Code)))
	}
	if rule.Message.Given() {
		parts = append(parts, "message "+code(rule.Message.Value))
	}
	return strings.Join(parts, ", ")
}

func response(rule *spec.Rule) string {
	text := cmp.Or(map[string]string{"fail": "Stops at once", "recreate": "Deletes and creates again"}[rule.Action.Value], "Retries")
	if rule.Attempts > 0 {
		text += fmt.Sprintf(", %d attempts in all", rule.Attempts)
	}
	if rule.Within.Value == "timeout" {
		text += ", until the timeout"
	} else if rule.Within.Given() {
		text += ", for up to " + rule.Within.Value
	}
	if rule.When.Given() {
		text += ", if a check shows that this reason applies"
	}
	return text
}

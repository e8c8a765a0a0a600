package bind

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/spec"
)

func (s scope) policy() string {
	cloud := s.project.Clouds[s.cloud]
	s.need(cloud.Pos, len(cloud.Packages) > 0, "packages")
	quotas := each(cloud.Quotas, func(quota spec.Quota) string {
		s.need(quota.Pos, quota.SDK.Given() && quota.Requests > 0 && quota.Per.Given(), "sdk, requests or per")
		s.checkCalls(quota.SDK, quota.Calls)
		return new(golang.Literal).Text("API", apiOf(quota.SDK)).Texts("Calls", spec.Values(quota.Calls)).
			Int("Requests", quota.Requests).Set("Per", s.duration(quota.Per)).String()
	})
	for _, rule := range cloud.Rules {
		s.checkCalls(rule.SDK, rule.Calls)
	}
	return (&golang.Literal{Type: "&resource.Policy"}).Text("Cloud", s.cloud).
		Set("NotFound", s.matches(cloud.NotFound)).Set("Exists", s.matches(cloud.Exists)).
		Set("Quotas", golang.List("[]retry.Quota", quotas)).Set("Rules", s.rules(cloud.Rules, s.faultHook)).String()
}

func apiOf(sdk spec.Text) string {
	_, api, _ := strings.Cut(sdk.Value, "/")
	return api
}

func (s scope) checkCalls(sdk spec.Text, calls []spec.Text) {
	for _, name := range calls {
		if pkg := s.project.SDKs[sdk.Value]; pkg != nil && pkg.Call(name.Value) == nil {
			s.Unknown("call", name, pkg.CallNames())
		}
	}
}

func (s scope) match(typeName string, m spec.Match) string {
	if len(m.Status)+len(m.Code)+len(m.Message.Value) == 0 {
		s.Add(m.Pos, "this would match every error; give a status, a code or a message")
	}
	return (&golang.Literal{Type: typeName}).Set("Status", golang.List("[]int", each(m.Status, strconv.Itoa))).
		Texts("Code", spec.Values(m.Code)).Text("Message", s.pattern(m.Message)).String()
}

func (s scope) matches(matches []spec.Match) string {
	return golang.List("[]fault.Match", each(matches, func(m spec.Match) string { return s.match("", m) }))
}

func (s scope) faultHook(name spec.Text) string { return s.hook(name, conditionSignature()) }

// hookName tells a hook from an attribute, whose name has no capitals.
var hookName = regexp.MustCompile(`^[\w.]*[A-Z]\w*$`)

// ownRules prints a resource's rules, whose if can also be a condition.
func (r *Resource) ownRules(rules []*spec.Rule) string {
	return r.rules(rules, func(test spec.Text) string {
		if !test.Given() || hookName.MatchString(test.Value) || r.project.hooks[r.dir][test.Value] != "" {
			return r.faultHook(test)
		}
		return "func(_ context.Context, d *resource.Data, _ *fault.Fault) bool { return " + r.allOf(test, testing{}) + " }"
	})
}

func (s scope) rules(rules []*spec.Rule, test func(spec.Text) string) string {
	for i, rule := range rules {
		if j := slices.IndexFunc(rules[:i], func(earlier *spec.Rule) bool { return shadows(earlier, rule) }); j >= 0 {
			s.Add(rule.Pos, "this rule never fires: the one on line %d takes all its errors; put this one first", rules[j].Line)
		}
	}
	return golang.List("[]*fault.Rule", each(rules, func(rule *spec.Rule) string { return s.rule(rule, test(rule.If)) }))
}

func (s scope) rule(rule *spec.Rule, test string) string {
	action := cmp.Or(rule.Action, spec.Text{Value: "retry"}).Value
	switch bounded := rule.Attempts != 0 || rule.Within.Given(); {
	case action != "fail" && !bounded:
		s.Add(rule.Pos, "this rule has no bound; add attempts, or within with a duration or the word timeout")
	case action == "fail" && (bounded || len(rule.Pauses) > 0):
		s.Add(rule.Pos, "a fail rule makes no further attempt; remove attempts, within and pauses")
	case rule.Attempts < 0 || rule.Attempts == 1:
		s.Add(rule.Pos, "attempts counts the first send too, so it must be at least 2")
	}
	s.need(rule.Pos, rule.Because.Value != "", "because, which tells users why the rule exists,")
	if sample := rule.Sample; sample != nil && sample.Message.Given() {
		if fits, err := regexp.MatchString(rule.Message.Value, sample.Message.Value); err == nil && !fits {
			s.Add(sample.Message.Pos, "the rule's message does not match this sample")
		}
	}
	if test != "" {
		test = "resource.If(" + test + ")"
	}
	literal := new(golang.Literal).Set("Match", s.match("fault.Match", rule.Match)).
		Text("API", apiOf(rule.SDK)).Texts("Calls", spec.Values(rule.Calls)).
		Set("If", test).
		Set("Action", "fault."+golang.Exported(action)).Int("Attempts", rule.Attempts)
	if rule.Within.Value != "timeout" {
		literal.Set("Within", s.duration(rule.Within))
	}
	return literal.Set("Pauses", golang.List("[]time.Duration", each(rule.Pauses, s.duration))).Text("Because", rule.Because.Value).String()
}

func conditionSignature() string {
	return hooks.Signature([]string{"context.Context", "*" + importPath(providerDir("resource")) + ".Data", "*" + importPath(providerDir("fault")) + ".Fault"}, "bool")
}

// shadows reports whether every error that fits the later rule is sure to fit the earlier one.
func shadows(earlier, later *spec.Rule) bool {
	first, second := earlier.Message.Value, later.Message.Value
	plain := regexp.QuoteMeta(first) == first && regexp.QuoteMeta(second) == second
	return (!earlier.If.Given() || earlier.If.Value == later.If.Value) &&
		(!earlier.SDK.Given() || earlier.SDK.Value == later.SDK.Value) &&
		covers(earlier.Status, later.Status) && covers(spec.Values(earlier.Code), spec.Values(later.Code)) &&
		covers(spec.Values(earlier.Calls), spec.Values(later.Calls)) &&
		(first == "" || first == second || plain && strings.Contains(second, first))
}

// covers takes an empty list for "any".
func covers[T comparable](wide, narrow []T) bool {
	return len(wide) == 0 || len(narrow) > 0 && !slices.ContainsFunc(narrow, func(item T) bool { return !slices.Contains(wide, item) })
}

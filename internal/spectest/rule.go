package spectest

import (
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/sandbox/sim"
)

// Rule is the test of one rule.
type Rule struct {
	// Place is the rule as the provider's log names it, such as "step 2".
	Place string

	Type       string
	DataSource bool
	Phases     []string // in which the call may be made, tried in order
	Action     string
	Because    string
	LongPause  bool
	Fault      sim.Fault
}

// Rules injects each rule's error once, on the wire, and checks that this rule decided and what came of it.
func Rules(t *testing.T, rules ...Rule) {
	t.Helper()
	t.Parallel()
	for _, rule := range rules {
		t.Run(strings.TrimSpace(rule.Place+" "+rule.Fault.Call), func(t *testing.T) {
			r := &ruleTrial{trial: begin(t, rule.Type, rule.DataSource), rule: rule}
			r.Tenant() // a live run injects nothing
			met := r.drive()
			if met == nil {
				t.Fatalf("the rule cannot fire: no example's %s makes the call %s %s with a fault of kind %q",
					strings.Join(rule.Phases, " or "), rule.Fault.Service, rule.Fault.Call, rule.Fault.Kind)
			}
			r.checkOutcome(met)
		})
	}
}

func (r *ruleTrial) checkOutcome(met *encounter) {
	r.t.Helper()
	r.checkDecided(met)
	because, calls := r.rule.Because, r.Tenant().Calls()
	after := calls[slices.IndexFunc(calls, func(call sim.Call) bool { return call.Fault != nil })+1:]
	if r.rule.Action == "fail" {
		if met.err == nil || !says(because)(met.err.Error()) {
			r.t.Fatalf("the %s must fail and say %q, but gave %v", met.phase, because, met.err)
		}
		if slices.ContainsFunc(after, func(call sim.Call) bool { return r.isCall(call) && call.Access == sim.Write }) {
			r.t.Errorf("%s was sent again", r.rule.Fault.Call)
		}
		return
	}
	if met.err != nil {
		r.t.Fatalf("the %s did not recover: %v", met.phase, met.err)
	}
	if !slices.ContainsFunc(after, r.isCall) {
		r.t.Errorf("%s was not sent again", r.rule.Fault.Call)
	}
	if met.phase == "create" && r.object.state.IsNull() {
		r.t.Fatalf("%s is not in state", r.Address())
	}
	if r.rule.Action == "recreate" && met.phase == "create" {
		r.checkRecreated(met, after)
	}
}

// checkRecreated needs the broken object deleted and exactly one left: the one in state is there, and is all that is.
func (r *ruleTrial) checkRecreated(met *encounter, after []sim.Call) {
	r.t.Helper()
	if r.rule.Fault.Kind != sim.Refuse { // a refused call leaves nothing to delete
		deletion := r.resource.Delete[len(r.resource.Delete)-1]
		between := after[:max(0, slices.IndexFunc(after, r.isCall))]
		if !slices.ContainsFunc(between, func(call sim.Call) bool { return call.Service == deletion.API && call.Access == sim.Write }) {
			r.t.Error("the broken object was not deleted before the second create")
		}
		if !slices.ContainsFunc(met.warnings, says(r.rule.Because)) {
			r.t.Errorf("no warning says %q: %v", r.rule.Because, met.warnings)
		}
	}
	r.Must(r.refresh(r.t.Context()))
	if planned := r.plan(r.written); planned.action != unchanged {
		r.t.Errorf("the next plan is not empty: %s", planned)
	}
	r.destroyAll()
}

func says(text string) func(string) bool {
	return func(diagnostic string) bool { return strings.Contains(diagnostic, strings.TrimSpace(text)) }
}

// checkDecided finds the rule in the provider's log.
func (r *ruleTrial) checkDecided(met *encounter) {
	r.t.Helper()
	claim := Claim{Action: r.rule.Action, Sites: []Site{{Type: r.Type, Phase: met.phase, Place: r.rule.Place}}}
	if !slices.ContainsFunc(met.decisions, claim.provedBy) {
		r.t.Fatalf("the fault fired in the %s, but the rule %q of %s did not decide.\nRules that did:%s\nErrors: %v",
			met.phase, r.rule.Place, r.Type, lines(met.decisions), met.err)
	}
}

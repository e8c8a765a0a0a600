package spectest

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/sandbox/sim"
)

// shortTimeout holds a rule's long pause to half of it.
const shortTimeout = "12s"

// ruleTrial takes a type's examples to where a rule's call is made.
type ruleTrial struct {
	*trial
	rule Rule
}

func (r *ruleTrial) isCall(call sim.Call) bool {
	return call.Service == r.rule.Fault.Service && call.Call == r.rule.Fault.Call
}

// drive returns nil if the fault never fired.
func (r *ruleTrial) drive() *encounter {
	r.t.Helper()
	for _, phase := range r.rule.Phases {
		starts := r.Names()
		if phase == "update" {
			starts = starts[min(1, len(starts)-1):][:1] // from full.tf, the updates visit all the others
		}
		for _, name := range starts {
			r.step("%s, starting from %s.tf", phase, name)
			r.use(name, phase)
			if met := r.reach(phase); met != nil {
				return met
			}
			r.Destroy(r.dir)
			r.Name = scenario.NewName() // a cloud may keep the old one
		}
	}
	return nil
}

func (r *ruleTrial) reach(phase string) *encounter {
	r.t.Helper()
	ctx, neighbours := r.t.Context(), r.neighbours()
	if phase == "create" {
		if len(neighbours) > 0 {
			r.apply(neighbours...)
		}
		return r.armed(phase, 0, func() (*tfcli.Result, error) { return r.dir.Apply(ctx, "-refresh=false") })
	}
	r.apply()
	switch phase {
	case "read":
		before := r.Calls(r.rule.Fault.Service, r.rule.Fault.Call)
		if len(neighbours) > 0 { // they are refreshed first, so count the calls to let through
			_, err := r.dir.Plan(ctx, neighbours...)
			r.Must(err)
		}
		return r.armed(phase, r.Calls(r.rule.Fault.Service, r.rule.Fault.Call)-before, func() (*tfcli.Result, error) {
			plan, err := r.dir.Plan(ctx)
			return plan.Result, err
		})
	case "update":
		return r.reachUpdate()
	}
	return r.armed(phase, 0, func() (*tfcli.Result, error) { return r.dir.Destroy(ctx, "-refresh=false", "-target="+r.Address()) })
}

func (r *ruleTrial) reachUpdate() *encounter {
	r.t.Helper()
	for _, name := range []string{example.Changed, example.Minimal, example.Full} {
		if _, exists := r.Configs[name]; !exists {
			continue
		}
		r.step("go to %s.tf, with new code", name)
		r.use(name, "update")
		r.writeNewCode()
		plan, err := r.dir.Plan(r.t.Context(), "-refresh=false")
		r.Must(err)
		apply := func() (*tfcli.Result, error) { return plan.Apply(r.t.Context()) }
		if r.planned(plan.Result) != updated {
			_, err = apply()
			r.Must(err)
		} else if met := r.armed("update", 0, apply); met != nil {
			return met
		}
	}
	return nil
}

// armed runs a command with the fault armed for it alone. If the fault does not fire, the command must succeed.
func (r *ruleTrial) armed(phase string, skip int, command func() (*tfcli.Result, error)) *encounter {
	r.t.Helper()
	fault := r.rule.Fault
	fault.Skip, fault.Times = skip, 1
	injection := r.Tenant().Inject(fault)
	result, err := command()
	r.Tenant().ClearFaults()
	if injection.Fired() > 0 {
		return &encounter{phase, result, err}
	}
	if err != nil {
		r.t.Fatalf("the %s failed before the fault fired: %v", phase, result.Errors())
	}
	return nil
}

func (r *ruleTrial) use(name, phase string) {
	r.t.Helper()
	file, subject := r.parse(r.Configs[name])
	limits := r.resource.Timeouts
	declared := map[string]bool{"create": limits.Create > 0, "read": limits.Read > 0, "update": limits.Update > 0, "delete": limits.Delete > 0}
	if r.rule.LongPause && declared[phase] {
		if own := subject.Body().FirstMatchingBlock("timeouts", nil); own != nil {
			subject.Body().RemoveBlock(own)
		}
		subject.Body().AppendNewBlock("timeouts", nil).Body().SetAttributeValue(phase, cty.StringVal(shortTimeout))
	}
	r.write(string(file.Bytes()))
}

// neighbours returns -target flags for the example's other resources that need a command of their own: they could meet
// the fault in the subject's place, or make the condition of an earlier rule hold.
func (r *ruleTrial) neighbours() []string {
	conditional := slices.ContainsFunc(r.resource.Rules, func(rule *fault.Rule) bool { return rule.If != nil })
	return r.targets(func(typeName string) bool { return conditional || r.sharesAPI(served(typeName, false)) })
}

func (r *ruleTrial) sharesAPI(other *resource.Resource) bool {
	return other != nil && slices.ContainsFunc(slices.Concat(other.Create, other.Read), func(step *resource.Step) bool {
		return step.API == r.rule.Fault.Service
	})
}

package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

// Step is a command that Play has run and checked.
type Step struct {
	// Name is "apply", "change" or "destroy".
	Name   string
	Stage  Stage
	Result *tfcli.Result
	// Calls are those that the command made, with the faults that hit them.
	Calls []sim.Call
}

// Play takes the example through apply, change and destroy under its own faults and timing.
// Each apply must succeed at once, meet its faults, end as its stage expects and leave an empty
// plan, and destroy must leave nothing. Each step that passes is given to report.
func (e *Example) Play(ctx context.Context, cli *tfcli.CLI, tenant *sandbox.Tenant, report func(Step)) error {
	tenant.SetTiming(e.Timing)
	dir, err := e.Prepare(ctx, cli, tenant.Env())
	if err != nil {
		return err
	}
	p := player{dir, tenant, report}
	if err := p.apply(ctx, "apply", e.Apply); err != nil {
		return fmt.Errorf("first apply: %w", err)
	}
	if e.HasChange() {
		if err := e.Edit(dir); err != nil {
			return err
		}
		if err := p.apply(ctx, "change", e.Change); err != nil {
			return fmt.Errorf("applying the change: %w", err)
		}
	}

	step, err := p.record(ctx, Step{Name: "destroy"}, dir.Destroy)
	if err != nil {
		return err
	}
	if err := CheckNothingLeft(ctx, tenant); err != nil {
		return err
	}
	report(step)
	return nil
}

type player struct {
	dir    *tfcli.Dir
	tenant *sandbox.Tenant
	report func(Step)
}

func (p player) record(ctx context.Context, step Step, command func(context.Context, ...string) (*tfcli.Result, error)) (Step, error) {
	before := len(p.tenant.Calls())
	result, err := command(ctx)
	step.Result, step.Calls = result, p.tenant.Calls()[before:]
	return step, err
}

func (p player) apply(ctx context.Context, name string, stage Stage) error {
	var armed []*sim.Injection
	for _, fault := range stage.Faults {
		armed = append(armed, p.tenant.Inject(fault))
	}
	step, err := p.record(ctx, Step{Name: name, Stage: stage}, p.dir.Apply)
	p.tenant.ClearFaults()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(step.Calls, func(call sim.Call) bool { return call.Access == sim.Write }) {
		return errors.New("it changed nothing in the cloud")
	}
	if err := errors.Join(CheckFired(armed...), stage.Check(ctx, p.dir, p.tenant), p.dir.CheckEmptyPlan(ctx)); err != nil {
		return err
	}
	p.report(step)
	return nil
}

// Check compares the outputs and the cloud with what the stage expects.
func (s Stage) Check(ctx context.Context, dir *tfcli.Dir, tenant *sandbox.Tenant) error {
	outputs, err := dir.Outputs()
	if err != nil {
		return err
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(s.Outputs)) {
		// Compared as text, since YAML, JSON and SDKv2 disagree on the types of numbers.
		if got, want := fmt.Sprint(outputs[name]), fmt.Sprint(s.Outputs[name]); got != want {
			errs = append(errs, fmt.Errorf("output %s is %s, not %s", name, got, want))
		}
	}
	if len(s.Objects) == 0 {
		return errors.Join(errs...)
	}
	objects, err := tenant.Objects(ctx)
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for _, object := range objects {
		counts[object.Kind]++
	}
	for _, kind := range slices.Sorted(maps.Keys(s.Objects)) {
		if counts[kind] != s.Objects[kind] {
			errs = append(errs, fmt.Errorf("the cloud holds %d of %s, not %d; it has %v", counts[kind], kind, s.Objects[kind], counts))
		}
	}
	return errors.Join(errs...)
}

// CheckFired returns an error for each fault that no call met.
func CheckFired(injections ...*sim.Injection) error {
	var errs []error
	for _, injection := range injections {
		if f := injection.Fault; injection.Fired() == 0 {
			errs = append(errs, fmt.Errorf("the fault on %s %s never fired (%s)", f.Service, f.Call, f))
		}
	}
	return errors.Join(errs...)
}

// CheckNothingLeft returns an error that lists the tenant's objects, apart from those of the given kinds.
func CheckNothingLeft(ctx context.Context, tenant *sandbox.Tenant, keptKinds ...string) error {
	objects, err := tenant.Objects(ctx)
	if err != nil {
		return err
	}
	var left []string
	for _, object := range objects {
		if !slices.Contains(keptKinds, object.Kind) {
			left = append(left, strings.TrimSpace(object.Kind+" "+object.ID+" "+object.State))
		}
	}
	if len(left) > 0 {
		return fmt.Errorf("destroy left these behind:\n  %s", strings.Join(left, "\n  "))
	}
	return nil
}

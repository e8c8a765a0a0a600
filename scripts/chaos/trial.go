package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"time"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// trial is one seed.
type trial struct {
	seed    uint64
	random  *rand.Rand
	example *scenario.Example
	calm    reference
	tenant  *sandbox.Tenant
	cli     *tfcli.CLI
	dir     *tfcli.Dir
	stallIn string // the stage, if any
	events  []event
}

// event is a fault that fired, or something else that a seed met.
type event struct{ stage, kind, text string }

// oneIn draws whether a seed gets something that so few do.
func (t *trial) oneIn(seeds int) bool { return t.random.IntN(seeds) == 0 }

func (t *trial) run(ctx context.Context) (err error) {
	t.random = rand.New(rand.NewPCG(t.seed, 0))
	t.tenant.SetTiming(randomTiming(t.random))
	t.tenant.GoogleDuplicatesInOperation(t.oneIn(2))
	if t.oneIn(12) {
		t.stallIn = pick(t.random, apply, apply, change, destroy)
	}
	if t.dir, err = prepare(ctx, t.cli, t.example, t.tenant); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.dir.Remove()) }()
	if t.oneIn(5) {
		if err := t.interruptApply(ctx); err != nil {
			return fmt.Errorf("after an interrupt: %w", err)
		}
	}
	err = eachStage(t.example, t.dir, func(name string, stage scenario.Stage) error {
		if name == destroy && t.oneIn(2) {
			if err := t.applyAfterPipeline(ctx); err != nil {
				return fmt.Errorf("%s: %w", afterPipeline, err)
			}
		}
		if err := t.runStage(ctx, name, stage); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if name == apply && t.oneIn(3) {
			return t.applySecondWorkspace(ctx)
		}
		return nil
	})
	if errors.Is(err, errNoProof) {
		t.events = append(t.events, event{apply, "no proof", err.Error()})
		return nil
	}
	return err
}

func (t *trial) runStage(ctx context.Context, name string, stage scenario.Stage) error {
	var faults []sim.Fault
	run := command(t.dir, name)
	if name == apply && t.oneIn(4) {
		plan, err := t.dir.Plan(ctx) // ahead of the faults, since data sources make some of the same calls
		if err != nil {
			return err
		}
		run, faults = plan.Apply, t.refusedLooks()
	}
	if name == t.stallIn {
		faults = append(faults, randomStall(t.random, t.calm[name].calls))
	}
	faults = append(faults, randomFaults(t.random, t.calm[name].calls)...)
	if t.oneIn(2) { // the example's own: failed deployments and orders, and errors from the rules
		faults = append(faults, stage.Faults...)
	}
	stop := t.afterCall(ctx, len(t.tenant.Calls())+t.random.IntN(2*len(t.calm[name].calls)), func() {
		t.tenant.ExpireGoogleTokens()
		t.tenant.IBM().ExpireTokens()
	})
	var result *tfcli.Result
	calls, err := t.under(name, faults, func() (err error) {
		defer stop()
		result, err = run(ctx)
		return err
	})
	if err := cmp.Or(t.checkUnproved(ctx, result, calls), err); err != nil {
		return err
	}
	if name == destroy {
		return scenario.CheckNothingLeft(ctx, t.tenant)
	}
	return errors.Join(t.dir.CheckEmptyPlan(ctx), t.checkObjects(ctx, t.calm[name]))
}

// under runs a command with the faults armed for it alone, notes those that fired, and returns the command's calls.
func (t *trial) under(stage string, faults []sim.Fault, run func() error) ([]sim.Call, error) {
	for _, fault := range faults {
		t.tenant.Inject(fault)
	}
	before := len(t.tenant.Calls())
	err := run()
	t.tenant.ClearFaults()
	calls := t.tenant.Calls()[before:]
	for _, call := range calls {
		switch {
		case isRefusedLook(call):
			t.events = append(t.events, event{stage, "refused look", call.String()})
		case call.Fault != nil:
			t.events = append(t.events, event{stage, string(call.Fault.Kind), call.String()})
		case call.Status == http.StatusUnauthorized:
			t.events = append(t.events, event{stage, "expired token", call.String()})
		}
	}
	return calls, err
}

// interruptApply presses Ctrl-C part of the way through. A destroy from the state that this leaves must then remove
// everything, which shows that the state held everything.
func (t *trial) interruptApply(ctx context.Context) error {
	applying, interrupt := context.WithCancel(ctx)
	defer interrupt()
	at := 1 + t.random.IntN(len(t.calm[apply].calls))
	stop := t.afterCall(ctx, at, interrupt)
	_, err := t.dir.Apply(applying)
	stop()
	if err != nil && applying.Err() == nil {
		return err
	}
	if err != nil {
		t.events = append(t.events, event{apply, "interrupt", fmt.Sprintf("Ctrl-C after call %d", at)})
	}
	if _, err := t.dir.Destroy(ctx); err != nil {
		return err
	}
	t.dir.Setenv("TF_VAR_name", scenario.NewName()) // a deleted project keeps its id
	return scenario.CheckNothingLeft(ctx, t.tenant)
}

// afterCall acts once the tenant has had that many calls, unless it is stopped first.
func (t *trial) afterCall(ctx context.Context, calls int, act func()) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for ctx.Err() == nil && len(t.tenant.Calls()) < calls {
			time.Sleep(10 * time.Millisecond)
		}
		if ctx.Err() == nil {
			act()
		}
	}()
	return stop
}

// checkObjects finds duplicates, leftovers and stale code. The empty plan has shown that all of the state is in the cloud.
func (t *trial) checkObjects(ctx context.Context, calm observation) error {
	objects, err := census(ctx, t.tenant)
	kinds := maps.Clone(objects)
	maps.Copy(kinds, calm.objects)
	for kind := range kinds {
		if objects[kind] != calm.objects[kind] {
			err = errors.Join(err, fmt.Errorf("the cloud holds %d of %s, but %d with no faults", objects[kind], kind, calm.objects[kind]))
		}
	}
	return err
}

// census counts objects by kind, state and, for those that hold code, its digest.
func census(ctx context.Context, tenant *sandbox.Tenant) (map[string]int, error) {
	objects, err := tenant.Objects(ctx)
	counts := map[string]int{}
	for _, object := range objects {
		if object.Kind == "serviceusage/service" {
			continue // it is listed only if no other API switched it on first, and cannot be there twice
		}
		counts[fmt.Sprint(object.Kind, " ", object.State, " ", codeOf(object))]++
	}
	return counts, err
}

// codeOf knows where a Lambda function, a layer and a Cloud Function keep their digest.
func codeOf(object sim.Object) string {
	for _, path := range [][]string{{"CodeSha256"}, {"Content", "CodeSha256"}, {"sandbox", "runs", "sha256"}} {
		if digest := raw.Text(object.Data, path...); digest != "" {
			return digest
		}
	}
	return ""
}

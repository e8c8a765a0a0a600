package main

import (
	"context"
	"errors"
	"fmt"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

// wide lets the official providers sleep side by side.
const wide = "-parallelism=256"

// trial is all the samples of one cloud under one CLI. They share each run, since an official provider is slow to start.
type trial struct {
	cloud   string
	cli     *tfcli.CLI
	sandbox *sandbox.Sandbox
	samples []sample
	report  *report
	cache   *cache
	fields  fieldRules
	// thorough adds the checks whose outcome does not depend on the CLI.
	thorough bool
	// everyType is false if the samples are only some of the cloud's, which may not meet every fault.
	everyType bool
	// otherCLIs also open the state that cli wrote.
	otherCLIs []*tfcli.CLI
}

// side is what one provider made of the samples, in a tenant of its own.
type side struct {
	tenant  *sandbox.Tenant
	plan    *tfjson.Plan // only in a thorough trial
	state   state
	objects snapshot
	mask    mask
}

func (t *trial) run(ctx context.Context) {
	official, own := &side{tenant: t.newTenant()}, &side{tenant: t.newTenant()}
	var switched state
	var officialActions, ownActions map[string]string
	var running sync.WaitGroup
	running.Go(func() {
		if t.step("create with Steady", func() error { return t.create(ctx, steady, own) }) {
			t.step("switch back", func() error {
				_, err := t.switchTo(ctx, t.cli, t.cloud, own)
				return err
			})
		}
	})
	created := t.step("create with the official provider", func() error { return t.create(ctx, t.cloud, official) })
	if created && t.thorough {
		running.Go(func() {
			t.step("plan changes with the official provider", func() (err error) {
				officialActions, err = t.planChanges(ctx, t.cloud, official, official.state)
				return err
			})
		})
	}
	adopted := created && t.step("switch to Steady", func() (err error) {
		switched, err = t.adopt(ctx, official)
		return err
	})
	if adopted {
		t.step("stop in the wrong place", func() error { return t.checkElsewhere(ctx, official) })
	}
	if adopted && t.thorough {
		t.step("plan changes with Steady", func() (err error) {
			ownActions, err = t.planChanges(ctx, steady, official, switched)
			return err
		})
	}
	running.Wait()
	if created && own.state.Resources != nil {
		t.compareSides(official, own)
	}
	if officialActions != nil && ownActions != nil {
		t.compareActions(officialActions, ownActions)
	}
	if adopted {
		t.step("destroy after the switch", func() error { return t.destroy(ctx, official, switched) })
	}
}

func (t *trial) String() string { return t.cloud + " under " + t.cli.Name }

// step reports whether the work could be done. What it found on the way is in the report.
func (t *trial) step(name string, work func() error) bool {
	if err := work(); err != nil {
		t.report.fail(name, t.String(), err.Error())
		t.report.progress(t.String() + ": FAILED to " + name)
		return false
	}
	t.report.progress(t.String() + ": " + name)
	return true
}

// open returns a new working folder in which the provider finds the samples and, if it holds anything, the state.
func (t *trial) open(ctx context.Context, cli *tfcli.CLI, env []string, provider string, samples []sample, from state) (*tfcli.Dir, error) {
	dir, err := cli.NewDir(env)
	if err == nil && from.Resources != nil {
		err = from.write(dir)
	}
	if err != nil {
		return nil, err
	}
	return dir, configure(ctx, dir, t.cloud, provider, samples)
}

func (t *trial) create(ctx context.Context, provider string, s *side) error {
	dir, err := t.open(ctx, t.cli, s.tenant.Env(), provider, t.samples, state{})
	if err != nil {
		return err
	}
	if t.thorough {
		s.plan, err = planAndApply(ctx, dir)
	} else {
		_, err = dir.Apply(ctx, wide)
	}
	if err != nil {
		return err
	}
	made, err := inventoryOf(ctx, s.tenant)
	if err != nil {
		return err
	}
	s.objects, s.mask = t.snapshotOfSamples(made)
	s.state, err = readState(dir)
	return err
}

func planAndApply(ctx context.Context, dir *tfcli.Dir) (*tfjson.Plan, error) {
	plan, err := dir.Plan(ctx, wide)
	if err != nil {
		return nil, err
	}
	if _, err := plan.Apply(ctx, wide); err != nil {
		return nil, err
	}
	return plan.JSON(ctx)
}

// switchTo gives a side's samples to the other provider, which must plan nothing and write nothing.
func (t *trial) switchTo(ctx context.Context, cli *tfcli.CLI, provider string, s *side) (*tfcli.Dir, error) {
	check := "switch to " + provider
	dir, err := t.open(ctx, cli, s.tenant.Env(), provider, t.samples, s.state)
	if err != nil {
		return nil, err
	}
	defer t.forbidWrites(check, s.tenant)()
	plan, err := dir.Plan(ctx, wide)
	if err != nil || plan.Empty {
		return dir, err
	}
	details, err := plan.JSON(ctx)
	if err != nil {
		return nil, err
	}
	t.report.fail(check, t.cloud+" under "+cli.Name, "the plan is not empty")
	for _, c := range details.ResourceChanges {
		if !c.Change.Actions.NoOp() {
			t.report.fail(check, c.Address, describe(c.Change))
		}
	}
	return dir, nil
}

func describe(change *tfjson.Change) string {
	before, after := valuesOf(change.Before), valuesOf(change.After)
	text := fmt.Sprint(change.Actions)
	for _, path := range differing(before, after) {
		text += fmt.Sprintf("\n%s: %q -> %q", path, before[path], after[path])
	}
	return text
}

// forbidWrites fails the check for each write call from now until the returned function runs.
func (t *trial) forbidWrites(check string, tenant *sandbox.Tenant) (end func()) {
	earlier := len(tenant.Calls())
	return func() {
		for _, call := range tenant.Calls()[earlier:] {
			if call.Access == sim.Write {
				t.report.fail(check, t.String(), "wrote to the cloud: "+call.String())
			}
		}
	}
}

// adopt switches what the official provider made to Steady, and returns the state as Steady then saves it.
func (t *trial) adopt(ctx context.Context, official *side) (state, error) {
	// Only Terraform stores identities, so this is how OpenTofu meets them.
	for _, cli := range t.otherCLIs {
		if _, err := t.switchTo(ctx, cli, steady, official); err != nil {
			return state{}, err
		}
	}
	dir, err := t.switchTo(ctx, t.cli, steady, official)
	if err != nil {
		return state{}, err
	}
	defer t.forbidWrites("first apply after the switch", official.tenant)()
	if _, err := dir.Apply(ctx, wide); err != nil {
		return state{}, err
	}
	return readState(dir)
}

func (t *trial) destroy(ctx context.Context, s *side, from state) error {
	dir, err := t.open(ctx, t.cli, s.tenant.Env(), steady, t.samples, from)
	if err != nil {
		return err
	}
	if _, err := dir.Destroy(ctx, wide); err != nil {
		return err
	}
	after, err := inventoryOf(ctx, s.tenant)
	left, _ := t.snapshotOfSamples(after)
	for key := range left {
		if owner, found := t.sampleNamed(key.owner); !found || owner.examples.Leaves[key.kind] == "" {
			err = errors.Join(err, fmt.Errorf("%s %s is left", key.kind, key.id))
		}
	}
	return err
}

func (t *trial) sampleNamed(name string) (sample, bool) {
	for _, s := range t.samples {
		if s.name == name {
			return s, true
		}
	}
	return sample{}, false
}

// actionsOf returns what a plan's events of one type do, by address.
func actionsOf(plan *tfcli.Plan, eventType string) map[string]string {
	actions := map[string]string{}
	for _, event := range plan.Events {
		if event.Type == eventType {
			actions[event.Change.Resource.Address] = event.Change.Action
		}
	}
	return actions
}

package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

const apply, change, destroy = "apply", "change", "destroy"

// reference is what an example does in each stage when nothing goes wrong.
type reference map[string]observation

type observation struct {
	calls   []sim.Call // one of each, sorted
	objects map[string]int
}

func observe(ctx context.Context, cli *tfcli.CLI, example *scenario.Example, tenant *sandbox.Tenant) (reference, error) {
	dir, err := prepare(ctx, cli, example, tenant)
	if err != nil {
		return nil, err
	}
	calm := reference{}
	err = eachStage(example, dir, func(name string, _ scenario.Stage) error {
		before := len(tenant.Calls())
		if err := command(ctx, dir, name); err != nil {
			return err
		}
		calls := tenant.Calls()[before:]
		slices.SortFunc(calls, func(a, b sim.Call) int { return cmp.Or(cmp.Compare(a.Service, b.Service), cmp.Compare(a.Call, b.Call)) })
		objects, err := census(ctx, tenant)
		// How often a call is made depends on timing, and a seed must not.
		calls = slices.CompactFunc(calls, func(a, b sim.Call) bool { return a.Service == b.Service && a.Call == b.Call })
		calm[name] = observation{calls, objects}
		return err
	})
	return calm, errors.Join(err, dir.Remove())
}

func prepare(ctx context.Context, cli *tfcli.CLI, example *scenario.Example, tenant *sandbox.Tenant) (*tfcli.Dir, error) {
	dir, err := example.Prepare(ctx, cli, tenant.Env())
	if err == nil {
		dir.Unsetenv("GOOGLE_OAUTH_ACCESS_TOKEN") // leaves the key file, whose tokens can expire
	}
	return dir, err
}

func eachStage(example *scenario.Example, dir *tfcli.Dir, run func(name string, stage scenario.Stage) error) error {
	if err := run(apply, example.Apply); err != nil {
		return err
	}
	if example.HasChange() {
		if err := example.Edit(dir); err != nil {
			return err
		}
		if err := run(change, example.Change); err != nil {
			return err
		}
	}
	return run(destroy, scenario.Stage{})
}

func command(ctx context.Context, dir *tfcli.Dir, stage string) (err error) {
	if stage == destroy {
		_, err = dir.Destroy(ctx)
	} else {
		_, err = dir.Apply(ctx)
	}
	return err
}

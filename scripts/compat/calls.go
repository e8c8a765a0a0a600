package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// phase is one step in the life of the subjects.
type phase struct {
	name      string
	do        command
	arguments func(*variant) arguments
	// derived variants differ from their example only in how they are created and updated.
	derived bool
}

var (
	creating   = phase{"create", apply(noRefresh), first, true}
	refreshing = phase{"refresh", planOnly, first, false}
	updating   = phase{"update", apply(noRefresh), next, true}
	destroying = phase{"destroy", apply(noRefresh, "-destroy"), next, false}

	phases = []phase{creating, refreshing, updating, destroying}
)

func (p phase) among(variants []*variant) []*variant {
	if p.derived {
		return variants
	}
	return asWritten(variants)
}

func asWritten(variants []*variant) []*variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool { return v.derived })
}

// where names a variant in a finding. Only its update sets a derived variant apart, so others are reported once.
func (p phase) where(v *variant) string {
	if p.name == updating.name {
		return v.title
	}
	return v.String() + " " + v.example
}

// life is what one provider did with the variants.
type life struct {
	// calls and planned are by phase. The latter holds the addresses that a plan would change.
	calls   map[string][]sim.Call
	planned map[string][]string
	// updated is the cloud after the update, and passed the variants that never failed.
	updated snapshot
	passed  []*variant
}

const argumentsRemoved = "arguments removed"

// checkFor sets the removal of arguments apart, so that an excuse for it covers no other update.
func checkFor(v *variant, check string) string {
	if strings.HasSuffix(v.title, argumentsRemoved) {
		return check + onRemoval
	}
	return check
}

// withSingleUpdates adds a variant for each change alone, since a wide update hides which call is for what.
func withSingleUpdates(variants []*variant) ([]*variant, error) {
	all := slices.Clone(variants)
	for _, v := range variants {
		if v.example != example.Full || !v.ownsObjects() {
			continue
		}
		if changes := v.changes(); len(changes) > 1 {
			for _, c := range changes {
				all = append(all, v.derive("new "+c.String(), v.first, v.first.with(v.next, c...)))
			}
		}
		unset, removed, err := v.unset()
		if err != nil {
			return nil, err
		}
		if removed != nil {
			all = append(all, v.derive("arguments added", unset, v.first), v.derive(argumentsRemoved, v.first, unset))
		}
	}
	return all, nil
}

// compareCalls takes every subject through its life under the official provider, and holds Steady to those calls.
func (t *trial) compareCalls(ctx context.Context, checkPermissions, checkWrites bool) error {
	variants, err := variantsOf(t.samples)
	if err == nil {
		variants, err = withSingleUpdates(variants)
	}
	if err != nil {
		return err
	}
	official, err := t.live(ctx, t.cloud, variants, func(*workspace, phase) judge {
		return func(running []*variant, failed failures) { t.dropInvalid(inPermissions, running, failed) }
	})
	if err != nil {
		return err
	}
	t.report.progress(fmt.Sprintf("%s: record the official provider's calls for %d of %d variants", t, len(official.passed), len(variants)))

	var group errgroup.Group
	group.Go(func() error {
		own, err := t.live(ctx, steady, official.passed, t.restrict(official, limits{permissions: checkPermissions}))
		if err != nil {
			return err
		}
		if checkPermissions {
			t.compareResults(official, own)
		}
		if checkWrites {
			t.compareWrites(official, own)
		}
		return nil
	})
	if checkPermissions {
		group.Go(func() error {
			own, err := t.live(ctx, steady, asWritten(official.passed), t.restrict(official, limits{permissions: true, outage: true}))
			if err != nil {
				return err
			}
			t.compareResults(official, own)
			return t.proveFaults(ctx, official, own)
		})
	}
	return group.Wait()
}

// judge hears how a phase ended for the variants that ran.
type judge func(running []*variant, failed failures)

// live runs the phases in a new tenant, and calls begin ahead of each. A variant stops at its first failure.
func (t *trial) live(ctx context.Context, provider string, variants []*variant, begin func(*workspace, phase) judge) (*life, error) {
	w, err := t.withParents(ctx, provider, variants)
	if err != nil {
		return nil, err
	}
	l := &life{calls: map[string][]sim.Call{}, planned: map[string][]string{}, passed: variants}
	for _, p := range phases {
		do := func(ctx context.Context, dir *tfcli.Dir) (*tfcli.Result, error) {
			result, err := p.do(ctx, dir)
			l.planned[p.name] = plannedChanges(result)
			return result, err
		}
		var failed failures
		running, end := p.among(l.passed), begin(w, p)
		l.calls[p.name] = w.record(func() { failed, err = w.runSubjects(ctx, running, do, p.arguments) })
		if err == nil && p.name == updating.name {
			l.updated, err = w.snapshot(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("%s with %s: %w", p.name, provider, err)
		}
		end(running, failed)
		l.passed = failed.without(l.passed)
	}
	if len(l.passed) == 0 {
		return nil, errors.New("no variant passed with " + provider)
	}
	return l, nil
}

func plannedChanges(result *tfcli.Result) (addresses []string) {
	for _, event := range result.Events {
		if event.Type == "planned_change" && event.Change.Action != "read" {
			addresses = append(addresses, event.Change.Resource.Address)
		}
	}
	return addresses
}

// compareResults catches work that was skipped without an error.
func (t *trial) compareResults(official, own *life) {
	for _, v := range own.passed {
		drifts := func(l *life) bool {
			return slices.ContainsFunc(l.planned[refreshing.name], func(address string) bool { return strings.Contains(address, v.name) })
		}
		if drifts(own) && !drifts(official) {
			t.report.judge(inPermissions, v.String(), v.title, "refresh: the plan is not empty")
		}
		for _, key := range keysOf(v, official.updated, own.updated) {
			want, got := official.updated[key], own.updated[key]
			if want == nil || got == nil {
				want, got = values{"exists": want["exists"]}, values{"exists": got["exists"]}
			}
			for _, path := range differing(want, got) {
				detail := fmt.Sprintf("%s %s: official %q, Steady %q", key.kind, path, want[path], got[path])
				t.report.judge(checkFor(v, inUpdated), v.String(), v.title, detail)
			}
		}
	}
}

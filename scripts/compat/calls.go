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
	// Calls, Planned and Failed are by phase. Planned holds the addresses that a plan would change.
	Calls   map[string]callLog
	Planned map[string][]string
	Failed  map[string]failures
	// Updated is the cloud after the update.
	Updated inventory
}

// passed returns the variants that never failed.
func (l *life) passed(variants []*variant) []*variant {
	for _, failed := range l.Failed {
		variants = failed.without(variants)
	}
	return variants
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
	// Steady holds some new parents for seconds, so those of its three runs are made at once.
	examples := asWritten(variants)
	var plain, faulty, control *workspace
	var group errgroup.Group
	prepare := func(w **workspace, of []*variant) {
		group.Go(func() (err error) {
			*w, err = t.withParents(ctx, steady, of)
			return err
		})
	}
	if prepare(&plain, variants); checkPermissions {
		prepare(&faulty, examples)
		prepare(&control, firstResource(examples))
	}
	if err := group.Wait(); err != nil {
		return err
	}
	official, cached, err := t.officialLife(ctx, variants, plain)
	if err != nil {
		return err
	}
	valid := variants
	for _, p := range phases {
		valid = t.dropInvalid(inPermissions, valid, official.Failed[p.name])
	}
	t.report.progress(fmt.Sprintf("%s: record the official provider's calls for %d of %d variants%s", t, len(valid), len(variants), cachedNote(cached)))

	group.Go(func() error {
		own, err := plain.live(ctx, valid, t.restrict(official, limits{permissions: checkPermissions}))
		if err != nil {
			return err
		}
		if checkPermissions {
			t.compareResults(official, own, valid)
		}
		if checkWrites {
			t.compareWrites(official, own, valid)
		}
		return nil
	})
	if checkPermissions {
		group.Go(func() error {
			own, err := faulty.live(ctx, asWritten(valid), t.restrict(official, limits{permissions: true, outage: true}))
			if err != nil {
				return err
			}
			t.compareResults(official, own, asWritten(valid))
			return errors.Join(t.proveOutages(own), control.proveGate(ctx, official, own.passed(official.passed(firstResource(examples)))))
		})
	}
	return group.Wait()
}

func firstResource(variants []*variant) []*variant {
	if i := slices.IndexFunc(variants, func(v *variant) bool { return !v.examples.DataSource }); i >= 0 {
		return variants[i : i+1]
	}
	return nil
}

// officialLife keys the result by the parents as Steady made them in another workspace, since it makes them for both sides.
func (t *trial) officialLife(ctx context.Context, variants []*variant, other *workspace) (_ *life, cached bool, _ error) {
	parents, err := inventoryOf(ctx, other.tenant)
	if err != nil {
		return nil, false, err
	}
	return trialSlot[*life](t, "calls", t.snapshotOfVariants(parents, variants)).get(ctx, func() (*life, error) {
		w, err := t.withParents(ctx, t.cloud, variants)
		if err != nil {
			return nil, err
		}
		return w.live(ctx, variants, func(*workspace, phase) judge { return func([]*variant, failures) {} })
	})
}

// judge hears how a phase ended for the variants that ran.
type judge func(running []*variant, failed failures)

// live runs the phases, and calls begin ahead of each. A variant stops at its first failure.
func (w *workspace) live(ctx context.Context, variants []*variant, begin func(*workspace, phase) judge) (_ *life, err error) {
	l := &life{Calls: map[string]callLog{}, Planned: map[string][]string{}, Failed: map[string]failures{}}
	for _, p := range phases {
		do := func(ctx context.Context, dir *tfcli.Dir) (*tfcli.Result, error) {
			result, err := p.do(ctx, dir)
			l.Planned[p.name] = plannedChanges(result)
			return result, err
		}
		running, end := p.among(l.passed(variants)), begin(w, p)
		l.Calls[p.name] = w.record(func() { l.Failed[p.name], err = w.runSubjects(ctx, running, do, p.arguments) })
		if err == nil && p.name == updating.name {
			l.Updated, err = inventoryOf(ctx, w.tenant)
		}
		if err != nil {
			return nil, fmt.Errorf("%s with %s: %w", p.name, w.providers[0], err)
		}
		end(running, l.Failed[p.name])
	}
	if len(l.passed(variants)) == 0 {
		return nil, fmt.Errorf("no variant passed with %s: %v", w.providers[0], l.Failed)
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
func (t *trial) compareResults(official, own *life, variants []*variant) {
	want, got := t.snapshotOfVariants(official.Updated, variants), t.snapshotOfVariants(own.Updated, variants)
	for _, v := range own.passed(variants) {
		drifts := func(l *life) bool {
			return slices.ContainsFunc(l.Planned[refreshing.name], func(address string) bool { return strings.Contains(address, v.name) })
		}
		if drifts(own) && !drifts(official) {
			t.report.judge(inPermissions, v.String(), v.title, "refresh: the plan is not empty")
		}
		for _, key := range keysOf(v, want, got) {
			for _, detail := range objectDifferences(key, want[key], got[key]) {
				t.report.judge(checkFor(v, inUpdated), v.String(), v.title, detail)
			}
		}
	}
}

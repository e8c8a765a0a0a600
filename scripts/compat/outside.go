package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/sandbox/sim"
)

// harmless are the arguments that have least to do with any other, best first.
var harmless = []string{"description", "tags", "labels"}

// outsideVariants returns the variants in which someone else changes a subject: each argument that changes in place,
// those that the configuration leaves unset, and the code.
func outsideVariants(examples []*variant) (all []*variant, err error) {
	fullOf := map[*subject]*variant{}
	for _, v := range examples {
		if v.example == example.Full {
			fullOf[v.subject] = v
		}
	}
	for _, v := range examples {
		if v.examples.DataSource || !v.ownsObjects() {
			continue
		}
		full := fullOf[v.subject]
		add := func(of *variant, purpose string, first, outside arguments, modes ...bool) {
			changed := change(differingPaths(v.official.Block, first, outside))
			next := first.with(full.next, unrelatedChange(full, first, changed)...)
			for _, ignored := range modes {
				d := of.derive(purpose, first, next)
				if ignored {
					d = of.derive(purpose+", ignored", ignoring(first, changed), ignoring(next, changed))
				}
				d.outside = outside
				all = append(all, d)
			}
		}
		if deployer, deployed := withOtherCode(v); deployed.String() != v.first.String() {
			add(deployer, otherCode, v.first, deployed, false, true)
		}
		if v != full {
			continue
		}
		for _, c := range v.changes() {
			add(v, "other "+c.String(), v.first, v.first.with(v.next, c...), false, true)
		}
		unset, removed, err := v.unset()
		if err != nil {
			return nil, err
		}
		// One argument stays unset, so that there is an unrelated one to set.
		if spared := unrelatedChange(v, unset, nil); removed != nil {
			add(v, "unset arguments set", unset, v.first.with(unset, spared...), false, true)
		}
	}
	return all, nil
}

const otherCode = "other code"

// withOtherCode returns the subject's arguments for deploying the other archive. A parent that stores the archive
// under its own name gets a twin that stores the other.
func withOtherCode(v *variant) (*variant, arguments) {
	deployer := *v
	deployer.parents = slices.Clone(v.parents)
	deployed := v.first.rewritten(strings.NewReplacer("/"+example.CodeFile, "/"+otherCodeFile).Replace)
	for _, parent := range v.parents {
		if strings.Contains(parent.arguments.String(), strconv.Quote(example.CodeFile)) {
			twin := parent
			twin.label, twin.arguments = "other_"+parent.label, parent.arguments.rewritten(strings.NewReplacer(example.CodeFile, otherCodeFile).Replace)
			deployer.parents = append(deployer.parents, twin)
			deployed = deployed.rewritten(func(expression string) string {
				return parent.references().ReplaceAllString(expression, "${1}"+twin.address()+"${2}")
			})
		}
	}
	return &deployer, deployed
}

// unrelatedChange picks one of the full example's changes that can be made to the arguments, and is not among taken.
func unrelatedChange(full *variant, to arguments, taken change) change {
	free := slices.DeleteFunc(full.changes(), func(c change) bool {
		return len(c) > 1 || slices.ContainsFunc(taken, func(path argumentPath) bool { return slices.Equal(path, c[0]) })
	})
	for _, name := range harmless {
		if i := slices.IndexFunc(free, func(c change) bool { return c.String() == name }); i >= 0 {
			return free[i]
		}
	}
	if i := slices.IndexFunc(free, func(c change) bool { return to.has(c[0]) }); i >= 0 {
		return free[i]
	}
	return nil
}

func ignoring(a arguments, c change) arguments {
	a = maps.Clone(a)
	a["lifecycle"] = argument{blocks: []arguments{{"ignore_changes": {expression: "[" + c.String() + "]"}}}}
	return a
}

// aftermath is what one provider's apply did to objects that someone else had changed.
type aftermath struct {
	Before, After inventory
	// Changed holds the names of the variants that the other party wrote to.
	Changed map[string]bool
	// Failed holds the provider's failures, and Unready the other party's.
	Failed, Unready failures
}

func (t *trial) changeFromOutside(ctx context.Context, provider string, variants []*variant) (*aftermath, error) {
	w, err := t.withParents(ctx, provider, variants)
	if err != nil {
		return nil, err
	}
	a := &aftermath{Changed: map[string]bool{}}
	if a.Failed, err = w.runSubjects(ctx, variants, apply(), first); err != nil {
		return nil, err
	}
	variants = a.Failed.without(variants)

	// The other party has a copy of the state. It uses Steady on both sides, so that both meet the same change.
	other := *w
	other.providers, other.state = []string{steady}, w.state.handedToSteady()
	calls := w.record(func() {
		a.Unready, err = other.runSubjects(ctx, variants, apply(noRefresh), func(v *variant) arguments { return v.outside })
	})
	if err != nil {
		return nil, err
	}
	for _, c := range calls {
		if c.Access == sim.Write && succeeded(c) {
			a.Changed[ownerOfCall(c)] = true
		}
	}
	if a.Before, err = inventoryOf(ctx, w.tenant); err != nil {
		return nil, err
	}
	failed, err := w.runSubjects(ctx, a.Unready.without(variants), apply(), next)
	if err != nil {
		return nil, err
	}
	maps.Copy(a.Failed, failed)
	a.After, err = inventoryOf(ctx, w.tenant)
	return a, err
}

func (t *trial) compareOutsideChanges(ctx context.Context) error {
	variants, err := variantsOf(t.samples)
	if err == nil {
		variants, err = outsideVariants(variants)
	}
	if err != nil || len(variants) == 0 {
		return err
	}
	own, err := t.changeFromOutside(ctx, steady, variants)
	if err != nil {
		return err
	}
	// Steady makes the parents and the outside change on both sides, so what it made of them here is part of the key.
	ownApply := transition{t.snapshotOfVariants(own.Before, variants), t.snapshotOfVariants(own.After, variants)}
	official, cached, err := trialSlot[*aftermath](t, "outside", ownApply.before, own.Unready).get(ctx, func() (*aftermath, error) {
		return t.changeFromOutside(ctx, t.cloud, variants)
	})
	if err != nil {
		return err
	}
	officialApply := transition{t.snapshotOfVariants(official.Before, variants), t.snapshotOfVariants(official.After, variants)}
	valid := t.dropInvalid(inOutside, t.dropInvalid(inOutside, variants, official.Failed), official.Unready)
	changed := 0
	for _, v := range valid {
		if reason := own.Failed[v.name] + own.Unready[v.name]; reason != "" {
			t.report.judge(inOutside, v.typeName, v.title, "fails: "+reason)
			continue
		}
		if official.Changed[v.name] && own.Changed[v.name] {
			changed++
		} else if strings.Contains(v.title, otherCode) {
			t.report.fail(inOutside, v.title, "the other code was not deployed")
		}
		for _, detail := range overwritten(v, officialApply, ownApply) {
			t.report.judge(inOutside, v.typeName, v.title, detail)
		}
	}
	t.report.progress(fmt.Sprintf("%s: compare %d of %d variants, %d of them seen to be written to from outside%s",
		t, len(valid), len(variants), changed, cachedNote(cached)))
	if changed == 0 && t.everyType {
		return errors.New("nothing was changed from outside")
	}
	return nil
}

// transition is the cloud around one apply.
type transition struct{ before, after snapshot }

// overwritten lists the values of a variant's objects that both providers met, and that only Steady changed.
func overwritten(v *variant, official, own transition) (found []string) {
	for _, key := range keysOf(v, own.before, own.after) {
		before, after := own.before[key], own.after[key]
		if before == nil {
			continue // a new object overwrites nothing
		}
		if after == nil {
			before, after = values{"exists": "true"}, values{}
		}
		for _, path := range differing(before, after) {
			if left := official.after[key]; left != nil && left[path] == before[path] && official.before[key][path] == before[path] {
				found = append(found, fmt.Sprintf("%s %s: official leaves %q, Steady makes it %q", key.kind, path, before[path], after[path]))
			}
		}
	}
	return found
}

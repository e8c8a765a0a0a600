package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

// propagation is how long a new role, account or policy takes to be known. The official providers outlast it:
// AWS's by retries, and Google's by holding a new account for 10 seconds.
var propagation = map[string]time.Duration{"aws": 15 * time.Second, "google": 8 * time.Second}

// mixedFile may lie beside a type's examples. It is one more for this comparison, with parents that no other has.
const mixedFile = "mixed.tf"

func withMixedExamples(samples []sample) []sample {
	all := slices.Clone(samples)
	for _, s := range samples {
		if s.mixed != "" && s.example == example.Minimal {
			own := *s.subject
			own.examples = &example.Set{Type: s.typeName, DataSource: s.examples.DataSource, Configs: map[string]string{mixed: s.mixed}}
			all = append(all, sample{subject: &own, example: mixed})
		}
	}
	return all
}

// mixProviders gives each example's parents to one provider and its subject to the other, both ways round, in one apply.
// It calls created when that apply is over.
func (t *trial) mixProviders(ctx context.Context, created func()) error {
	examples, err := variantsOf(withMixedExamples(t.samples))
	if err != nil {
		return err
	}
	w := t.newWorkspace(t.cloud, steady)
	w.tenant.SetTiming(sim.Timing{Propagation: propagation[t.cloud]})
	var variants []*variant
	configs := map[*variant]string{}
	for _, v := range examples {
		for parent, child := range map[string]string{steady: t.cloud, t.cloud: steady} {
			if len(v.parents) > 0 {
				d := v.derive("with parents from "+parent, v.first, v.first)
				variants = append(variants, d)
				configs[d] = d.render(parent, w.account, d.parents...) + d.render(child, w.account, d.subjectWith(d.first))
			}
		}
	}
	total := len(variants)
	for _, p := range []phase{creating, refreshing, destroying} {
		drift := failures{}
		do := func(ctx context.Context, dir *tfcli.Dir) (*tfcli.Result, error) {
			result, err := p.do(ctx, dir)
			for _, address := range plannedChanges(result) {
				drift[anyName.FindString(address)] = anyName.ReplaceAllString(address, "NAME")
			}
			return result, err
		}
		failed, err := w.run(ctx, variants, do, func(v *variant) string { return configs[v] })
		if created(); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		for _, v := range variants {
			if failed[v.name] != "" {
				t.report.judge(inMixed, v.String(), v.title, p.name+": "+failed[v.name])
			} else if p.name == refreshing.name && drift[v.name] != "" {
				t.report.judge(inMixed, v.String(), v.title, "the next plan changes "+drift[v.name])
			}
		}
		variants = failed.without(variants)
	}
	delayed := delayedCalls(w.tenant.Calls())
	t.report.progress(fmt.Sprintf("%s: mix %d variants, in which propagation held up %d calls", t, total, delayed))
	if delayed == 0 && t.everyType {
		return errors.New("no call met the propagation delay")
	}
	return nil
}

// delayedCalls counts the calls that were refused and then accepted, with no write to that variant in between.
func delayedCalls(calls []sim.Call) (count int) {
	refused := map[string]map[attempt]bool{}
	for _, c := range calls {
		a := attempt{permissionFor(c), c.Target}
		if refused[a.owner] == nil {
			refused[a.owner] = map[attempt]bool{}
		}
		if succeeded(c) && refused[a.owner][a] && a.owner != "" {
			count++
		}
		if refused[a.owner][a] = !succeeded(c); succeeded(c) && c.Access == sim.Write {
			clear(refused[a.owner])
		}
	}
	return count
}

func succeeded(c sim.Call) bool { return c.Status != 0 && c.Status < http.StatusBadRequest }

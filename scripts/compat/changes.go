package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/internal/example"
)

// nextExample is where each sample goes when the configuration changes.
var nextExample = map[string]string{example.Minimal: example.Full, example.Full: example.Changed}

// planChanges returns, by address, what the provider plans for each sample's next example, and for each argument of a
// full example changed alone. For the latter it is the state that changes, which keeps the configuration valid.
func (t *trial) planChanges(ctx context.Context, provider string, official *side, from state) (map[string]string, error) {
	var samples []sample
	var copies []stateResource
	for _, s := range t.samples {
		if s.example == example.Full && !s.examples.DataSource {
			probe, resources := probeOf(s, official.state.subjectOf(s), from)
			samples, copies = append(samples, probe), append(copies, resources...)
		}
		if next := nextExample[s.example]; s.examples.Configs[next] != "" {
			s.example = next
		}
		samples = append(samples, s)
	}
	from.Resources = slices.Concat(from.Resources, copies)
	dir, err := t.open(ctx, t.cli, official.tenant.Env(), provider, samples, from)
	if err != nil {
		return nil, err
	}
	plan, err := dir.Plan(ctx, "-refresh=false")
	actions := actionsOf(plan, "planned_change")
	for _, refusal := range plan.Errors() {
		if !strings.HasPrefix(refusal.Address, "module."+probePrefix) {
			return nil, err
		}
		actions[refusal.Address] = "refuse: " + refusal.Summary
	}
	if len(plan.Errors()) == 0 && err != nil {
		return nil, err
	}
	for _, s := range samples {
		for _, address := range s.instances() {
			actions[address] = cmp.Or(actions[address], "nothing")
		}
	}
	return actions, nil
}

const probePrefix = "each_"

// probeOf copies a sample and its state to a module in which a copy of the subject has one instance for each edit.
func probeOf(s sample, official instance, from state) (sample, []stateResource) {
	probe := s
	probe.module = probePrefix + s.module
	edits := editsOf(s.official.Block, s.steady.Block, official.Attributes)
	probe.keys = slices.Sorted(maps.Keys(edits))
	var copies []stateResource
	for _, r := range from.Resources {
		if r.Module != "module."+s.module {
			continue
		}
		isSubject := r.isSubjectOf(s)
		r.Module = "module." + probe.module
		if copies = append(copies, r); isSubject {
			original := r.Instances[0]
			r.Name, r.Instances = copyName, nil
			for _, key := range probe.keys {
				edited := original
				edited.Key, edited.Attributes = key, edits[key](original.Attributes)
				r.Instances = append(r.Instances, edited)
			}
			copies = append(copies, r)
		}
	}
	return probe, copies
}

func (s sample) instances() (addresses []string) {
	for _, key := range s.keys {
		addresses = append(addresses, s.copyAddress()+"["+strconv.Quote(key)+"]")
	}
	if addresses == nil {
		return []string{s.address()}
	}
	return addresses
}

func (t *trial) compareActions(official, own map[string]string) {
	tally := map[string]int{}
	for _, s := range t.samples {
		if s.examples.DataSource {
			continue
		}
		probe := s
		probe.module = probePrefix + s.module
		byChange := func(actions map[string]string) values {
			v := values{"to " + nextExample[s.example]: actions[s.address()]}
			for address, action := range actions {
				if key, found := strings.CutPrefix(address, probe.copyAddress()); found {
					v[strings.Trim(key, `["]`)] = action
				}
			}
			return v
		}
		want := byChange(official)
		for _, action := range want {
			verb, _, _ := strings.Cut(action, ":")
			tally[verb]++
		}
		t.compare(inAction, s.typeName, s.module, want, byChange(own))
	}
	var counts []string
	for _, action := range slices.Sorted(maps.Keys(tally)) {
		counts = append(counts, fmt.Sprintf("%s %d", action, tally[action]))
	}
	t.report.progress(fmt.Sprintf("%s: compare planned actions (%s)", t, strings.Join(counts, ", ")))
}

package main

import (
	"fmt"
	"slices"
)

// target is a bound on one figure.
type target struct {
	name   string
	figure float64 // 0 if it was not measured
	format func(float64) string
	bound  float64
	isMost bool
}

func (t target) met() bool {
	if t.isMost {
		return t.figure <= t.bound
	}
	return t.figure >= t.bound
}

func atLeast(at ref, what string, figure, bound float64) target {
	return target{at.work + what, figure, times, bound, false}
}

func (r results) faster(at ref, bound float64) target {
	return atLeast(at, ", times faster", r.gain(at, samples.seconds), bound)
}

func atMost(at ref, what string, figure float64, format func(float64) string, bound float64) target {
	return target{at.work + what, figure, format, bound, true}
}

// within bounds one of Steady's own figures.
func (r results) within(at ref, what string, figure func(samples) float64, format func(float64) string, bound float64) target {
	return atMost(at, what, figure(r.of(at, steady)), format, bound)
}

func largeStateTargets(r results) []target {
	all := []target{
		r.faster(thousandPlan, 4),
		r.within(thousandPlan, ", calls", samples.calls, count, 900),
		r.within(groupsPlan, ", calls", samples.calls, count, 60),
	}
	var memory float64
	for _, at := range life("thousand", thousand) {
		s := r.of(at, steady)
		if memory = max(memory, s.memory()); at != thousandPlan {
			all = append(all, atMost(at, ", against the quota's or the CLI's own time", ratio(s.seconds(), max(s.quotaSeconds(), s.cli())), exactTimes, 1.15))
		}
	}
	all = append(all, atMost(ref{"thousand", thousand}, ", memory", memory, mebibytes, 150))
	small, large := r.of(ref{"growth", growthPlan(growthSizes[0])}, steady), r.of(ref{"growth", growthPlan(growthSizes[1])}, steady)
	tripled, tenfold := ref{"growth", "From 1,000 to 3,000 resources, growth of a plan's "}, ref{"scale", "From 100 to 1,000 resources, worst growth of "}
	return append(all,
		atMost(tripled, "calls", ratio(large.calls(), small.calls()), exactTimes, 3),
		atMost(tripled, "provider CPU", ratio(large.cpu(), small.cpu()), exactTimes, 3),
		atMost(tenfold, "time", worstGrowth(r, samples.seconds), times, 10),
		atMost(tenfold, "provider CPU", worstGrowth(r, samples.cpu), times, 10),
		atMost(tenfold, "memory", worstGrowth(r, samples.memory), times, 10),
	)
}

func everydayTargets(r results) []target {
	layer, first, calls := ref{"layer", layerPlan}, ref{"command", firstPlan}, ref{"command", forwardedCall}
	all := []target{
		r.faster(layer, 12),
		atLeast(layer, ", times less memory", r.gain(layer, samples.memory), 8),
		r.within(ref{"layer", binarySize}, "", samples.size, megabytes, 80),
	}
	for _, stack := range []struct {
		rows   []ref
		bounds [3]float64 // of apply, plan and destroy
	}{
		{life("modules", moduleStack), [3]float64{10, 6, 10}}, {life("stack", wholeStack), [3]float64{10, 10, 20}},
		{life("applications", httpAPI), [3]float64{10, 0, 10}}, {life("applications", pipeline), [3]float64{10, 0, 10}},
	} {
		for i, bound := range stack.bounds {
			if bound > 0 {
				all = append(all, r.faster(stack.rows[i], bound))
			}
		}
	}
	return append(all,
		r.within(ref{"stack", wholeStack + ": plan"}, ", calls", samples.calls, count, 22),
		r.faster(ref{"functions", manyFunctions}, 20),
		r.faster(ref{"command", servedPlan}, 10),
		r.faster(ref{"command", forwardedPlan}, 2),
		atMost(first, ", share of the plain CLI's time", ratio(1, r.gain(first, samples.seconds)), times, 1.5),
		atMost(calls, ", time added", r.of(calls, steady).seconds()-r.of(calls, official).seconds(), seconds, 1),
	)
}

func deploymentTargets(r results) []target {
	short, long, polled := deployments[0], deployments[1], deployments[2]
	againstFast := func(at ref, what string, figure func(samples) float64, bound float64) target {
		return atMost(at, what+" against 1 s polls", ratio(figure(r.of(at, steady)), figure(r.of(at, officialFast))), exactTimes, bound)
	}
	return []target{
		againstFast(polled, ",", samples.seconds, 0.5),
		againstFast(long, ",", samples.seconds, 1),
		againstFast(long, ", calls", samples.calls, 1),
		atLeast(short, ", times less", r.gain(short, samples.seconds), 4),
		atLeast(long, ", times less", r.gain(long, samples.seconds), 4),
		r.within(long, ", peak use of the quota", samples.quotaShare, percent, 0.5),
	}
}

func targets(r results) []target {
	return slices.Concat(largeStateTargets(r), everydayTargets(r), deploymentTargets(r), []target{
		r.within(ref{"uploads", s3Upload}, ", memory", samples.memory, mebibytes, 150),
		r.within(ref{"uploads", storageUpload}, ", memory", samples.memory, mebibytes, 150),
		r.within(ref{"zips", largeZips}, ", memory", samples.memory, mebibytes, 700),
		r.within(ref{"edit", generateOne}, "", samples.seconds, seconds, 1),
		r.within(ref{"generation", generateAll}, "", samples.seconds, seconds, 0.023),
		r.within(ref{"generation", generateOneOf1k}, "", samples.seconds, seconds, 1.5),
	})
}

// worstGrowth is the largest factor by which a figure of any command grows with ten times the resources.
func worstGrowth(r results, figure func(samples) float64) (worst float64) {
	for _, parallelism := range parallelisms {
		for _, command := range []string{"apply", "plan", "destroy"} {
			at := func(resources int) float64 {
				return figure(r.of(ref{"scale", scaleSubject(resources, parallelism) + ": " + command}, steady))
			}
			worst = max(worst, ratio(at(1000), at(100)))
		}
	}
	return worst
}

func targetsTable(r results) string {
	table := newTable("Figure", "Target", "Measured", "Verdict")
	for _, t := range targets(r) {
		relation, verdict := "at least", "**missed**"
		if t.isMost {
			relation = "at most"
		}
		if t.met() {
			verdict = "met"
		}
		if t.figure > 0 {
			table.add(t.name, fmt.Sprint(relation, " ", t.format(t.bound)), t.format(t.figure), verdict)
		}
	}
	return table.String()
}

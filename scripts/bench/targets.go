package main

import "fmt"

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

func targets(r results) []target {
	faster := func(at ref, bound float64) target {
		return target{at.work + ", times faster", r.gain(at, samples.seconds), times, bound, false}
	}
	atMost := func(at ref, what string, figure func(samples) float64, format func(float64) string, bound float64) target {
		return target{at.work + what, figure(r.of(at, steady)), format, bound, true}
	}
	layer, stackPlan := ref{"layer", layerPlan}, ref{"stack", wholeStack + ": plan"}
	calls := ref{"command", forwardedCall}
	all := []target{
		faster(layer, 12),
		{layer.work + ", times less memory", r.gain(layer, samples.memory), times, 8, false},
		faster(ref{"stack", wholeStack + ": apply"}, 10),
		faster(stackPlan, 10),
		atMost(stackPlan, ", calls", samples.calls, count, 22),
		faster(ref{"stack", wholeStack + ": destroy"}, 20),
		faster(ref{"functions", manyFunctions}, 20),
		faster(ref{"command", servedPlan}, 10),
		faster(ref{"command", forwardedPlan}, 2),
		{firstPlan + ", share of the plain CLI's time", ratio(1, r.gain(ref{"command", firstPlan}, samples.seconds)), times, 1.5, true},
		{forwardedCall + ", time added", r.of(calls, steady).seconds() - r.of(calls, official).seconds(), seconds, 1, true},
	}
	for _, at := range applicationRows("apply", "destroy") {
		all = append(all, faster(at, 10))
	}
	for _, at := range deployments {
		all = append(all, target{at.work + ", times less", r.gain(at, samples.seconds), times, 4, false})
	}
	all = append(all, target{"Peak use of the quota during those ten", r.of(deployments[1], steady).quotaShare(), percent, 0.5, true})
	for _, growth := range []struct {
		name   string
		figure func(samples) float64
	}{{"time", samples.seconds}, {"provider CPU", samples.cpu}, {"memory", samples.memory}} {
		all = append(all, target{"From 100 to 1,000 resources, worst growth of " + growth.name, worstGrowth(r, growth.figure), times, 10, true})
	}
	return append(all,
		atMost(ref{"uploads", s3Upload}, ", memory", samples.memory, mebibytes, 150),
		atMost(ref{"uploads", storageUpload}, ", memory", samples.memory, mebibytes, 150),
		atMost(ref{"zips", largeZips}, ", memory", samples.memory, mebibytes, 700),
		atMost(ref{"generation", generateAll}, "", samples.seconds, seconds, 0.023),
		atMost(ref{"generation", generateOne}, "", samples.seconds, seconds, 1.5),
		atMost(ref{"generation", generateOneOf1k}, "", samples.seconds, seconds, 1.5),
	)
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

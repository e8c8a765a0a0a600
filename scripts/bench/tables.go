package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ref names a measurement.
type ref struct{ suite, work string }

func (r results) of(at ref, who side) samples { return r.works(at.suite)[at.work][who] }

// gain is how many times Steady's figure goes into the official provider's.
func (r results) gain(at ref, figure func(samples) float64) float64 {
	return ratio(figure(r.of(at, official)), figure(r.of(at, steady)))
}

// pair prints Steady's figure, then the official one.
func (r results) pair(at ref, figure func(samples) float64, format func(float64) string) string {
	return format(figure(r.of(at, steady))) + " / " + format(figure(r.of(at, official)))
}

// measured lists a suite's measurements by name.
func (r results) measured(suite string) (all []ref) {
	for _, work := range slices.Sorted(maps.Keys(r.works(suite))) {
		all = append(all, ref{suite, work})
	}
	return all
}

var everyday = append([]ref{
	{"layer", layerPlan},
	{"layer", layerPlanUnhashed},
	{"stack", wholeStack + ": apply"},
	{"stack", wholeStack + ": plan"},
	{"stack", wholeStack + ": destroy"},
	{"stack", queuelessStack + ": apply"},
	{"stack", queuelessStack + ": plan"},
	{"stack", queuelessStack + ": destroy"},
	{"functions", manyFunctions},
	{"command", servedPlan},
	{"command", forwardedPlan},
	{"command", firstPlan},
}, applicationRows("apply", "plan", "destroy")...)

var deployments = []ref{{"deployments", shortDeployments}, {"waits", longDeployments}}

func commandsTable(r results) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Calls", "Peak memory", "Runs")
	for _, at := range everyday {
		if ours := r.of(at, steady); ours != nil {
			t.add(at.work, seconds(ours.seconds()), seconds(r.of(at, official).seconds()), times(r.gain(at, samples.seconds)),
				r.pair(at, samples.calls, count), r.pair(at, samples.memory, mebibytes), fmt.Sprint(len(ours)))
		}
	}
	return t.String()
}

func (s samples) quotaShare() float64 {
	return s.median(func(s sample) float64 { return s.QuotaShare })
}

func deploymentsTable(r results) string {
	t := newTable("Work", "Provider", "Time lost", "Against Steady", "Calls", "Peak use of quota", "Runs")
	for _, at := range deployments {
		for _, who := range googleSides {
			if s := r.of(at, who); s != nil {
				t.add(strings.TrimPrefix(at.work, "Time lost over "), string(who), seconds(s.seconds()),
					times(ratio(s.seconds(), r.of(at, steady).seconds())), count(s.calls()), percent(s.quotaShare()), fmt.Sprint(len(s)))
			}
		}
	}
	return t.String()
}

func scaleTable(r results) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Quota alone", "Calls", "Throttled", "Provider CPU", "CLI CPU", "Peak memory")
	throttled := func(s samples) string {
		if s == nil {
			return absent
		}
		return fmt.Sprint(s.median(func(s sample) float64 { return float64(s.Throttled) }))
	}
	for _, command := range []string{"apply", "plan", "destroy"} {
		for _, at := range r.measured("scale") {
			if ours, theirs := r.of(at, steady), r.of(at, official); strings.HasSuffix(at.work, command) {
				t.add(at.work, seconds(ours.seconds()), seconds(theirs.seconds()), times(r.gain(at, samples.seconds)),
					r.pair(at, samples.quotaSeconds, seconds), r.pair(at, samples.calls, count), throttled(ours)+" / "+throttled(theirs),
					r.pair(at, samples.cpu, seconds), r.pair(at, samples.cli, seconds), r.pair(at, samples.memory, mebibytes))
			}
		}
	}
	return t.String()
}

var sharedReads = []struct{ name, call string }{
	{"The caller's AWS identity", "sts GetCallerIdentity"},
	{"A project's enabled services", "serviceusage/v1 Services.List"},
	{"A project's IAM policy", "cloudresourcemanager/v1 Projects.GetIamPolicy"},
	{"IBM's catalog (service, plans, deployments)", "globalcatalogv1 "},
}

func sharedTable(r results) string {
	t := newTable("Read", "Calls in the apply", "Calls in a plan")
	if r["shared"] == nil {
		return ""
	}
	for _, read := range sharedReads {
		calls := func(s sample) (calls float64) {
			for name, made := range s.Calls {
				if strings.HasPrefix(name, read.call) {
					calls += float64(made)
				}
			}
			return calls
		}
		t.add(read.name, fmt.Sprint(r.of(ref{"shared", sharedApply}, steady).median(calls)), fmt.Sprint(r.of(ref{"shared", sharedPlan}, steady).median(calls)))
	}
	return t.String()
}

func largeTable(r results) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Peak memory", "Bytes read")
	for _, at := range slices.Concat(r.measured("uploads"), r.measured("zips")) {
		t.add(at.work, seconds(r.of(at, steady).seconds()), seconds(r.of(at, official).seconds()), times(r.gain(at, samples.seconds)),
			r.pair(at, samples.memory, mebibytes), r.pair(at, samples.read, mebibytes))
	}
	return t.String()
}

func versionsTable(r results) string {
	t := newTable("Work", "Time", "Calls", "Peak memory")
	for _, at := range r.measured("versions") {
		s := r.of(at, steady)
		t.add(at.work, seconds(s.seconds()), count(s.calls()), mebibytes(s.memory()))
	}
	return t.String()
}

// resourcesTable starts with the slowest.
func resourcesTable(r results) string {
	totals := map[string]float64{}
	for _, at := range r.measured("resources") {
		name, _, _ := strings.Cut(at.work, " ")
		totals[name] += r.of(at, steady).seconds()
	}
	t := newTable("Resource", "Create", "Refresh", "Update", "Destroy")
	for _, name := range slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b))
	}) {
		cells := []string{"`" + name + "`"}
		for _, operation := range operations {
			cells = append(cells, whole(1000*r.of(ref{"resources", name + " " + operation}, steady).seconds(), " ms"))
		}
		t.add(cells...)
	}
	return t.String()
}

// settingList groups the suites that ran on the same day in the same setting.
func settingList(r results) string {
	groups := map[string][]string{}
	for _, name := range suiteNames() {
		if result := r[name]; result != nil {
			key := result.Date + " on " + result.Setting
			groups[key] = append(groups[key], "`"+name+"`")
		}
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		lines = append(lines, "- Recorded "+key+": "+strings.Join(groups[key], ", ")+".")
	}
	return strings.Join(lines, "\n")
}

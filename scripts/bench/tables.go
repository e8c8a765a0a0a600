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

func (at ref) overNetwork() ref { return ref{at.suite, withTrip(at.work, network)} }

// life lists the measurements of stacks.
func life(suite string, stacks ...string) (all []ref) {
	for _, name := range stacks {
		all = append(all, ref{suite, name + ": apply"}, ref{suite, name + ": plan"}, ref{suite, name + ": destroy"})
	}
	return all
}

var (
	everyday = slices.Concat(
		[]ref{{"layer", layerPlan}, {"layer", layerPlanUnhashed}},
		life("stack", wholeStack, queuelessStack), life("tofu", tofuStack), life("applications", httpAPI, pipeline),
		life("untuned", untunedStack), life("clouds", googleStack, ibmStack), life("modules", moduleStack),
		[]ref{{"functions", manyFunctions}, {"command", servedPlan}, {"command", forwardedPlan}, {"command", firstPlan}},
	)
	thousandPlan, groupsPlan = ref{"thousand", thousand + ": plan"}, ref{"groups", logGroupsPlan}
	deployments              = []ref{{"deployments", shortDeployments}, {"waits", longDeployments}, {"polls", polledDeployments}}
)

// headlines are the rows that come nearest to a real run: over a network, or bound by quotas.
func headlines() (rows []ref) {
	for _, at := range slices.Concat(life("modules", moduleStack), life("stack", queuelessStack), life("untuned", untunedStack), life("clouds", googleStack)) {
		rows = append(rows, at.overNetwork())
	}
	return append(rows, thousandPlan, groupsPlan)
}

// race is both sides' times, and their ratio.
func (r results) race(at ref) []string {
	return []string{seconds(r.of(at, steady).seconds()), seconds(r.of(at, official).seconds()), times(r.gain(at, samples.seconds))}
}

func headlinesTable(r results) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Calls")
	for _, at := range headlines() {
		if r.of(at, steady) != nil {
			t.add(slices.Concat([]string{at.work}, r.race(at), []string{r.pair(at, samples.calls, count)})...)
		}
	}
	return t.String()
}

func commandsTable(r results) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Steady, 50 ms", "Official, 50 ms", "Ratio", "Calls", "Peak memory")
	for _, at := range everyday {
		if r.of(at, steady) != nil {
			costs := []string{r.pair(at, samples.calls, count), r.pair(at, samples.memory, mebibytes)}
			t.add(slices.Concat([]string{at.work}, r.race(at), r.race(at.overNetwork()), costs)...)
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

func largeStatesTable(r results) string {
	return quotaTable(r, append(life("thousand", thousand), groupsPlan))
}

func scaleTable(r results) string {
	var rows []ref
	for _, command := range []string{"apply", "plan", "destroy"} {
		rows = append(rows, slices.DeleteFunc(r.measured("scale"), func(at ref) bool { return !strings.HasSuffix(at.work, command) })...)
	}
	return quotaTable(r, rows)
}

func quotaTable(r results, rows []ref) string {
	t := newTable("Work", "Steady", "Official", "Ratio", "Quota alone", "Calls", "Throttled", "Provider CPU", "CLI CPU", "Peak memory")
	for _, at := range rows {
		if ours, theirs := r.of(at, steady), r.of(at, official); ours != nil {
			t.add(slices.Concat([]string{at.work}, r.race(at), []string{
				r.pair(at, samples.quotaSeconds, seconds), r.pair(at, samples.calls, count), ours.throttled() + " / " + theirs.throttled(),
				r.pair(at, samples.cpu, seconds), r.pair(at, samples.cli, seconds), r.pair(at, samples.memory, mebibytes),
			})...)
		}
	}
	return t.String()
}

func (s samples) throttled() string {
	if s == nil {
		return absent
	}
	return fmt.Sprint(s.median(func(s sample) float64 { return float64(s.Throttled) }))
}

func growthTable(r results) string {
	t := newTable("Work", "Calls", "Throttled", "Provider CPU", "Peak memory")
	for _, at := range r.measured("growth") {
		s := r.of(at, steady)
		t.add(at.work, count(s.calls()), s.throttled(), seconds(s.cpu()), mebibytes(s.memory()))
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
		costs := []string{r.pair(at, samples.memory, mebibytes), r.pair(at, samples.read, mebibytes)}
		t.add(slices.Concat([]string{at.work}, r.race(at), costs)...)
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

func (s samples) inARow() float64 {
	return s.median(func(s sample) float64 { return float64(s.InARow) })
}

// resourcesTable starts with the most round trips.
func resourcesTable(r results) string {
	totals := map[string]float64{}
	for _, at := range r.measured("resources") {
		name, _, _ := strings.Cut(at.work, " ")
		totals[name] += r.of(at, steady).inARow()
	}
	t := newTable("Resource", "Create", "Refresh", "Destroy")
	for _, name := range slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b))
	}) {
		cells := []string{"`" + name + "`"}
		for _, operation := range operations {
			s := r.of(ref{"resources", name + " " + operation}, steady)
			cells = append(cells, fmt.Sprint(s.calls(), " in ", s.inARow()))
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

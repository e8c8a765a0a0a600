package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// finding is one thing that a check has to say.
type finding struct {
	Kind                 findingKind
	Check, Where, Detail string
	// Of is the subject whose excuses may cover it.
	Of string
}

type findingKind int

const (
	failure findingKind = iota
	deviation
	remark
)

func (f finding) String() string {
	return fmt.Sprintf("%s: %s: %s", f.Check, f.Where, strings.ReplaceAll(f.Detail, "\n", "\n     "))
}

// report gathers what the checks find, so that one run shows everything that is wrong.
type report struct {
	began time.Time
	// subjects are all that there are, since an example's parents may be of a type that is not being compared.
	subjects []*subject

	mutex    sync.Mutex
	findings []finding
}

func (r *report) progress(text string) {
	fmt.Printf("%4.0f s  %s\n", time.Since(r.began).Seconds(), text)
}

func (r *report) add(findings ...finding) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.findings = append(r.findings, findings...)
}

func (r *report) fail(check, where, detail string) { r.add(finding{failure, check, where, detail, ""}) }

// judge fails on a difference unless it is deliberate. One that cannot be traced to a subject is of its cloud.
func (r *report) judge(check, of, where, detail string) {
	r.add(finding{deviation, check, where, detail, of})
}

// note keeps a remark for -v.
func (r *report) note(check, where, detail string) { r.add(finding{remark, check, where, detail, ""}) }

// excusesFor returns the deliberate differences that cover a finding. An object may be one of the example's parents.
func (r *report) excusesFor(f finding) (covering []*difference) {
	i := slices.IndexFunc(r.subjects, func(s *subject) bool { return s.String() == f.Of })
	for _, s := range r.subjects {
		if s.String() == f.Of || s.cloud == f.Of || f.Check == inCloud && i >= 0 && r.subjects[i].uses(s) {
			for _, d := range s.excuses.Differences {
				if d.covers(f.Check, f.Detail) {
					covering = append(covering, d)
				}
			}
		}
	}
	return covering
}

func (r *report) fails(f finding) bool { return f.Kind != remark && r.excusesFor(f) == nil }

// failUnusedExcuses is for subjects that met every check. An excuse that outlives its difference would hide its return.
func (r *report) failUnusedExcuses(subjects []*subject) {
	if slices.ContainsFunc(r.findings, func(f finding) bool { return f.Kind == failure }) {
		return // a check may have stopped short of the difference
	}
	var used []*difference
	for _, f := range r.findings {
		used = append(used, r.excusesFor(f)...)
	}
	for _, s := range subjects {
		for _, d := range s.excuses.Differences {
			if !slices.Contains(used, d) {
				r.fail(d.In[0], s.String(), excusesFile+" excuses what was not met: "+d.Match)
			}
		}
	}
}

func (r *report) finish(verbose bool) error {
	var notes, excused, failures []string
	for _, f := range r.findings {
		switch {
		case f.Kind == remark:
			notes = append(notes, "note "+f.String())
		case r.fails(f):
			failures = append(failures, "FAIL "+f.String())
		default:
			f.Detail += "\n" + r.excusesFor(f)[0].Because
			excused = append(excused, "deliberate "+f.String())
		}
	}
	excused, failures = distinct(excused), distinct(failures)
	lines := failures
	if verbose {
		lines = slices.Concat(distinct(notes), excused, failures)
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	if len(failures) > 0 {
		return fmt.Errorf("compat: %d failures; docs/guides/generated-tests.md says how to excuse one that is deliberate", len(failures))
	}
	fmt.Printf("compat: passed in %s; deliberate differences showed in %d places (-v lists them)\n", time.Since(r.began).Round(time.Second), len(excused))
	return nil
}

func distinct(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// report gathers what the checks find, so that one run shows everything that is wrong.
type report struct {
	began time.Time

	mutex                    sync.Mutex
	failures, excused, notes []string
	used                     []difference
}

func (r *report) progress(text string) {
	fmt.Printf("%4.0f s  %s\n", time.Since(r.began).Seconds(), text)
}

func (r *report) fail(check, where, detail string) { r.add(&r.failures, check, where, detail) }

// judge fails on a difference in a type, or in a kind of object, unless it is deliberate.
func (r *report) judge(check, of, where, detail string) {
	d, found := excuse(check, of, detail)
	if !found {
		r.fail(check, where, detail)
		return
	}
	r.add(&r.excused, check, where, detail+"\n"+d.why)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.used = append(r.used, d)
}

// note keeps a remark for -v.
func (r *report) note(check, where, detail string) { r.add(&r.notes, check, where, detail) }

// failUnusedExcuses is for the end of a whole run. An excuse that outlives its difference would hide its return.
func (r *report) failUnusedExcuses() {
	for _, d := range deliberate {
		if !slices.Contains(r.used, d) {
			r.fail(d.check, d.of, "differences.go excuses what was not met: "+d.detail)
		}
	}
}

func (r *report) add(list *[]string, check, where, detail string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	*list = append(*list, fmt.Sprintf("%s: %s: %s", check, where, strings.ReplaceAll(detail, "\n", "\n     ")))
}

func (r *report) finish(verbose bool) error {
	excused, failures := distinct(r.excused), distinct(r.failures)
	if verbose {
		for _, line := range distinct(r.notes) {
			fmt.Println("note", line)
		}
		for _, line := range excused {
			fmt.Println("deliberate", line)
		}
	}
	for _, line := range failures {
		fmt.Println("FAIL", line)
	}
	if len(failures) > 0 {
		return fmt.Errorf("compat: %d failures", len(failures))
	}
	fmt.Printf("compat: passed in %s; deliberate differences showed in %d places (-v lists them)\n", time.Since(r.began).Round(time.Second), len(excused))
	return nil
}

func distinct(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

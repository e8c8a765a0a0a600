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

	mutex             sync.Mutex
	failures, excused []string
}

func (r *report) progress(text string) {
	fmt.Printf("%4.0f s  %s\n", time.Since(r.began).Seconds(), text)
}

func (r *report) fail(check, where, detail string) { r.add(&r.failures, check, where, detail) }

// judge fails on a difference in a type, or in a kind of object, unless it is deliberate.
func (r *report) judge(check, of, where, detail string) {
	if why := excuse(check, of, detail); why != "" {
		r.add(&r.excused, check, where, detail+"\n"+why)
	} else {
		r.fail(check, where, detail)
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

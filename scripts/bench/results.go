package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"sync"
)

const (
	resultsFile = "scripts/bench/results.json"
	mebibyte    = 1 << 20
)

// results holds the latest run of each suite, by name.
type results map[string]*suiteResult

type suiteResult struct {
	Date    string `json:"date"`
	Setting string `json:"setting"`
	// Works holds the samples by what was done, then by who did it.
	Works map[string]map[side]samples `json:"works"`

	adding sync.Mutex
}

// sample is one run of one command.
type sample struct {
	Seconds float64 `json:"seconds"`
	// Memory is the peak of the largest provider process. CPU and Read are sums over all of them.
	Memory float64 `json:"memory_mib,omitempty"`
	CPU    float64 `json:"cpu_seconds,omitempty"`
	Read   float64 `json:"read_mib,omitempty"`
	CLI    float64 `json:"cli_cpu_seconds,omitempty"`
	// Size is that of a file.
	Size float64 `json:"size_mb,omitempty"`

	Calls     map[string]int `json:"calls,omitempty"`
	Throttled int            `json:"throttled,omitempty"`
	InARow    int            `json:"in_a_row,omitempty"`
	// QuotaSeconds is the least time in which the quotas would have let the accepted calls through.
	QuotaSeconds float64 `json:"quota_seconds,omitempty"`
	// QuotaShare is the most that any window took of the API's quota for reads.
	QuotaShare float64 `json:"quota_share,omitempty"`
}

func (s sample) total() (calls int) {
	for _, count := range s.Calls {
		calls += count
	}
	return calls
}

func (r *suiteResult) add(work string, who side, s sample) {
	for _, figure := range []*float64{&s.Seconds, &s.Memory, &s.CPU, &s.Read, &s.CLI, &s.QuotaSeconds} {
		*figure = math.Round(*figure*1e4) / 1e4
	}
	r.adding.Lock()
	defer r.adding.Unlock()
	if r.Works == nil {
		r.Works = map[string]map[side]samples{}
	}
	if r.Works[work] == nil {
		r.Works[work] = map[side]samples{}
	}
	r.Works[work][who] = append(r.Works[work][who], s)
}

// works returns nil for a suite that has not run.
func (r results) works(suite string) map[string]map[side]samples {
	if r[suite] == nil {
		return nil
	}
	return r[suite].Works
}

type samples []sample

// median is 0 when there are no samples.
func (s samples) median(of func(sample) float64) float64 {
	if len(s) == 0 {
		return 0
	}
	var values []float64
	for _, one := range s {
		values = append(values, of(one))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (s samples) seconds() float64 { return s.median(func(s sample) float64 { return s.Seconds }) }
func (s samples) memory() float64  { return s.median(func(s sample) float64 { return s.Memory }) }
func (s samples) cpu() float64     { return s.median(func(s sample) float64 { return s.CPU }) }
func (s samples) cli() float64     { return s.median(func(s sample) float64 { return s.CLI }) }
func (s samples) read() float64    { return s.median(func(s sample) float64 { return s.Read }) }

func (s samples) size() float64 { return s.median(func(s sample) float64 { return s.Size }) }

func (s samples) calls() float64 {
	return s.median(func(s sample) float64 { return float64(s.total()) })
}

func (s samples) quotaSeconds() float64 {
	return s.median(func(s sample) float64 { return s.QuotaSeconds })
}

func loadResults(path string) (results, error) {
	loaded := results{}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return loaded, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &loaded)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return loaded, nil
}

func (r results) save(path string) error {
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

package main

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"testing"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

func cachingTrial(t *testing.T) *trial {
	s := subjectWith(t, "aws_disk", "first", "{}")
	return &trial{cloud: "aws", cli: &tfcli.CLI{}, samples: samplesOf([]*subject{s}), report: &report{}, cache: &cache{folder: t.TempDir(), sources: map[string]string{}}}
}

func TestARecordingIsKeptWholeUntilAnInputChanges(t *testing.T) {
	r, parents := cachingTrial(t), snapshot{{one, "role", "r"}: {"path": "/"}}
	recorded := callLog{{Call: "Patch", Access: sim.Get, Query: url.Values{"a": {"b"}}, Headers: []string{"If-Match"}, Mask: []string{"size"}}}
	for _, c := range []struct {
		name   string
		change func()
		cached bool
	}{
		{"at first", func() {}, false},
		{"again", func() {}, true},
		{"with a new build of Steady", func() { r.cache.steady = "new" }, true},
		{"with another example", func() { r.samples[0].examples.Configs[example.Changed] = "second" }, false},
		{"with other parents", func() { parents[objectKey{one, "role", "r"}]["path"] = "/x/" }, false},
		{"with another service in the sandbox", func() { r.cache.sources["aws/sqs"], r.cache.sources["google"] = "new", "new" }, true},
		{"with another sandbox of the cloud", func() { r.cache.sources["aws"] = "new" }, false},
		{"with another tool", func() { r.cache.setup = "new" }, false},
		{"with -fresh", func() { r.cache.fresh = true }, false},
	} {
		c.change()
		got, cached, err := trialSlot[callLog](r, "calls", parents).get(t.Context(), func() (callLog, error) { return recorded, nil })
		if err != nil || cached != c.cached || !reflect.DeepEqual(got, recorded) {
			t.Errorf("%s: cached is %v, with %+v and %v", c.name, cached, got, err)
		}
	}
}

func TestAnUnfinishedRecordingIsNotKept(t *testing.T) {
	kept := trialSlot[int](cachingTrial(t), "calls")
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, _, first := kept.get(t.Context(), func() (int, error) { return 1, errors.New("failed") })
	_, _, second := kept.get(interrupted, func() (int, error) { return 2, nil })
	if got, found := kept.load(); found || first == nil || second == nil {
		t.Errorf("kept %d, after %v and %v", got, first, second)
	}
}

func TestASharedComparisonIsLeftOutOnlyAfterItPassedWithThisBuild(t *testing.T) {
	r := cachingTrial(t)
	for i, c := range []struct {
		build       string
		fails, runs bool
	}{{"a", true, true}, {"a", false, true}, {"a", false, false}, {"b", false, true}} {
		ran := false
		r.cache.steady = c.build
		r.unlessPassed(t.Context(), switching, func(apart *trial) {
			if ran = true; c.fails {
				apart.report.judge(inState, "aws_disk", "here", "it differs")
			}
		})
		if ran != c.runs {
			t.Errorf("run %d: ran is %v", i+1, ran)
		}
	}
}

func TestASandboxFileBearsOnItsOwnService(t *testing.T) {
	parts := map[string]string{
		"sandbox/aws/services/sqs.yaml": "aws/sqs", "sandbox/aws/sqs.go": "aws/sqs", "sandbox/aws/sqs_policy.go": "aws/sqs",
		"sandbox/aws/forward.go": "aws", "sandbox/google/apis/run.v2.yaml": "google/run", "sandbox/sim/serve.go": "", "go.mod": "",
	}
	for file, want := range parts {
		if got := partOf(file, slices.Collect(maps.Keys(parts))); got != want {
			t.Errorf("%s is of %q, want %q", file, got, want)
		}
	}
}

package main

import (
	"encoding/xml"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"terraform.local/steady/sandbox/sim"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestPageShowsTheRecordedResults(t *testing.T) {
	recorded, err := loadResults(filepath.Base(resultsFile))
	if err != nil {
		t.Fatal(err)
	}
	page := read(t, pageFile)
	if filled, err := fill(page, recorded); err != nil || filled != page || chart(recorded) != read(t, chartFile) {
		t.Errorf("the page is out of step with the results (%v); run make bench ARGS='-suites none'", err)
	}
}

func TestTargetsAreJudgedOnMedians(t *testing.T) {
	layer := &suiteResult{}
	for _, took := range []float64{0.1, 9, 0.5} {
		layer.add(layerPlan, steady, sample{Seconds: took, Memory: 50})
	}
	for _, took := range []float64{4, 6} {
		layer.add(layerPlan, official, sample{Seconds: took, Memory: 600})
	}
	r := results{"layer": layer}
	rows := strings.Split(targetsTable(r), "\n")[2:]
	if len(rows) != 2 || !strings.HasSuffix(rows[0], "| 10.0x | **missed** |") || !strings.HasSuffix(rows[1], "| 12.0x | met |") {
		t.Errorf("want the time missed, the memory met and no verdict on what was not measured, got %q", rows)
	}
	var drawn struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(chart(r)), &drawn); err != nil || !slices.Contains(drawn.Texts, "10.0x") {
		t.Errorf("the chart says %q (%v)", drawn.Texts, err)
	}
}

func TestPageWithoutItsMarkersIsRefused(t *testing.T) {
	if _, err := fill("# Benchmarks\n<!-- headlines -->\n", results{}); err == nil || !strings.Contains(err.Error(), "<!-- /headlines -->") {
		t.Errorf("got %v, want the missing marker named", err)
	}
}

func TestUnknownSuiteIsRefused(t *testing.T) {
	if _, err := chooseSuites("layer,stak"); err == nil || !strings.Contains(err.Error(), `"stak"`) {
		t.Errorf("got %v, want the wrong name quoted", err)
	}
}

func TestStacksHaveTheStatedSizes(t *testing.T) {
	whole := read(t, "examples/aws/main.tf")
	queueless, err := withoutQueue([]byte(whole))
	if a, b := strings.Count(whole, "\nresource \""), strings.Count(queueless, "\nresource \""); err != nil || a != 12 || b != 10 {
		t.Errorf("got %d and %d resources (%v), but the page says 12 and 10", a, b, err)
	}
}

func TestBusiestWindowMatchesCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		calls, now, want := make([]sim.Call, random.IntN(40)), time.Time{}, 0
		for i := range calls {
			now = now.Add(time.Duration(random.IntN(5)) * time.Second)
			calls[i].Time = now
		}
		for _, first := range calls {
			outside := func(c sim.Call) bool { return c.Time.Before(first.Time) || c.Time.Sub(first.Time) >= 10*time.Second }
			want = max(want, len(slices.DeleteFunc(slices.Clone(calls), outside)))
		}
		if got := busiest(calls, 10*time.Second); got != want {
			t.Fatalf("got %d, want %d for %v", got, want, calls)
		}
	}
}

func TestQuotaTimeIsThatOfTheTightest(t *testing.T) {
	tight, roomy := &sim.Quota{Key: "tight", Limit: 15, Per: time.Second}, &sim.Quota{Key: "roomy", Limit: 100, Per: time.Second}
	calls := slices.Concat(slices.Repeat([]sim.Call{{Quota: tight}, {Quota: tight, Throttled: true}, {}}, 45), slices.Repeat([]sim.Call{{Quota: roomy}}, 200))
	if got := quotaSeconds(calls); got != 2 {
		t.Errorf("got %v s, want 2 for the 30 calls beyond the burst", got)
	}
}

func TestCallsSideBySideAreOneRoundTrip(t *testing.T) {
	var calls []sim.Call
	for _, at := range []int64{0, 5, 49, 55, 110, 112} {
		calls = append(calls, sim.Call{Time: time.UnixMilli(1000 + at)})
	}
	if got := inARow(calls, network); got != 3 {
		t.Errorf("got %d round trips, want 3", got)
	}
}

func TestTheLowestRankTakesTheNextTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []int
		processor := &turns{free: 1}
		endFirst, _ := processor.take(t.Context(), 9)
		for _, rank := range []int{2, 0, 1} {
			go func() {
				end, _ := processor.take(t.Context(), rank)
				order = append(order, rank)
				end()
			}()
		}
		synctest.Wait()
		endFirst()
		if synctest.Wait(); !slices.Equal(order, []int{0, 1, 2}) {
			t.Errorf("got the order %v", order)
		}
	})
}

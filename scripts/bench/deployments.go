package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terraform.local/steady/sandbox/sim"
)

const (
	shortDeployments = "Time lost over deployments of 2, 7 and 23 s"
	longDeployments  = "Time lost over ten deployments of 31 s to 5 min"

	// Cloud Functions v1 allows a project so many reads in each window.
	functionReads  = 5000
	functionWindow = 100 * time.Second
)

func timeDeployments(ctx context.Context, b *bench) error {
	return b.timeLost(ctx, shortDeployments, b.runs, size(b, []int{2000, 7000, 23_000}, []int{1000}))
}

// The durations' seconds and tenths each end in all ten digits, so that no polling period is favoured.
func timeLongWaits(ctx context.Context, b *bench) error {
	durations := []int{31_350, 58_850, 92_150, 120_650, 153_950, 184_450, 207_050, 245_750, 276_250, 299_550}
	return b.timeLost(ctx, longDeployments, 1, size(b, durations, []int{1000, 2000}))
}

// timeLost deploys a function for each duration in milliseconds, and adds up how much longer than that their creates took.
func (b *bench) timeLost(ctx context.Context, work string, runs int, durations []int) error {
	timing := sim.Timing{Named: map[string]time.Duration{}}
	for _, duration := range durations {
		timing.Named[fmt.Sprintf("takes-%d-ms", duration)] = time.Duration(duration) * time.Millisecond
	}
	return b.compare(ctx, runs, googleSides, func(ctx context.Context, side side) error {
		t, err := b.newTrial(ctx, side, config("deployments"), map[string]any{"durations": durations})
		if err != nil {
			return err
		}
		t.waits = true
		t.tenant.SetTiming(timing)
		t.tenant.EnforceQuotas(true)
		o, err := t.measure(ctx, t.dir.Apply)
		if err != nil {
			return err
		}
		o.Seconds = 0
		for _, duration := range durations {
			took, err := o.took("apply", fmt.Sprintf(`google_cloudfunctions_function.this["%d"]`, duration))
			if err != nil {
				return err
			}
			lost := took - float64(duration)/1000
			if lost < 0 {
				return fmt.Errorf("%s called a deployment of %d ms done after %s", side, duration, seconds(took))
			}
			o.Seconds += lost
		}
		reads := slices.DeleteFunc(o.log, func(c sim.Call) bool { return c.Service != "cloudfunctions/v1" || c.Access == sim.Write })
		o.QuotaShare = float64(busiest(reads, functionWindow)) / functionReads
		b.record(work, side, o.sample)
		return nil
	})
}

// busiest returns the most calls in any window.
func busiest(calls []sim.Call, window time.Duration) (most int) {
	first := 0
	for last, call := range calls {
		for call.Time.Sub(calls[first].Time) >= window {
			first++
		}
		most = max(most, last-first+1)
	}
	return most
}

package retry

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	sdkretry "github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"

	"terraform.local/steady/provider/fault"
)

// Interval keeps a waiter late by less than 0.25 s or a tenth of the time waited, whichever is more, and always
// by less than 2.5 s. Jitter only shortens it.
func Interval(waited time.Duration) time.Duration {
	early := min(max(waited, 25*time.Millisecond), 225*time.Millisecond)
	interval := min(max(early, waited*9/100), 2250*time.Millisecond)
	return interval - rand.N(interval/5)
}

// Sleep reports false if the context ended first.
func Sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// Check is one poll. It returns what completes "Still waiting for ...", or "" when the wait is over.
type Check = func(context.Context) (awaited string, err error)

// Waiter polls with one call.
type Waiter struct {
	Call      string
	Meter     *Meter
	Classify  func(error) *fault.Fault
	RequestID func() string // of the latest reply
}

// Wait polls until there is nothing to wait for, a poll fails or the context ends.
func (w Waiter) Wait(ctx context.Context, check Check) error {
	const done, pending = "done", "pending"
	var (
		began   = time.Now()
		polling sync.Mutex // StateChangeConf returns on cancellation with a poll still under way
		awaited = "a first answer"
		polls   int
		outcome error
	)
	// With no Pending list, states that we have never heard of are waited through. The context bounds the wait.
	conf := &sdkretry.StateChangeConf{Target: []string{done}, Timeout: 1<<63 - 1}
	conf.Refresh = func() (any, string, error) {
		polling.Lock()
		defer polling.Unlock()
		if ctx.Err() != nil {
			return nil, "", ctx.Err()
		}
		sent := time.Now()
		polls++
		now, err := check(ctx)
		if f := w.Classify(err); f != nil && f.Code == fault.CodeNoReply && ctx.Err() != nil && polls > 1 {
			return nil, "", ctx.Err() // we cut this poll off, so the one before says more
		}
		if awaited, outcome = now, err; awaited == "" || err != nil {
			return done, done, nil
		}
		conf.PollInterval = max(w.Meter.pollPause(sent.Sub(began))-time.Since(sent), w.Meter.reserve(), time.Millisecond)
		return pending, pending, nil
	}
	if ctx.Err() == nil { // or StateChangeConf leaves a goroutine behind
		_, _ = conf.WaitForStateContext(ctx)
	}
	polling.Lock()
	defer polling.Unlock()
	if outcome != nil || awaited == "" {
		return outcome
	}
	stuck := &fault.Fault{Message: "Still waiting for " + awaited + ".", RequestID: w.RequestID()}
	return &Failure{Call: w.Call, Cause: stuck, Attempts: polls, Verdict: whyStopped(ctx)}
}

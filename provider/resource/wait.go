package resource

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// pollInterval keeps a waiter late by less than 0.25 s or a tenth of the time waited, whichever is more, and always
// by less than 2.5 s. Jitter only shortens it.
func pollInterval(waited time.Duration) time.Duration {
	early := min(max(waited, 25*time.Millisecond), 225*time.Millisecond)
	interval := min(max(early, waited*9/100), 2250*time.Millisecond)
	return interval - rand.N(interval/5)
}

// pollPause lets a long wait poll faster than pollInterval, down to briskPoll, where the API's documented quota
// has room: Terraform's default of ten waiters would take a third of it at most.
func (d *Data) pollPause(step *Step, waited time.Duration) time.Duration {
	const briskPoll, waiters = 900 * time.Millisecond, 10
	pause := pollInterval(waited)
	if quota := d.quota(step); quota != nil {
		pause = min(pause, max(briskPoll, 3*waiters*quota.Per/time.Duration(quota.Requests)))
	}
	return pause
}

func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// waitFor polls until check has nothing to wait for. What it returns until then completes "Still waiting for ...".
func (d *Data) waitFor(ctx context.Context, step *Step, check func(context.Context) (awaited string, err error)) error {
	const done, pending = "done", "pending"
	var (
		began   = time.Now()
		polling sync.Mutex // the waiter returns on cancellation with a poll still under way
		awaited = "a first answer"
		polls   int
		outcome error
	)
	// With no Pending list, states that we have never heard of are waited through. The context bounds the wait.
	waiter := &retry.StateChangeConf{Target: []string{done}, Timeout: 1<<63 - 1}
	waiter.Refresh = func() (any, string, error) {
		polling.Lock()
		defer polling.Unlock()
		if ctx.Err() != nil {
			return nil, "", ctx.Err()
		}
		sent := time.Now()
		polls++
		var now string
		err := value.Try(func() (err error) { now, err = check(ctx); return err })
		if err != nil && ctx.Err() != nil && polls > 1 && d.cutShort(err) {
			return nil, "", ctx.Err()
		}
		if awaited, outcome = now, err; awaited == "" || err != nil {
			return done, done, nil
		}
		waiter.PollInterval = max(d.pollPause(step, sent.Sub(began))-time.Since(sent), d.turn(step), time.Millisecond)
		return pending, pending, nil
	}
	if ctx.Err() == nil { // or the waiter leaves a goroutine behind
		_, _ = waiter.WaitForStateContext(ctx)
	}
	polling.Lock()
	defer polling.Unlock()
	if outcome != nil || awaited == "" {
		return outcome
	}
	stuck := &fault.Fault{Message: "Still waiting for " + awaited + ".", RequestID: d.replies.latest().requestID}
	return &failure{call: step.Call, cause: stuck, attempts: polls, verdict: d.whyStopped(ctx)}
}

// cutShort reports an error that says no more than that we stopped listening.
func (d *Data) cutShort(err error) bool {
	f := d.Fault(err)
	return f != nil && f.Code == fault.CodeNoReply
}

// Status is where an object stands. A state in none of the lists is pending.
type Status struct {
	State              string
	Done, Failed, Gone []string
	Code, Reason       string
}

// Observe reports a state from a read. An object with several is ready when all are done.
func (d *Data) Observe(status Status) { d.statuses = append(d.statuses, status) }

// readiness returns what the object still lacks, or the fault that it ended in.
func (d *Data) readiness() (awaited string, failed *fault.Fault) {
	for _, s := range d.statuses {
		switch {
		case slices.Contains(s.Failed, s.State):
			return "", &fault.Fault{
				Kind: fault.FailedState, Code: cmp.Or(s.Code, s.State), Aliases: []string{s.State},
				Message:   cmp.Or(s.Reason, fmt.Sprintf("the object ended in state %q, and the cloud gave no reason", s.State)),
				RequestID: d.replies.latest().requestID,
			}
		case !slices.Contains(s.Done, s.State) && awaited == "":
			awaited = fmt.Sprintf("state %q to become %q", s.State, s.Done[0])
			if s.Reason != "" {
				awaited += " (" + s.Reason + ")"
			}
		}
	}
	return awaited, nil
}

// awaitReady reads until the object is ready and shows the given arguments. The last read is kept, whatever the
// outcome, and check may refuse it.
func (d *Data) awaitReady(ctx context.Context, arguments []string, check func() error) error {
	return d.waitFor(ctx, d.resource.Read[0], func(ctx context.Context) (string, error) {
		found, err := d.look(ctx, outlastLag)
		if err != nil {
			return "", err
		}
		d.seen = found
		if err := check(); err != nil {
			return "", err
		}
		awaited, failed := found.readiness()
		if failed != nil {
			return "", failed
		}
		if awaited != "" || len(arguments) == 0 {
			return awaited, nil
		}
		err = found.readRest(ctx, outlastLag)
		return d.lagging(found, arguments), err
	})
}

// lagging names an argument that a read does not show yet.
func (d *Data) lagging(found *Data, arguments []string) (awaited string) {
	if name := d.Mismatch(found.Object, arguments, false); value.IsSecret(d.schema[name]) {
		return name + " to read back as it was sent" // what was read may be a secret that redact does not know
	} else if name != "" {
		return fmt.Sprintf("%s to read back as it was sent (sent %s, read %s)", name, d.String(name), found.String(name))
	}
	return ""
}

func (d *Data) awaitGone(ctx context.Context) error {
	return d.waitFor(ctx, d.resource.Read[0], func(ctx context.Context) (string, error) {
		// The delete was accepted, and needs no right to read.
		if _, err := d.look(ctx, confirm); !d.IsNotFound(err) && !d.Fault(err).Denied() {
			return "the object to go", err
		}
		return "", nil
	})
}

// Operation is a long-running operation that a write started.
type Operation struct {
	Name string
	Call string // the call that Poll makes
	// Poll returns the operation's own fault once it has ended badly, and err if the poll itself failed.
	Poll func(ctx context.Context) (done bool, failed *fault.Fault, err error)
}

// Await makes the step wait for an operation once the id is safe in state.
func (d *Data) Await(operation Operation) { d.operation = &operation }

func (d *Data) awaitOperation(ctx context.Context, api string) error {
	operation := d.operation
	if d.operation = nil; operation == nil {
		return nil
	}
	var (
		done   bool
		failed *fault.Fault
	)
	poll := &Step{API: api, Call: operation.Call, Run: func(ctx context.Context, _ *Data) (err error) {
		done, failed, err = operation.Poll(ctx)
		return err
	}}
	return d.waitFor(ctx, poll, func(ctx context.Context) (string, error) {
		switch err := d.run(ctx, poll, outlastLag); {
		case err != nil:
			return "", err
		case failed != nil:
			failed.Kind, failed.RequestID = fault.FailedOperation, cmp.Or(failed.RequestID, operation.Name)
			return "", failed
		case done:
			return "", nil
		}
		return "operation " + operation.Name + " to end", nil
	})
}

package retry

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// timeoutContext ends like one from context.WithTimeout, but its time can start over. Contexts that outlive it still
// find it among their values.
type timeoutContext struct {
	context.Context
	name    string
	began   atomic.Pointer[time.Time]
	timeout time.Duration
	timer   *time.Timer
}

type timeoutKey struct{}

// WithTimeout bounds all attempts of one piece of work, which messages call by the name.
func WithTimeout(parent context.Context, name string, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	timer := time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	bounded := &timeoutContext{Context: ctx, name: name, timeout: timeout, timer: timer}
	bounded.began.Store(new(time.Now()))
	return bounded, func() { timer.Stop(); cancel(nil) }
}

func (c *timeoutContext) Err() error {
	if err := c.Context.Err(); err == nil || context.Cause(c.Context) != context.DeadlineExceeded { //nolint:errorlint // never wrapped
		return err
	}
	return context.DeadlineExceeded
}

func (c *timeoutContext) Value(key any) any {
	if key == (timeoutKey{}) {
		return c
	}
	return c.Context.Value(key)
}

func timeoutOf(ctx context.Context) *timeoutContext { return ctx.Value(timeoutKey{}).(*timeoutContext) }

func timeLeft(ctx context.Context) time.Duration {
	return timeoutOf(ctx).timeout - time.Since(*timeoutOf(ctx).began.Load())
}

func whyStopped(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.Canceled) {
		return "Terraform was interrupted."
	}
	return fmt.Sprintf("The %s timeout of %s ran out.", timeoutOf(ctx).name, timeoutOf(ctx).timeout)
}

// RestartTimeout gives the work its whole timeout again. An upload calls it for each part that the cloud has stored,
// so that the timeout bounds a part, and no file is too large for a slow line.
func RestartTimeout(ctx context.Context) {
	c := timeoutOf(ctx)
	c.timer.Reset(c.timeout)
	c.began.Store(new(time.Now()))
}

// Grace is how long a write may outlive an interrupt or a timeout, so that what it made still reaches state.
const Grace = 5 * time.Second

// WithGrace returns a context that ends that much later than its parent.
func WithGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(Grace, cancel) })
	return detached, func() { stop(); cancel() }
}

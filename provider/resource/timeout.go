package resource

import (
	"context"
	"time"
)

// timeoutContext ends like one from context.WithTimeout, but its time can start over.
type timeoutContext struct {
	context.Context
	restart func()
}

type restartKey struct{}

// withTimeout bounds one create, read, update or delete.
func withTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	timer := time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	return timeoutContext{ctx, func() { timer.Reset(timeout) }}, func() { timer.Stop(); cancel(nil) }
}

func (c timeoutContext) Err() error {
	if err := c.Context.Err(); err == nil || context.Cause(c.Context) != context.DeadlineExceeded { //nolint:errorlint // never wrapped
		return err
	}
	return context.DeadlineExceeded
}

func (c timeoutContext) Value(key any) any {
	if key == (restartKey{}) {
		return c.restart
	}
	return c.Context.Value(key)
}

// RestartTimeout gives the running operation its whole timeout again. An upload calls it for each part that the cloud
// has stored, so that the timeout bounds a part, and no file is too large for a slow line.
func RestartTimeout(ctx context.Context) {
	if restart, bounded := ctx.Value(restartKey{}).(func()); bounded {
		restart()
	}
}

package retry

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestTimeoutStartsOverWithProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := WithTimeout(t.Context(), "create", time.Minute)
		defer cancel()
		write, stop := WithGrace(ctx)
		defer stop()
		for range 3 {
			time.Sleep(50 * time.Second)
			RestartTimeout(write)
		}
		if left := timeLeft(ctx); left != time.Minute {
			t.Errorf("%s is left after progress", left)
		}
		last := time.Now()
		if <-ctx.Done(); time.Since(last) != time.Minute || !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Errorf("it ended %s after the last progress, with %v", time.Since(last), ctx.Err())
		}
	})
}

func TestTimeoutTellsAnInterruptApart(t *testing.T) {
	parent, interrupt := context.WithCancel(t.Context())
	ctx, cancel := WithTimeout(parent, "create", time.Minute)
	defer cancel()
	if interrupt(); !errors.Is(ctx.Err(), context.Canceled) {
		t.Errorf("it ended with %v", ctx.Err())
	}
}

package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

// longWait is how often the log says what an operation is waiting for.
const longWait = 10 * time.Second

// waits are an operation's calls and polls that are under way, the outermost first.
type waits struct {
	mutex  sync.Mutex
	object *object // a recent copy of its values, since the operation goes on changing its own
	open   []*wait
}

type wait struct {
	of      *waits
	awaited string // completes "waiting for"
	isPoll  bool
	reason  *fault.Fault
}

// logLongWaits logs until the returned function is called.
func logLongWaits(ctx context.Context, o *object) (stop func()) {
	o.waits.describe(o)
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for retry.Sleep(ctx, longWait) {
			tflog.Info(ctx, "still waiting", o.waits.report())
		}
	}()
	return stop
}

func (ws *waits) report() map[string]any {
	ws.mutex.Lock()
	defer ws.mutex.Unlock()
	var shown wait
	o := ws.object
	for _, w := range ws.open {
		if shown.reason.Ambiguous() && !shown.isPoll && w.reason != nil && o.IsNotFound(w.reason) {
			continue // the look after a failed write finds nothing, so that failure is still the reason
		}
		if shown.reason = cmp.Or(w.reason, shown.reason); w.isPoll || !shown.isPoll { // a poll's call says less than its goal
			shown.awaited, shown.isPoll = cmp.Or(w.awaited, shown.awaited), w.isPoll
		}
	}
	fields := map[string]any{
		"object": hide(o, title(o)), "phase": string(o.Phase), "elapsed": retry.Rounded(time.Since(o.Start)),
		"waiting_for": hide(o, cmp.Or(shown.awaited, "its turn")),
	}
	if f := shown.reason; f != nil {
		fields["last_reason"] = quote(o, f, f.Error())
	}
	return fields
}

func (ws *waits) describe(o *object) {
	copied := o.clone()
	ws.mutex.Lock()
	defer ws.mutex.Unlock()
	ws.object = copied
}

func (ws *waits) begin(awaited string) *wait {
	w := &wait{of: ws, awaited: awaited}
	w.change(func() { ws.open = append(ws.open, w) })
	return w
}

func (w *wait) change(do func()) {
	w.of.mutex.Lock()
	defer w.of.mutex.Unlock()
	do()
}

func (w *wait) polled(awaited string) { w.change(func() { w.awaited, w.isPoll = awaited, true }) }

func (w *wait) failed(f *fault.Fault) { w.change(func() { w.reason = f }) }

func (w *wait) end() {
	w.change(func() { w.of.open = slices.DeleteFunc(w.of.open, func(other *wait) bool { return other == w }) })
}

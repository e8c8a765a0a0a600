package lifecycle

import (
	"context"
	"slices"
	"time"

	"terraform.local/steady/provider/convert"
)

// grace is how long a write may outlive an interrupt or a timeout, so that what it made still reaches state.
const grace = 5 * time.Second

func graceful(ctx context.Context) (context.Context, context.CancelFunc) {
	detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return detached, func() { stop(); cancel() }
}

// writer sends one step that changes the cloud, and waits for its outcome.
type writer struct {
	retrier
	planned *convert.Object // the values ahead of the first attempt
	doubt   *Fault          // an attempt ended so that we cannot tell whether it ran
	made    bool            // an attempt took effect
	taken   bool            // the name was in use before, and no attempt has shown otherwise by succeeding
	alone   bool            // it may not share a request, since one that it shared was refused

	failedOperation bool // the latest operation ended badly, so it may have made nothing
}

// write returns whether the step took effect, which it may have although it failed.
func (d *Data) write(ctx context.Context, step *Step, onMissing *Rule) (made bool, err error) {
	w := &writer{retrier: retrier{Data: d, step: step, onMissing: onMissing}, planned: d.Clone()}
	if step.Creates {
		w.mend = w.discardFailed
		if err := w.lookFirst(ctx); err != nil {
			return false, err
		}
	}
	d.token = ""
	if err = w.persist(ctx, w.try); err != nil {
		w.takeStock(ctx)
	}
	return w.made, err
}

func (w *writer) try(ctx context.Context) error {
	w.failedOperation = false
	if err := w.sendAndAwaitOperation(ctx); err != nil {
		f := w.Fault(err)
		w.failedOperation = f != nil && f.Kind == FailedOperation
		if f != nil && w.step.Creates && w.meansExists(f) {
			err = w.meetExisting(ctx, f)
		} else if f != nil && f.unclear() && !w.made && !w.taken && w.onlyOnce() {
			w.doubt = f
		}
		if err != nil {
			return err
		}
	}
	w.taken = false
	switch {
	case w.step.Wait == Gone:
		return w.awaitGone(ctx)
	case w.step.Wait == Settled:
		return w.awaitReady(ctx, w.sent())
	case w.step.Wait == Ready, w.step.Creates:
		return w.awaitReady(ctx, nil)
	}
	return nil
}

func (w *writer) onlyOnce() bool {
	harmless := w.step.Resend || w.step.HasToken || w.step.ResendWhen != nil && w.step.ResendWhen(w.Data)
	return w.step.Find != nil || w.step.Creates && !harmless
}

// sent lists the arguments that this write gave a new value.
func (w *writer) sent() []string {
	return slices.DeleteFunc(slices.Clone(w.step.Fields), func(name string) bool { return !w.Changed(name) || w.followsContent(name) })
}

func (w *writer) sendAndAwaitOperation(ctx context.Context) error {
	place, err := w.lineUp(ctx)
	if err != nil {
		return err
	}
	defer place.leave()
	if place.done {
		w.seen = nil
		w.tookEffect()
		return nil
	}
	if w.doubt != nil && !w.made {
		if err := w.adopt(ctx, confirm); !w.IsNotFound(err) {
			return err
		}
	}
	w.place = place
	if err = w.send(ctx); place.settle(err) {
		err = w.send(ctx)
	}
	if w.place = nil; err != nil || w.operation == nil {
		return err
	}
	defer w.session.sharedReads(w.step.API).outdate()
	return w.awaitOperation(ctx, w.step.API)
}

func (w *writer) send(ctx context.Context) error {
	if ctx.Err() != nil {
		return &Fault{Message: "The call was not sent."}
	}
	ctx, cancel := graceful(ctx)
	defer cancel()
	defer w.session.sharedReads(w.step.API).outdate()
	w.seen = nil
	replied := w.fork()
	err := replied.attempt(ctx, w.step)
	w.keep(replied) // also after a failure: a hook may have done part of its work
	if err == nil {
		w.tookEffect()
	}
	return err
}

func (w *writer) keep(replied *Data) {
	for _, name := range replied.Written() {
		if slices.Contains(w.step.Changes, name) && w.Configured(name) && w.sentLater(name) {
			continue
		}
		w.Take(name, replied.Object)
		w.replied[name] = w.resource.changes(name) || w.followsContent(name)
	}
}

// sentLater reports an argument that a later update step has yet to send, so that this reply holds its old value.
func (w *writer) sentLater(name string) bool {
	later := w.resource.Update[slices.Index(w.resource.Update, w.step)+1:]
	return slices.ContainsFunc(later, func(step *Step) bool { return slices.Contains(step.Fields, name) })
}

func (w *writer) tookEffect() {
	w.made = true
	if w.step.Creates || slices.Contains(w.step.Changes, "id") {
		w.assignID()
	}
	if w.step.Find != nil && w.step.Find.Counts != "" {
		w.session.numbered.Store(w.resource.Type+w.ID(), true)
	}
}

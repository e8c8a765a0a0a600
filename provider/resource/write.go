package resource

import (
	"context"
	"errors"
	"slices"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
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
	planned *value.Object // the values ahead of the first attempt
	alone   bool          // it may not share a request, since one that it shared was refused

	name            nameState
	sends           sendState
	unlock          func()       // set while it holds the lock on the name
	firstSend       time.Time    // of the attempts that may have run
	lost            *fault.Fault // what left an outcome ambiguous
	failedOperation bool         // the latest operation ended badly, so it may have made nothing
}

// write returns how far the step came, since it may have taken effect although it failed.
func (d *Data) write(ctx context.Context, step *Step, onMissing *fault.Rule) (sends sendState, err error) {
	if step.Items == nil {
		return d.writeOnce(ctx, step, onMissing)
	}
	for _, item := range step.Items(d) {
		d.Set("item", item)
		if sends, err = d.writeOnce(ctx, step, onMissing); err != nil {
			break
		}
	}
	return sends, err
}

func (d *Data) writeOnce(ctx context.Context, step *Step, onMissing *fault.Rule) (sendState, error) {
	w := &writer{retrier: retrier{Data: d, step: step, onMissing: onMissing}, planned: d.Clone()}
	if step.Creates {
		w.mend = w.discardFailed
	}
	defer w.unlockName()
	if d.token = ""; step.makesObject() { // a delete between two attempts must leave the baseline
		d.baseline = nil
	}
	err := w.persist(ctx, w.try)
	if err != nil {
		w.reconcile(ctx)
	}
	return w.sends, err
}

func (w *writer) try(ctx context.Context) error {
	w.failedOperation = false
	if err := w.lockName(ctx); err != nil {
		return err
	}
	if w.sends == notRun && w.name == nameUnknown { // also after a refusal, as a new permission may work by now
		if err := w.lookFirst(ctx); err != nil {
			return err
		}
	}
	if err := w.sendAndAwaitOperation(ctx); err != nil {
		f := w.Fault(err)
		w.failedOperation = f != nil && f.Kind == fault.FailedOperation
		if f != nil && w.step.Creates && w.meansExists(f) {
			err = w.meetExisting(ctx, f)
		} else if f != nil && f.Ambiguous() && w.sends < accepted {
			w.sends, w.lost = ambiguous, f
		}
		if err != nil {
			return err
		}
	}
	w.sends = done
	switch {
	case w.step.Wait == Gone:
		return w.awaitGone(ctx)
	case w.step.Wait == Settled:
		return w.awaitReady(ctx, w.sent(), w.refuseOlder)
	case w.step.Wait == Ready, w.step.Creates:
		return w.awaitReady(ctx, nil, w.refuseOlder)
	}
	return nil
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
	if w.mayAdopt() {
		if err := w.adopt(ctx, confirm); !w.IsNotFound(err) && !errors.Is(err, errNoProof) {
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
		return &fault.Fault{Message: "The call was not sent."}
	}
	ctx, cancel := graceful(ctx)
	defer cancel()
	defer w.session.sharedReads(w.step.API).outdate()
	if w.seen = nil; w.sends == notRun {
		w.firstSend = time.Now()
	}
	replied := w.fork()
	err := replied.attempt(ctx, w.step)
	if err == nil {
		w.outdateReplies()
	}
	w.keep(replied) // also after a failure: a hook may have done part of its work
	if err == nil {
		w.tookEffect()
	}
	return err
}

// outdateReplies lets a read overrule what earlier writes replied, where this one may have changed it.
func (w *writer) outdateReplies() {
	for name := range w.replied {
		if slices.Contains(w.step.Changes, name) || w.Creating() && !w.followsContent(name) {
			delete(w.replied, name)
		}
	}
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
	if w.sends = accepted; w.step.makesObject() {
		w.assignID()
		w.claim()
		w.unlockName()
	}
}

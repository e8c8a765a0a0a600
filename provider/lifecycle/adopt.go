package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform.local/steady/provider/convert"
)

// lookFirst learns whether the name is in use. After a lost reply, nothing else tells our object from someone else's
// with the same settings. A read may be stale, so only the create call refuses, unless it would take the object over.
func (w *writer) lookFirst(ctx context.Context) error {
	existing := w.fork()
	existing.assignID()
	if w.step.CheckFirst {
		return existing.refuseExisting(ctx, w.step)
	}
	if !w.replacesOwn() && w.step.Find == nil && !w.step.Resend {
		w.taken = existing.readFirst(ctx) == nil
	}
	return nil
}

func (d *Data) refuseExisting(ctx context.Context, step *Step) (err error) {
	if step.Find != nil {
		err = d.run(ctx, step.Find, nil)
	} else {
		_, err = d.look(ctx, nil)
	}
	if err == nil {
		return &failure{call: step.Call, cause: errors.New("the object already exists"), attempts: 1, verdict: d.importAdvice()}
	}
	if f := d.Fault(err); f != nil && (f.unclear() || f.Code == CodeUnreachable) {
		return err
	}
	return nil // on a refusal, the create call has the clearer message
}

// meetExisting decides whose object a create ran into. It returns nil if it is ours, from an attempt with a lost reply.
func (w *writer) meetExisting(ctx context.Context, f *Fault) error {
	doubt := w.doubt
	if f.Kind == FailedOperation { // the call was accepted, but made nothing
		w.forgetAttempt()
	}
	if w.doubt = doubt; doubt != nil {
		return w.adopt(ctx, outlastLag)
	}
	if w.ruleFor(ctx, w.step, f, nil) != nil {
		return f
	}
	existing := w.fork()
	if w.step.Find != nil {
		_ = existing.attempt(ctx, w.step.Find) // only to name the id in the advice
	}
	return w.fail(f, existing.importAdvice())
}

// adopt takes over what an attempt with a lost reply made. It returns "not found" if there is nothing.
func (w *writer) adopt(ctx context.Context, onMissing *Rule) error {
	candidate := w.fork()
	if w.step.Find != nil {
		var err error
		if candidate, err = w.find(ctx, onMissing); err != nil {
			return err
		}
		onMissing = outlastLag
	}
	if w.step.Creates {
		candidate.assignID()
		found, err := candidate.look(ctx, onMissing)
		if err == nil {
			err = found.readRequired(ctx)
		}
		if err != nil {
			return err
		}
		if name := w.differsIn(found); name != "" {
			w.doubt = nil
			return w.fail(fmt.Errorf("an object of this name exists, but its %s is not the one that was sent", name), w.importAdvice())
		}
	}
	w.keep(candidate)
	w.tookEffect()
	w.recovered("%s ended in %s, but had run. Steady found what it made and adopted that, instead of sending it again.", w.step.Call, w.brief(w.doubt))
	w.doubt = nil
	return nil
}

// readRequired reads the required arguments that the first read step lacks, since they tell whose object this is.
func (d *Data) readRequired(ctx context.Context) error {
	required := func(name string) bool { return d.schema[name] != nil && d.schema[name].Required }
	for _, step := range d.resource.Read[1:] {
		if step.allowed(d) && slices.ContainsFunc(step.Fields, required) {
			if err := d.run(ctx, step, outlastLag); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) differsIn(found *Data) string {
	if w.contentDiffers(found) {
		return "content"
	}
	later := w.resource.Create[slices.Index(w.resource.Create, w.step)+1:]
	awaited, failed := found.readiness()
	unfinished := awaited != "" || failed != nil // such an object may show only some of its settings
	return w.Mismatch(found.Object, w.arguments(w.step.Fields, later), unfinished)
}

// discardFailed deletes what this create made and left broken. It never sees anyone else's object.
func (w *writer) discardFailed(ctx context.Context, rule *Rule, f *Fault) error {
	if w.taken {
		w.forgetAttempt()
	}
	if !w.made {
		return nil
	}
	if rule.Action != Recreate && f.Kind != FailedState {
		found, err := w.look(ctx, confirm)
		if err != nil && !w.IsNotFound(err) {
			return err
		}
		if err != nil || !found.broken() { // the failed operation left nothing in the way
			w.made, w.doubt = false, convert.If(err == nil && w.onlyOnce(), f)
			return nil
		}
	}
	if err := w.remove(ctx, true); err != nil {
		return err
	}
	w.forgetAttempt()
	w.recovered("%s ended in %s, so Steady deleted what it left and created again. %s", w.step.Call, w.brief(f), rule.Because)
	return nil
}

func (d *Data) broken() bool {
	_, failed := d.readiness()
	return failed != nil
}

func (w *writer) forgetAttempt() {
	for _, name := range w.Written() {
		w.Take(name, w.planned)
	}
	w.made, w.doubt, w.seen, w.token = false, nil, nil, ""
	clear(w.replied)
}

// takeStock makes state true after giving up, even past an interrupt: what exists is kept, and what does not is not.
func (w *writer) takeStock(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	switch {
	case w.taken:
		w.forgetAttempt()
	case w.doubt != nil && !w.made:
		_ = w.adopt(ctx, confirm) // the step's own error is the one to report
	case w.step.Creates && w.ID() != "" && w.failedOperation:
		found, err := w.look(ctx, confirm)
		if w.seen = found; w.IsNotFound(err) {
			w.forgetAttempt()
		}
	}
}

func (d *Data) importAdvice() string {
	advice := "Steady did not create this object, so it took nothing over."
	if len(d.resource.ImportIDs) == 0 {
		return advice
	}
	if id := d.Format(d.resource.ImportIDs[0]).String(); id != "" {
		return fmt.Sprintf("%s If it is yours, import it with the id %q; if not, choose another name.", advice, id)
	}
	return fmt.Sprintf("%s If it is yours, import it with an id of the form %s.", advice, d.resource.ImportIDs[0])
}

// arguments lists what a configuration sets or a step sends, less what the steps in except send.
func (d *Data) arguments(sent []string, except []*Step) (names []string) {
	for name, s := range d.schema {
		if (convert.IsArgument(s) || slices.Contains(sent, name)) && !d.followsContent(name) &&
			!slices.ContainsFunc(except, func(step *Step) bool { return slices.Contains(step.Fields, name) }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

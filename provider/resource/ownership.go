package resource

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// nameState is what the look ahead of a create showed.
type nameState int

const (
	nameUnknown nameState = iota // there was no look, or it ended in an error, which proves nothing
	nameFree                     // the cloud said "not found"
	nameTaken                    // an object was there
)

// sendState is how far a write's attempts have come.
//
//	notRun ──lost reply──► ambiguous ──adopted, or sent again──┐
//	   │                                                       ▼
//	   └────────────────────────────────────────────────► accepted ──its operation ends well──► done
//
// A failed attempt that is deleted or given up goes back to notRun.
type sendState int

const (
	notRun    sendState = iota // every attempt was refused
	ambiguous                  // an attempt may have run
	accepted                   // the cloud took an attempt, whose operation may yet fail
	done
)

// errNoProof says that an object exists, or may, and that nothing shows it to be ours.
var errNoProof = errors.New("nothing proves that the object is ours")

// makesObject reports a step that makes an object with an id of its own.
func (s *Step) makesObject() bool { return s.Creates || slices.Contains(s.Changes, "id") }

// upserts reports a create that succeeds on an existing object, and is meant to.
func (w *writer) upserts() bool {
	return w.step.Creates && !w.step.CheckFirst && (w.step.Overwrites || w.resendIsHarmless())
}

func (w *writer) resendIsHarmless() bool {
	return w.step.Resend || w.step.ResendWhen != nil && w.step.ResendWhen(w.Data)
}

// mustNotRepeat reports a step whose ambiguous outcome is looked into before it is sent again.
func (w *writer) mustNotRepeat() bool {
	return w.step.Find != nil || w.step.Creates && !w.step.HasToken && !w.resendIsHarmless()
}

// mayAdopt reports whether what an ambiguous attempt made can still be proved ours.
func (w *writer) mayAdopt() bool {
	return w.sends == ambiguous && w.mustNotRepeat() && (w.name == nameFree || w.name == nameUnknown && w.resource.CreatedAt != "")
}

// owns reports an object that this create made, and so may delete. The cloud's accepting a create shows that, unless
// the call is an upsert or the name was seen in use.
func (w *writer) owns() bool {
	return w.sends >= accepted && !w.upserts() && (w.name != nameTaken || w.sends == done)
}

// lookFirst learns whether the name is in use. A read may be stale, so only the create call refuses, unless it would
// take the object over.
func (w *writer) lookFirst(ctx context.Context) error {
	if !w.step.makesObject() || w.step.Overwrites {
		w.name = nameFree // the object is ours already, or the find has its own proof
		return nil
	}
	if !w.step.CheckFirst && !w.mustNotRepeat() {
		return nil
	}
	// Without the permission to read the object back, the create would fail only after it had taken one over.
	required := w.step.CheckFirst && w.findsByReading()
	existing, err := w.search(ctx, nil, !required)
	if !required && w.deniedForNow(ctx, err) { // sending at once would give up the proof for a moment's gain
		existing, err = w.search(ctx, nil, false)
		required = w.deniedForNow(ctx, err) // the rule has run out, and would for the create too
	}
	switch {
	case w.IsNotFound(err), err == nil && w.replacesOwn():
		w.name = nameFree
	case err == nil && w.step.CheckFirst:
		return w.fail(errors.New("the object already exists"), existing.importAdvice())
	case err == nil:
		w.name = nameTaken
	case ctx.Err() != nil, required, w.step.CheckFirst && !w.Fault(err).Denied():
		return err
	}
	return nil
}

// deniedForNow reports a denial of the object's own read that the cloud's rules wait out, as for a newly enabled API.
// The rule must name a code: a bare 403 is also how some APIs answer for a name that is free.
func (w *writer) deniedForNow(ctx context.Context, err error) bool {
	f := w.Fault(err)
	if !f.Denied() || !w.findsByReading() {
		return false
	}
	rule := w.ruleFor(ctx, w.resource.Read[0], f, nil)
	return rule != nil && rule.Action != fault.Fail && len(rule.Code) > 0 && slices.Contains(w.resource.Policy.Rules, rule)
}

// meetExisting decides whose object a create ran into. It returns nil if an ambiguous attempt provably made it.
func (w *writer) meetExisting(ctx context.Context, f *fault.Fault) error {
	if f.Kind == fault.FailedOperation { // the call was accepted, but made nothing
		w.dropReply()
	}
	if w.mayAdopt() {
		if err := w.adopt(ctx, outlastLag); !errors.Is(err, errNoProof) {
			return err
		}
	}
	if w.ruleFor(ctx, w.step, f, nil) != nil {
		return f
	}
	existing := w.fork()
	if w.step.Find != nil {
		_ = existing.attempt(ctx, w.step.Find) // only to name the id in the advice
	}
	advice := existing.importAdvice()
	if w.sends == ambiguous && w.name == nameUnknown {
		advice = fmt.Sprintf("An earlier attempt ended in %s and may have made it, but nothing proves that. %s", w.brief(w.lost), advice)
	}
	w.sends = notRun
	return w.fail(f, advice)
}

// adopt takes over what an ambiguous attempt made. It gives "not found" if there is nothing, and errNoProof if what
// there is may be someone else's.
func (w *writer) adopt(ctx context.Context, onMissing *fault.Rule) error {
	candidate, err := w.search(ctx, onMissing, !w.findsByReading())
	switch unanswered := w.Fault(err) != nil && !w.IsNotFound(err) && ctx.Err() == nil; {
	case w.Fault(err).Denied(), unanswered && !w.findsByReading(): // the call is optional
		return errNoProof
	case err != nil:
		return err
	case w.step.makesObject():
		err = w.prove(ctx, candidate)
	}
	if counts := value.Val(w.step.Find).Counts; counts != "" && errors.Is(err, errNoProof) { // ours may be the next
		w.SetBaseline(candidate.Int(counts))
		return w.adopt(ctx, onMissing)
	} else if err != nil {
		return err
	}
	if w.step.Find != nil { // a plain read also holds the arguments that later steps have yet to send
		w.keep(candidate)
	}
	w.tookEffect()
	w.recovered("%s ended in %s, but had run. Steady found what it made and adopted that, instead of sending it again.", w.step.Call, w.brief(w.lost))
	return nil
}

// prove returns nil if the candidate is what an ambiguous attempt made.
func (w *writer) prove(ctx context.Context, candidate *Data) error {
	if candidate.assignID(); candidate.HeldByAnother() {
		return errNoProof
	}
	found := candidate
	if w.step.Find != nil {
		var err error
		if found, err = candidate.look(ctx, outlastLag); err != nil {
			return err
		}
	}
	if age := w.measureAge(ctx, found); age == older || w.name != nameFree && age != newer {
		return errNoProof
	}
	if !w.step.Creates {
		return nil
	}
	if err := found.readRequired(ctx); err != nil {
		return err
	}
	name := w.differsIn(found)
	if name == "" {
		return nil
	} else if w.step.Overwrites {
		return errNoProof
	}
	w.sends = notRun
	return w.fail(fmt.Errorf("an object of this name exists, but its %s is not the one that was sent", name), found.importAdvice())
}

// refuseOlder lets go of an object that an upsert handed back, where the look ahead of it lagged or was denied.
func (w *writer) refuseOlder() error {
	if !w.step.CheckFirst || w.seen == nil || w.replacesOwn() || w.ageOf(w.seen.cloudTime(), w.cloudSendTime()) != older {
		return nil
	}
	advice := w.importAdvice()
	w.forgetAttempt()
	return w.fail(errors.New("the object already exists"), advice)
}

// discardFailed deletes what this create made and left broken.
func (w *writer) discardFailed(ctx context.Context, rule *fault.Rule, f *fault.Fault) error {
	if w.sends < accepted {
		return nil
	}
	if !w.owns() {
		w.forgetAttempt()
		return nil
	}
	if rule.Action != fault.Recreate && f.Kind != fault.FailedState {
		found, err := w.look(ctx, confirm)
		if err != nil && !w.IsNotFound(err) {
			return err
		}
		if err != nil || !found.broken() { // the failed operation left nothing in the way
			if w.sends, w.name = notRun, nameFree; err == nil && w.mustNotRepeat() {
				w.sends, w.lost = ambiguous, f
			}
			return nil
		}
	}
	if err := w.remove(ctx, false); err != nil {
		return err
	}
	if err := w.awaitGone(ctx); err != nil {
		return err
	}
	w.forgetAttempt()
	w.name = nameFree
	w.recovered("%s ended in %s, so Steady deleted what it left and created again. %s", w.step.Call, w.brief(f), rule.Because)
	return nil
}

func (d *Data) broken() bool {
	_, failed := d.readiness()
	return failed != nil
}

// dropReply takes what an accepted call returned out of the values. An earlier attempt may still have run.
func (w *writer) dropReply() {
	w.release()
	for _, name := range w.Written() {
		w.Take(name, w.planned)
	}
	w.sends, w.seen, w.token = notRun, nil, ""
	if w.lost != nil {
		w.sends = ambiguous
	}
	clear(w.replied)
}

// forgetAttempt starts over, as if nothing had been sent.
func (w *writer) forgetAttempt() {
	w.lost = nil
	w.dropReply()
}

// reconcile makes state true after giving up, even past an interrupt: what is ours is kept, and nothing else.
func (w *writer) reconcile(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	switch {
	case w.mayAdopt():
		_ = w.adopt(ctx, confirm) // the step's own error is the one to report
	case !w.step.Creates || w.ID() == "":
	case w.sends == accepted && !w.owns():
		w.forgetAttempt()
	case w.step.CheckFirst && w.seen == nil: // the call may have handed back another's object, and no read has dated it
		if w.seen, _ = w.look(ctx, confirm); w.refuseOlder() == nil && w.seen == nil && w.name != nameFree {
			w.forgetAttempt()
		}
	case w.failedOperation:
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

package resource

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// failure is the end of a step's attempts, with all that its diagnostic needs.
type failure struct {
	call     string
	cause    error
	first    *fault.Fault // the fault that started the retries
	attempts int
	verdict  string // why there is no further attempt
}

func (f *failure) Error() string { return f.call + ": " + f.cause.Error() }
func (f *failure) Unwrap() error { return f.cause }

// retrier runs one step under the rules.
type retrier struct {
	*Data
	step      *Step
	onMissing *fault.Rule
	optional  bool                                                              // the official provider does not make this call, so no rule waits for the permission
	mend      func(ctx context.Context, rule *fault.Rule, f *fault.Fault) error // runs between a fault and the next attempt

	attempts    int
	first, last *fault.Fault
	lastRule    *fault.Rule
	uses        map[*fault.Rule]*ruleUse
}

type ruleUse struct {
	since time.Time
	count int
}

// persist runs try until it succeeds or the rules give up.
func (r *retrier) persist(ctx context.Context, try func(context.Context) error) error {
	began := time.Now()
	for {
		r.attempts++
		err := value.Try(func() error { return try(ctx) })
		if inner, final := errors.AsType[*failure](err); final { // from a step or wait within this one
			if r.first != nil {
				inner.first, inner.attempts = r.first, r.attempts
			}
			return inner
		}
		f := r.Fault(err)
		r.log(ctx, err, f)
		switch {
		case err == nil:
			r.session.reached(r.resource.Policy).Store(true)
			r.noteRetries(time.Since(began))
			return nil
		case f == nil:
			return r.fail(err, "")
		case ctx.Err() != nil && f.Code == fault.CodeNoReply && r.last != nil:
			return r.fail(r.last, r.whyStopped(ctx))
		case ctx.Err() != nil:
			return r.fail(f, r.whyStopped(ctx))
		}
		if err := r.recover(ctx, f); err != nil {
			return err
		}
	}
}

// recover returns nil when it is time for the next attempt.
func (r *retrier) recover(ctx context.Context, f *fault.Fault) error {
	rule := r.ruleFor(ctx, r.step, f, r.onMissing)
	if rule == nil || r.optional && f.Denied() {
		return r.fail(f, "")
	}
	tflog.Info(ctx, "rule applies", map[string]any{
		"object": r.redact(r.title()), "phase": string(r.phase), "call": r.step.Call, "attempt": r.attempts,
		"rule": r.placeOf(r.step, rule), "action": string(rule.Action), "because": rule.Because,
	})
	if r.first == nil {
		r.first, r.uses = f, map[*fault.Rule]*ruleUse{}
	}
	if r.uses[rule] == nil {
		r.uses[rule] = &ruleUse{since: time.Now()}
	}
	r.last, r.lastRule = f, rule
	use := r.uses[rule]
	use.count++
	deadline := r.began.Add(r.timeout) // not the context's: that of a write has none, to outlive an interrupt
	switch {
	case rule.Action == fault.Fail:
		return r.fail(f, rule.Because)
	case use.count == rule.Attempts, rule.Within > 0 && time.Since(use.since) >= rule.Within:
		return r.fail(f, "Steady retried as far as the rule for this error allows. "+rule.Because)
	case f.RetryAfter > 0 && f.RetryAfter > time.Until(deadline):
		return r.fail(f, "The cloud asks for a pause of "+rounded(f.RetryAfter)+", which is longer than the timeout leaves.")
	}
	pause := pauseFor(rule, use, f, time.Until(deadline))
	if f.IsThrottled() && r.quota(r.step) == nil {
		pause = max(pause, min(backOff(use.count), time.Until(deadline)/2))
	}
	next := time.Now().Add(pause)
	if r.mend != nil {
		if err := r.mend(ctx, rule, f); err != nil {
			return r.fail(f, "Removing what the failed attempt left behind failed too: "+err.Error())
		}
	}
	pause = time.Until(next)
	if !f.IsThrottled() { // those are paced by the meter, at the whole quota, or have backed off
		pause = max(pause, r.turn(r.step))
	}
	if !sleep(ctx, pause) {
		return r.fail(f, r.whyStopped(ctx)+" "+rule.Because)
	}
	return nil
}

// pause keeps half of the time left for the attempt that follows a rule's own spacing.
func pauseFor(r *fault.Rule, use *ruleUse, f *fault.Fault, left time.Duration) time.Duration {
	pause := pollInterval(time.Since(use.since))
	if len(r.Pauses) > 0 {
		pause = max(pause, min(r.Pauses[min(use.count, len(r.Pauses))-1], left/2))
	}
	if f.RetryAfter > 0 {
		pause = max(pause, f.RetryAfter+pollInterval(0))
	}
	return pause
}

func (r *retrier) fail(cause error, verdict string) error {
	return &failure{call: r.step.Call, cause: cause, first: r.first, attempts: r.attempts, verdict: verdict}
}

func (r *retrier) log(ctx context.Context, err error, f *fault.Fault) {
	fields := map[string]any{"api": r.step.API, "call": r.step.Call, "attempt": r.attempts, "elapsed": rounded(time.Since(r.began))}
	if err == nil {
		tflog.Debug(ctx, "attempt succeeded", fields)
		return
	}
	if f != nil {
		fields["status"], fields["code"], fields["request_id"], err = f.Status, f.Code, f.RequestID, f
	}
	fields["object"], fields["error"] = r.redact(r.title()), r.quote(f, err.Error())
	tflog.Info(ctx, "attempt failed", fields)
}

// longRetry is how long a step must have been held up for the apply to mention it.
const longRetry = 5 * time.Second

func (r *retrier) noteRetries(took time.Duration) {
	if r.last != nil && r.last.Kind == fault.FailedCall && took >= longRetry && r.phase != refreshing {
		r.recovered("%s passed after %s of %s. %s", r.step.Call, rounded(took), r.brief(r.last), r.lastRule.Because)
	}
}

// run sends a step under the rules.
func (d *Data) run(ctx context.Context, step *Step, onMissing *fault.Rule) error {
	r := &retrier{Data: d, step: step, onMissing: onMissing}
	return r.persist(ctx, func(ctx context.Context) error { return d.attempt(ctx, step) })
}

// attempt runs a step once.
func (d *Data) attempt(ctx context.Context, step *Step) error {
	outer := d.step
	d.step = step
	defer func() { d.step = outer }()
	err := d.metered(ctx, step, func(ctx context.Context) error { return step.Run(ctx, d) })
	if err == nil && step.Then != nil {
		return step.Then(ctx, d)
	}
	if f := d.Fault(err); f == nil || !f.FitsAny(step.Ignore) {
		return err
	}
	d.clearIfRead(step)
	return nil
}

// Call sends one request of a hook that makes several, under the rules, so that a fault repeats only that request.
// The request must be safe to repeat, and "not found" is returned at once.
func (d *Data) Call(ctx context.Context, name string, send func(context.Context) error) error {
	return d.call(ctx, name, nil, send)
}

// Confirm is Call for a read whose "not found" counts only when it repeats.
func (d *Data) Confirm(ctx context.Context, name string, read func(context.Context) error) error {
	return d.call(ctx, name, confirm, read)
}

func (d *Data) call(ctx context.Context, name string, onMissing *fault.Rule, send func(context.Context) error) error {
	step := &Step{Call: name}
	if d.step != nil {
		step.API, step.Rules = d.step.API, d.step.Rules
	}
	err := (&retrier{Data: d, step: step, onMissing: onMissing}).persist(ctx, func(ctx context.Context) error {
		return d.metered(ctx, step, send)
	})
	if f := d.Fault(err); f != nil && d.meansMissing(f) {
		return f // the enclosing step decides what that means
	}
	return err
}

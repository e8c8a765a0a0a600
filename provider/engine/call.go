package engine

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/retry"
	"terraform.local/steady/provider/value"
)

// call is one step under the rules.
type call struct {
	retry.Loop
	o        *object
	step     *resource.Step
	notFound *fault.Rule
	waiting  *wait
	optional bool // the official provider does not make this call, so no rule waits for the permission
}

func (o *object) newCall(step *resource.Step, onNotFound resource.OnNotFound) *call {
	c := &call{o: o, step: step, notFound: o.notFoundRule(onNotFound)}
	c.Loop = retry.Loop{Call: step.Call, Meter: o.meter(step), Classify: o.Fault, RuleFor: c.chooseRule}
	return c
}

// longRetry is how long a step must have been held up for the apply to mention it.
const longRetry = 5 * time.Second

// retry runs try until it succeeds or the rules give up.
func (c *call) retry(ctx context.Context, try func(context.Context) error) error {
	began := time.Now()
	c.waiting = c.o.waits.begin(c.Call + " to succeed")
	defer c.waiting.end()
	if err := c.Do(ctx, func(ctx context.Context) error {
		err := value.Try(func() error { return try(ctx) })
		c.log(ctx, err)
		return err
	}); err != nil {
		return err
	}
	c.o.access().Reached.Store(true)
	took := time.Since(began)
	if f, rule := c.LastRetried(); f != nil && f.Kind == fault.FailedCall && took >= longRetry && !c.o.Refreshing() {
		c.o.Warn("%s passed after %s of %s. %s", c.Call, retry.Rounded(took), brief(c.o, f), rule.Because)
	}
	return nil
}

func (c *call) chooseRule(ctx context.Context, f *fault.Fault) *fault.Rule {
	rule, place := c.o.ruleFor(ctx, c.step, f)
	if rule == nil && c.o.IsNotFound(f) {
		rule = c.notFound
	}
	if rule == nil || c.optional && f.Denied() {
		return nil
	}
	c.waiting.failed(f)
	c.logRule(ctx, rule, place)
	return rule
}

func (c *call) logRule(ctx context.Context, rule *fault.Rule, place string) {
	tflog.Info(ctx, "rule applies", map[string]any{
		"object": hide(c.o, title(c.o)), "phase": string(c.o.Phase), "call": c.Call, "attempt": c.Attempts(),
		"rule": place, "action": string(rule.Action), "because": rule.Because,
	})
}

func (c *call) log(ctx context.Context, err error) {
	if _, logged := errors.AsType[*retry.Failure](err); logged {
		return
	}
	fields := map[string]any{"api": c.step.API, "call": c.Call, "attempt": c.Attempts(), "elapsed": retry.Rounded(time.Since(c.o.Start))}
	if err == nil {
		tflog.Debug(ctx, "attempt succeeded", fields)
		return
	}
	f := c.o.Fault(err)
	if f != nil {
		fields["status"], fields["code"], fields["request_id"], err = f.Status, f.Code, f.RequestID, f
	}
	fields["object"], fields["error"] = hide(c.o, title(c.o)), quote(c.o, f, err.Error())
	tflog.Info(ctx, "attempt failed", fields)
}

// run sends a step that is safe to repeat, under the rules.
func (o *object) run(ctx context.Context, step *resource.Step, onNotFound resource.OnNotFound) error {
	return o.newCall(step, onNotFound).retry(ctx, func(ctx context.Context) error { return o.attempt(ctx, step) })
}

// attempt runs a step once.
func (o *object) attempt(ctx context.Context, step *resource.Step) (err error) {
	outer := o.Step
	o.Step = step
	defer func() { o.Step = outer }()
	defer value.Catch(&err)
	o.waits.describe(o)
	err = o.metered(ctx, step, func(ctx context.Context) error { return step.Run(ctx, o.Data) })
	if !o.Fault(err).FitsAny(step.Ignore) {
		return err
	}
	clearIfRead(o, step)
	return nil
}

// Send implements resource.Engine.
func (op *operation) Send(ctx context.Context, d *resource.Data, name string, onNotFound resource.OnNotFound, send func(context.Context) error) error {
	o, running := op.of(d), value.Val(op.Step)
	step := &resource.Step{Call: name, API: running.API, Rules: running.Rules}
	err := o.newCall(step, onNotFound).retry(ctx, func(ctx context.Context) error { return o.metered(ctx, step, send) })
	if d.IsNotFound(err) {
		return d.Fault(err) // the enclosing step decides what that means
	}
	return err
}

func (o *object) meter(step *resource.Step) *retry.Meter {
	return o.Session.Meter(o.Resource.Policy.Quotas, o.InRole(resource.RoleRegion), step.API, step.Call)
}

func (o *object) metered(ctx context.Context, step *resource.Step, send func(context.Context) error) error {
	meter := o.meter(step)
	err := send(meter.Attach(ctx))
	if o.Fault(err).IsThrottled() {
		meter.SlowDown()
		startReadsAhead(ctx, o, meter)
	}
	return err
}

// consult asks the cloud's package something that it mostly knows without a call, and applies the rules if one fails.
func consult(ctx context.Context, o *object, name string, ask func(context.Context) error) error {
	if err := ask(ctx); o.Fault(err) == nil {
		return err
	}
	return o.Call(ctx, name, ask)
}

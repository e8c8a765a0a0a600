package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

const lagLimit = 2 * time.Minute

// builtInRules are for the faults that are the same in every cloud. They come last.
var builtInRules = slices.Concat([]*fault.Rule{
	{
		Match: fault.Match{Code: []string{fault.CodeUnreachable}}, Action: fault.Retry, Within: 10 * time.Second,
		If:      when(func(o *object, _ *fault.Fault) bool { return !o.access().Reached.Load() }),
		Because: "The cloud has not answered in this run, so check the endpoint, the proxy and the network.",
	},
	{
		Match: fault.Match{Code: []string{fault.CodeUnreadable}}, Action: fault.Retry, Attempts: 8,
		Because: "A gateway may have answered in the cloud's place. If it lasts, check the endpoint and the proxy.",
	},
}, fault.Common, []*fault.Rule{
	{
		Action: fault.Retry, Within: time.Minute,
		If:      when(func(o *object, f *fault.Fault) bool { return o.Creating() && o.meansExists(f) && o.replacesOwn() }),
		Because: "This run deleted an object of that name, and a name can take a while to come free.",
	},
})

type objectKey struct{}

// when is resource.If for the built-in rules.
func when(test func(*object, *fault.Fault) bool) fault.Condition {
	return func(ctx context.Context, f *fault.Fault) bool { return test(ctx.Value(objectKey{}).(*object), f) }
}

// ruleFor returns the first rule that fits, or nil, and its place for the log, such as "step 2".
func (o *object) ruleFor(ctx context.Context, step *resource.Step, f *fault.Fault) (_ *fault.Rule, place string) {
	ctx = context.WithValue(resource.ForRules(ctx, o.Data), objectKey{}, o)
	site := fault.Site{Type: o.Resource.Type, API: step.API, Call: step.Call}
	fits := func(rule *fault.Rule) bool { return rule.Fits(ctx, site, f) }
	names := []string{"user", "step", "resource", "cloud"}
	for list, rules := range [][]*fault.Rule{o.engine.rules, step.Rules, o.Resource.Rules, o.Resource.Policy.Rules} {
		if i := slices.IndexFunc(rules, fits); i >= 0 {
			return rules[i], fmt.Sprint(names[list], " ", i+1)
		}
	}
	if i := slices.IndexFunc(builtInRules, fits); i >= 0 {
		return builtInRules[i], "built in"
	}
	return nil, "built in"
}

const (
	// confirmations is how many reads must agree, since any one may lag.
	confirmations = 3
	// Reads of an object can miss it for missedFor at a time, during the first minutes after a write.
	recentWrite = 5 * time.Minute
	missedFor   = 5 * time.Second
)

// notFoundRule is the rule for a "not found" that no other rule fits.
func (op *operation) notFoundRule(onNotFound resource.OnNotFound) *fault.Rule {
	const notThere = "The object is not there."
	switch left := missedFor - time.Since(op.Start); {
	case onNotFound == resource.NotFoundIsFinal:
		return nil
	case onNotFound == resource.AwaitVisible:
		return &fault.Rule{Action: fault.Retry, Within: lagLimit, Because: "A new or changed object is not visible everywhere at once."}
	case onNotFound == resource.ExpectInState && left > time.Second && time.Since(op.Private.Written) < recentWrite:
		return &fault.Rule{Action: fault.Retry, Within: left, Because: notThere}
	}
	return &fault.Rule{Action: fault.Retry, Attempts: confirmations, Because: notThere}
}

func (op *operation) meansExists(f *fault.Fault) bool {
	return f.FitsAny(op.Resource.Exists) || f.FitsAny(op.Resource.Policy.Exists)
}

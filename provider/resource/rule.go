package resource

import (
	"context"
	"slices"
	"strconv"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

// Policy is what all resources of a cloud share.
type Policy struct {
	Cloud    string
	Rules    []*fault.Rule
	NotFound []fault.Match
	Exists   []fault.Match
	Quotas   []retry.Quota
}

const lagLimit = 2 * time.Minute

// Rules for faults that are the same in every cloud. They come last.
var commonRules = []*fault.Rule{
	{
		Match: fault.Match{Code: []string{fault.CodeUnreachable}}, Action: fault.Retry, Within: 10 * time.Second,
		If: If(func(_ context.Context, d *Data, _ *fault.Fault) bool {
			return !d.session.reached(d.resource.Policy).Load()
		}),
		Because: "The cloud has not answered in this run, so check the endpoint, the proxy and the network.",
	},
	{
		Match: fault.Match{Code: []string{fault.CodeUnreadable}}, Action: fault.Retry, Attempts: 8,
		Because: "A gateway may have answered in the cloud's place. If it lasts, check the endpoint and the proxy.",
	},
	{
		Match: fault.Match{Code: []string{fault.CodeUnreachable, fault.CodeNoReply}}, Action: fault.Retry, Within: lagLimit,
		Because: "Networks drop connections now and then.",
	},
	{
		Match: fault.Match{Status: []int{500, 502, 503, 504}}, Action: fault.Retry, Within: lagLimit,
		If:      If(func(_ context.Context, _ *Data, f *fault.Fault) bool { return f.Kind == fault.FailedCall }),
		Because: "Server errors usually pass.",
	},
	{
		Match: fault.Match{Status: []int{429}}, Action: fault.Retry,
		If:      If(func(_ context.Context, _ *Data, f *fault.Fault) bool { return f.Kind == fault.FailedCall }),
		Because: "The request quota refills.",
	},
	{
		Action: fault.Retry, Within: time.Minute,
		If: If(func(_ context.Context, d *Data, f *fault.Fault) bool {
			return d.Creating() && d.meansExists(f) && d.replacesOwn()
		}),
		Because: "This run deleted an object of that name, and a name can take a while to come free.",
	},
}

// What "not found" means depends on who is asking.
var (
	outlastLag = &fault.Rule{Action: fault.Retry, Within: lagLimit, Because: "A new or changed object is not visible everywhere at once."}
	confirm    = &fault.Rule{Action: fault.Retry, Attempts: 3, Because: "The object is not there."}
)

// Reads of an object can miss it for some seconds at a time, during the first minutes after a write.
const (
	recentWrite = 5 * time.Minute
	recentDoubt = 5 * time.Second
)

// doubtMissing is the rule for an object in state that is not found.
func (d *Data) doubtMissing() *fault.Rule {
	if left := recentDoubt - time.Since(d.began); left > time.Second && time.Since(d.plan.memo.Written) < recentWrite {
		return &fault.Rule{Action: fault.Retry, Within: left, Because: confirm.Because}
	}
	return confirm
}

// ruleFor returns nil if the fault is final. onMissing is the rule for "not found", if any.
func (d *Data) ruleFor(ctx context.Context, step *Step, f *fault.Fault, onMissing *fault.Rule) *fault.Rule {
	for _, rules := range [][]*fault.Rule{d.session.rules, step.Rules, d.resource.Rules, d.resource.Policy.Rules, commonRules} {
		for _, rule := range rules {
			if rule.Fits(context.WithValue(ctx, dataKey{}, d), fault.Site{Type: d.resource.Type, API: step.API, Call: step.Call}, f) {
				return rule
			}
		}
	}
	if d.meansMissing(f) {
		return onMissing
	}
	return nil
}

// placeOf names a rule in the log by its list and its number there, such as "step 2".
func (d *Data) placeOf(step *Step, rule *fault.Rule) string {
	lists := map[string][]*fault.Rule{"user": d.session.rules, "step": step.Rules, "resource": d.resource.Rules, "cloud": d.resource.Policy.Rules}
	for name, rules := range lists {
		if i := slices.Index(rules, rule); i >= 0 {
			return name + " " + strconv.Itoa(i+1)
		}
	}
	return "built in"
}

func (d *Data) meansMissing(f *fault.Fault) bool {
	return f.IsNotFound(d.resource.NotFound) || f.FitsAny(d.resource.Policy.NotFound)
}

func (d *Data) meansExists(f *fault.Fault) bool {
	return f.FitsAny(d.resource.Exists) || f.FitsAny(d.resource.Policy.Exists)
}

// IsNotFound reports whether an error from the cloud says that the object is not there.
func (d *Data) IsNotFound(err error) bool {
	f := d.Fault(err)
	return f != nil && d.meansMissing(f)
}

type dataKey struct{}

// If makes a rule's condition of a test that also sees the resource.
func If(test func(context.Context, *Data, *fault.Fault) bool) fault.Condition {
	return func(ctx context.Context, f *fault.Fault) bool { return test(ctx, ctx.Value(dataKey{}).(*Data), f) }
}

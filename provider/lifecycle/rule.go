package lifecycle

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// Match selects faults. Every part that is given must fit.
type Match struct {
	Status  []int
	Code    []string
	Message string // a regular expression
}

func (m Match) fits(f *Fault) bool {
	hasCode := func(code string) bool { return code == f.Code || slices.Contains(f.Aliases, code) }
	return (len(m.Status) == 0 || slices.Contains(m.Status, f.Status)) &&
		(len(m.Code) == 0 || slices.ContainsFunc(m.Code, hasCode)) &&
		(m.Message == "" || regexp.MustCompile(m.Message).MatchString(f.Message))
}

func anyFits(matches []Match, f *Fault) bool {
	return slices.ContainsFunc(matches, func(m Match) bool { return m.fits(f) })
}

// Action is what a rule does about a fault.
type Action string

// The actions.
const (
	Retry    Action = "retry"    // send the call again
	Recreate Action = "recreate" // delete what this create made, then create again; elsewhere it is Retry
	Fail     Action = "fail"     // stop now
)

// Rule says what to do about a fault. The first rule that fits decides, and a fault that none fits is final.
type Rule struct {
	Match
	Resources []string // type patterns; none means all
	API       string
	Calls     []string
	If        func(ctx context.Context, d *Data, f *Fault) bool

	Action   Action
	Attempts int             // sends that may end in this fault; 0 leaves it to Within
	Within   time.Duration   // counted from the first such fault; 0 leaves it to Attempts and the timeout
	Pauses   []time.Duration // least spacing of attempts that cost something; the last repeats
	Because  string
}

func (r *Rule) fits(ctx context.Context, d *Data, step *Step, f *Fault) bool {
	isType := func(pattern string) bool { fits, _ := path.Match(pattern, d.resource.Type); return fits }
	return (len(r.Resources) == 0 || slices.ContainsFunc(r.Resources, isType)) &&
		(r.API == "" || r.API == step.API) &&
		(len(r.Calls) == 0 || slices.Contains(r.Calls, step.Call)) &&
		r.Match.fits(f) && (r.If == nil || r.If(ctx, d, f))
}

// Policy is what all resources of a cloud share.
type Policy struct {
	Cloud    string
	Rules    []*Rule
	NotFound []Match
	Exists   []Match
	Quotas   []Quota
}

// Quota is a documented request rate of an API, or of some of its calls. The first that fits applies.
type Quota struct {
	API      string
	Calls    []string
	Requests int
	Per      time.Duration
}

const lagLimit = 2 * time.Minute

// Rules for faults that are the same in every cloud. They come last.
var commonRules = []*Rule{
	{
		Match: Match{Code: []string{CodeUnreachable}}, Action: Retry, Within: 10 * time.Second,
		If:      func(_ context.Context, d *Data, _ *Fault) bool { return !d.session.reached(d.resource.Policy).Load() },
		Because: "The cloud has not answered in this run, so check the endpoint, the proxy and the network.",
	},
	{
		Match: Match{Code: []string{CodeUnreadable}}, Action: Retry, Attempts: 8,
		Because: "A gateway may have answered in the cloud's place. If it lasts, check the endpoint and the proxy.",
	},
	{
		Match: Match{Code: []string{CodeUnreachable, CodeNoReply}}, Action: Retry, Within: lagLimit,
		Because: "Networks drop connections now and then.",
	},
	{
		Match: Match{Status: []int{500, 502, 503, 504}}, Action: Retry, Within: lagLimit,
		If:      func(_ context.Context, _ *Data, f *Fault) bool { return f.Kind == FailedCall },
		Because: "Server errors usually pass.",
	},
	{
		Match: Match{Status: []int{429}}, Action: Retry,
		If:      func(_ context.Context, _ *Data, f *Fault) bool { return f.Kind == FailedCall },
		Because: "The request quota refills.",
	},
	{
		Action: Retry, Within: time.Minute,
		If: func(_ context.Context, d *Data, f *Fault) bool {
			return d.Creating() && d.meansExists(f) && d.replacesOwn()
		},
		Because: "This run deleted an object of that name, and a name can take a while to come free.",
	},
}

// What "not found" means depends on who is asking.
var (
	outlastLag = &Rule{Action: Retry, Within: lagLimit, Because: "A new or changed object is not visible everywhere at once."}
	confirm    = &Rule{Action: Retry, Attempts: 3, Because: "The object is not there."}
)

// Reads of an object can miss it for some seconds at a time, during the first minutes after a write.
const (
	recentWrite = 5 * time.Minute
	recentDoubt = 5 * time.Second
)

// doubtMissing is the rule for an object in state that is not found.
func (d *Data) doubtMissing() *Rule {
	if left := recentDoubt - time.Since(d.began); left > time.Second && time.Since(d.plan.memo.Written) < recentWrite {
		return &Rule{Action: Retry, Within: left, Because: confirm.Because}
	}
	return confirm
}

// ruleFor returns nil if the fault is final. onMissing is the rule for "not found", if any.
func (d *Data) ruleFor(ctx context.Context, step *Step, f *Fault, onMissing *Rule) *Rule {
	for _, rules := range [][]*Rule{d.session.rules, step.Rules, d.resource.Rules, d.resource.Policy.Rules, commonRules} {
		for _, rule := range rules {
			if rule.fits(ctx, d, step, f) {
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
func (d *Data) placeOf(step *Step, rule *Rule) string {
	lists := map[string][]*Rule{"user": d.session.rules, "step": step.Rules, "resource": d.resource.Rules, "cloud": d.resource.Policy.Rules}
	for name, rules := range lists {
		if i := slices.Index(rules, rule); i >= 0 {
			return name + " " + strconv.Itoa(i+1)
		}
	}
	return "built in"
}

func (d *Data) meansMissing(f *Fault) bool {
	return f.missing || anyFits(d.resource.NotFound, f) || anyFits(d.resource.Policy.NotFound, f)
}

func (d *Data) meansExists(f *Fault) bool {
	return anyFits(d.resource.Exists, f) || anyFits(d.resource.Policy.Exists, f)
}

// IsNotFound reports whether an error from the cloud says that the object is not there.
func (d *Data) IsNotFound(err error) bool {
	f := d.Fault(err)
	return f != nil && d.meansMissing(f)
}

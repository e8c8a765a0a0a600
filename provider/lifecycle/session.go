package lifecycle

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"terraform.local/steady/provider/content"
)

// Cloud is what the lifecycle needs from a cloud's package.
type Cloud interface {
	// Fault translates an error of the cloud's SDK, and returns nil for any other.
	Fault(err error) *Fault
	// Variable returns a provider setting, such as "region" or "account_id"; "" if it is not set.
	Variable(ctx context.Context, d *Data, name string) (string, error)
	// CheckOwner refuses an object in state that belongs to another account than the provider's.
	CheckOwner(ctx context.Context, d *Data) error
	// Secrets returns the credentials in use.
	Secrets() []string
}

// Session is what the resources of one configured provider share.
type Session struct {
	clouds map[string]func() Cloud
	rules  []*Rule

	budgets   table[*Quota, *rate.Limiter]
	locks     table[string, *semaphore.Weighted]
	shared    table[string, *Cache[any]] // by API
	answered  table[*Policy, *atomic.Bool]
	objects   sync.Map // digests of the stored objects that this run planned or wrote, by URL
	refreshed sync.Map // resources that this run has read, by type and id
	numbered  sync.Map // numbered objects that this run has made, by type and id
	deleted   sync.Map // and those that it has destroyed
	memory    *semaphore.Weighted
	digests   content.Digests
	notes     content.Notes
}

// NewSession takes the user's own rules and a constructor for each cloud, which runs on first use.
func NewSession(rules []*Rule, clouds map[string]func() Cloud) *Session {
	s := &Session{rules: rules, clouds: map[string]func() Cloud{}, memory: semaphore.NewWeighted(bytesInFlight)}
	for name, build := range clouds {
		s.clouds[name] = sync.OnceValue(build)
	}
	return s
}

func (s *Session) reached(policy *Policy) *atomic.Bool {
	return s.answered.get(policy, func() *atomic.Bool { return new(atomic.Bool) })
}

// quota returns the limit that a step's calls count against, or nil if none is documented.
func (d *Data) quota(step *Step) *Quota {
	for i := range d.resource.Policy.Quotas {
		quota := &d.resource.Policy.Quotas[i]
		if quota.API == step.API && (len(quota.Calls) == 0 || slices.Contains(quota.Calls, step.Call)) {
			return quota
		}
	}
	return nil
}

// turn books a poll or retry in its API's budget, and returns how long to hold it back.
func (d *Data) turn(step *Step) time.Duration {
	quota := d.quota(step)
	if quota == nil {
		return 0
	}
	return d.session.budgets.get(quota, quota.budget).Reserve().Delay()
}

// budget spends at most half the quota in any window: an eighth at once, and three eighths evenly.
func (q *Quota) budget() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(q.Requests)*3/8/q.Per.Seconds()), max(1, q.Requests/8))
}

// lock serialises the writes that share a parent.
func (d *Data) lock(ctx context.Context) (unlock func(), err error) {
	named := d.fork()
	named.deriveAhead() // the key may name a value that follows from others
	key := named.Format(d.resource.Lock).String()
	if key == "" {
		return func() {}, nil
	}
	lock := d.session.locks.get(key, func() *semaphore.Weighted { return semaphore.NewWeighted(1) })
	if lock.Acquire(ctx, 1) != nil {
		return nil, &Fault{Message: "Still waiting for another write to " + key + " to end."}
	}
	return func() { lock.Release(1) }, nil
}

// Shared makes a read once for all resources that refresh with the same key. Any write to the API forgets it, and a
// resource that is being written, or was not found in it, reads for itself. Callers must not change the result.
func Shared[T any](d *Data, key string, read func() (T, error)) (T, error) {
	if d.phase != refreshing || d.doubting {
		return read()
	}
	cache := d.session.shared.get(d.step.API, func() *Cache[any] { return new(Cache[any]) })
	result, err := cache.Get(d.step.Call+" "+key, func() (any, error) { return read() })
	typed, _ := result.(T)
	return typed, err
}

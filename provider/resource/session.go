package resource

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

// Cloud is what the lifecycle needs from a cloud's package.
type Cloud interface {
	// Fault translates an error of the cloud's SDK, and returns nil for any other.
	Fault(err error) *fault.Fault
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
	rules  []*fault.Rule

	meters       table[*retry.Quota, *meter]
	queues       table[string, *queue]       // by lock
	shared       table[string, *sharedReads] // by API
	entrances    table[*Policy, *entrance]
	answered     table[*Policy, *atomic.Bool]
	objects      sync.Map // digests of the stored objects that this run planned or wrote, by URL
	registry     registry
	replaced     replacements
	sharedValues table[string, *sharedValue]
	memory       *semaphore.Weighted
	digests      content.Digests
}

// NewSession takes the user's own rules and a constructor for each cloud, which runs on first use.
func NewSession(rules []*fault.Rule, clouds map[string]func() Cloud) *Session {
	s := &Session{rules: rules, clouds: map[string]func() Cloud{}, memory: semaphore.NewWeighted(bytesInFlight)}
	s.replaced.byType = map[string][]*Data{}
	for name, build := range clouds {
		s.clouds[name] = sync.OnceValue(build)
	}
	return s
}

func (s *Session) reached(policy *Policy) *atomic.Bool {
	return s.answered.get(policy, func() *atomic.Bool { return new(atomic.Bool) })
}

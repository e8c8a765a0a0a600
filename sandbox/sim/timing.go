package sim

import (
	"strings"
	"time"
)

// Timing says how long the clouds take. At zero, work is still asynchronous in
// form: the reply says "pending", and the next read finds it done.
type Timing struct {
	Operation   time.Duration // a long-running operation or change of state not named below
	Deployment  time.Duration // creating or updating a function
	Provision   time.Duration // creating a service instance
	Order       time.Duration // issuing a certificate
	Propagation time.Duration // until a new role, policy, account or enabled API takes effect
	Cooldown    time.Duration // until a deleted name can be used again
	RoundTrip   time.Duration // that the network adds to every call

	// Named replaces a duration for objects whose id holds the key; see Of.
	Named map[string]time.Duration
}

// Of returns how long work on the object takes: its Named duration, or usual.
// The longest key wins.
func (t Timing) Of(id string, usual time.Duration) time.Duration {
	best := ""
	for name, d := range t.Named {
		if strings.Contains(id, name) && len(name) > len(best) {
			best, usual = name, d
		}
	}
	return usual
}

// SetTiming applies to work that starts from now on.
func (t *Tenant) SetTiming(timing Timing) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timing = timing
}

// Timing returns what SetTiming set.
func (t *Tenant) Timing() Timing {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.timing
}

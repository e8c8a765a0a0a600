package sim

import (
	"time"

	"golang.org/x/time/rate"
)

// Quota is a documented rate limit: Limit units in each Per.
type Quota struct {
	Key     string // calls with one key share the limit
	Limit   int
	Per     time.Duration
	Cost    int   // units that this call takes; 0 means 1
	Refusal Error // the answer when the quota is spent
}

// EnforceQuotas turns the clouds' rate quotas on or off. They start off.
func (t *Tenant) EnforceQuotas(on bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.quotas = on
}

func (t *Tenant) allow(q *Quota) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if q == nil || !t.quotas {
		return true
	}
	limiter := t.limiters[q.Key]
	if limiter == nil {
		limiter = rate.NewLimiter(rate.Limit(float64(q.Limit)/q.Per.Seconds()), q.Limit)
		t.limiters[q.Key] = limiter
	}
	return limiter.AllowN(time.Now(), max(q.Cost, 1))
}

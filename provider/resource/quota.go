package resource

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"terraform.local/steady/provider/retry"
)

// meter is one run's use of a quota.
type meter struct {
	// budget holds polls and retries to half the quota in any window: an eighth at once, and three eighths evenly.
	budget *rate.Limiter

	quota *retry.Quota
	queue *semaphore.Weighted

	mutex sync.Mutex
	gap   time.Duration // between requests; none until the cloud throttles one
	due   time.Time     // of the latest request
}

func newMeter(q *retry.Quota) *meter {
	budget := rate.NewLimiter(rate.Limit(float64(q.Requests)*3/8/q.Per.Seconds()), max(1, q.Requests/8))
	return &meter{budget: budget, quota: q, queue: semaphore.NewWeighted(1)}
}

// slowDown reaches the documented rate with the fourth throttled request, so that a stray one costs little.
func (m *meter) slowDown() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	documented := m.quota.Per / time.Duration(m.quota.Requests)
	m.gap, m.due = min(max(2*m.gap, documented/8), documented), time.Now()
}

// book returns how long the next request must wait. Idle time counts, as it refills the quota. Each gap is a little
// shorter than the last, since the quota may have been raised.
func (m *meter) book() time.Duration {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	wait := max(time.Until(m.due.Add(m.gap)), -m.gap*time.Duration(m.quota.Requests-1))
	m.gap, m.due = m.gap*98/100, time.Now().Add(wait)
	return wait
}

// admit holds a request until its turn.
func (m *meter) admit(ctx context.Context) error {
	if err := m.queue.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.queue.Release(1)
	if wait := m.book(); wait > 0 && !sleep(ctx, wait) {
		return ctx.Err()
	}
	return nil
}

// backOff is the pause after so many throttled attempts, where no quota is documented to pace them by. It makes six calls
// in 20 s, where the official providers make about five. Jitter keeps resources that were refused together apart.
func backOff(throttled int) time.Duration {
	pauses := []time.Duration{500 * time.Millisecond, 2 * time.Second, 5 * time.Second, 9 * time.Second, 12 * time.Second}
	pause := pauses[min(throttled, len(pauses))-1]
	return pause - rand.N(pause/4)
}

// quota returns the limit that a step's calls count against, or nil if none is documented.
func (d *Data) quota(step *Step) *retry.Quota {
	for i := range d.resource.Policy.Quotas {
		quota := &d.resource.Policy.Quotas[i]
		if quota.API == step.API && (len(quota.Calls) == 0 || slices.Contains(quota.Calls, step.Call)) {
			return quota
		}
	}
	return nil
}

func (d *Data) meter(step *Step) *meter {
	quota := d.quota(step)
	if quota == nil {
		return nil
	}
	return d.session.meters.get(quota, func() *meter { return newMeter(quota) })
}

// turn books a poll or retry in its API's budget, and returns how long to hold it back.
func (d *Data) turn(step *Step) time.Duration {
	if m := d.meter(step); m != nil {
		return m.budget.Reserve().Delay()
	}
	return 0
}

type meterKey struct{}

// metered leaves the step's meter for the transport, because only that knows how many requests a step makes.
func (d *Data) metered(ctx context.Context, step *Step, send func(context.Context) error) error {
	m := d.meter(step)
	err := send(context.WithValue(ctx, meterKey{}, m))
	if m != nil && d.Fault(err).IsThrottled() {
		m.slowDown()
	}
	return err
}

// awaitTurn holds a request for as long as the quota of its step asks.
func awaitTurn(ctx context.Context) error {
	if m, _ := ctx.Value(meterKey{}).(*meter); m != nil {
		return m.admit(ctx)
	}
	return nil
}

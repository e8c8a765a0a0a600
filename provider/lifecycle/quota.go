package lifecycle

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// meter is one run's use of a quota.
type meter struct {
	// budget holds polls and retries to half the quota in any window: an eighth at once, and three eighths evenly.
	budget *rate.Limiter

	queue   *semaphore.Weighted
	sent    time.Time     // when the head of the queue last left
	spacing time.Duration // between requests at the documented rate

	mutex sync.Mutex
	gap   time.Duration // between requests now; none until the cloud throttles one
}

func (q *Quota) newMeter() *meter {
	return &meter{
		budget:  rate.NewLimiter(rate.Limit(float64(q.Requests)*3/8/q.Per.Seconds()), max(1, q.Requests/8)),
		queue:   semaphore.NewWeighted(1),
		spacing: q.Per / time.Duration(q.Requests),
	}
}

// slowDown reaches the documented rate with the fourth throttled request, so that a stray one costs little.
func (m *meter) slowDown() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.gap = min(max(2*m.gap, m.spacing/8), m.spacing)
}

// nextGap is a little shorter each time, since the quota may have been raised or have refilled.
func (m *meter) nextGap() time.Duration {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	gap := m.gap
	m.gap = gap * 98 / 100
	return gap
}

// admit holds a request until its turn.
func (m *meter) admit(ctx context.Context) error {
	if err := m.queue.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.queue.Release(1)
	if pause := m.nextGap() - time.Since(m.sent); pause > 0 && !sleep(ctx, pause) {
		return ctx.Err()
	}
	m.sent = time.Now()
	return nil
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

func (d *Data) meter(step *Step) *meter {
	quota := d.quota(step)
	if quota == nil {
		return nil
	}
	return d.session.meters.get(quota, quota.newMeter)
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
	if m != nil && d.Fault(err).throttled() {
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

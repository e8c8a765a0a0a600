package engine

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/retry"
)

// roster is one document that lists all widgets, as a policy lists its members. A write replaces all of it.
type roster struct {
	*fakeCloud
	latency func() time.Duration

	guard                sync.Mutex
	names                map[string]bool
	reads, writes, stale int
}

func newRoster(latency func() time.Duration) *roster {
	r := &roster{fakeCloud: newFakeCloud(), latency: latency, names: map[string]bool{}}
	r.resource.Lock = "roster"
	r.resource.Create[0].Run, r.resource.Create[0].Resend, r.resource.Read[0].Run = r.add, true, r.find
	return r
}

func (r *roster) fetch(ctx context.Context, count *int) map[string]bool {
	r.guard.Lock()
	names, latency := maps.Clone(r.names), r.latency()
	*count++
	r.guard.Unlock()
	retry.Sleep(ctx, latency)
	return names
}

func (r *roster) add(ctx context.Context, d *resource.Data) error {
	names := r.fetch(ctx, &r.writes)
	for _, member := range d.Write().Batch() {
		names[member.String("name")] = true
	}
	r.fetch(ctx, new(int)) // the request is under way
	if names["bad"] {
		return &fault.Fault{Status: 400, Message: "no such member: bad"}
	}
	r.guard.Lock()
	defer r.guard.Unlock()
	r.names = names
	return nil
}

func (r *roster) find(ctx context.Context, d *resource.Data) error {
	names, err := resource.Shared(d, "roster", func() (map[string]bool, error) { return r.fetch(ctx, &r.reads), ctx.Err() })
	if err != nil || names[d.String("name")] {
		return err
	}
	r.guard.Lock()
	defer r.guard.Unlock()
	r.stale++
	return errMissing
}

// join creates each name's widget after its delay.
func (r *roster) join(ctx context.Context, delays map[string]time.Duration) map[string]outcome {
	var group sync.WaitGroup
	outcomes := map[string]outcome{}
	for name, delay := range delays {
		group.Go(func() {
			time.Sleep(delay)
			result := r.do(ctx, creating, nil, values{"name": name})
			r.guard.Lock()
			defer r.guard.Unlock()
			outcomes[name] = result
		})
	}
	group.Wait()
	return outcomes
}

func randomLatency(random *rand.Rand) func() time.Duration {
	return func() time.Duration { return time.Duration(random.IntN(1000)) * time.Millisecond }
}

func TestWritesThatWaitForOneLockShareARequestAndARead(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		r, delays := newRoster(func() time.Duration { return time.Second }), map[string]time.Duration{}
		for i := range 20 {
			delays[fmt.Sprint(i)] = time.Duration(i) * time.Millisecond
		}
		for _, result := range r.join(t.Context(), delays) {
			result.passed(t)
		}
		equal(t, "members, writes and reads", [3]int{len(r.names), r.writes, r.reads}, [3]int{20, 1, 1})
	})
}

// Whatever the order, the refusals and the moment of an interrupt, state has exactly what the cloud has.
func TestSharedWritesKeepStateTrue(t *testing.T) {
	for seed := range uint64(200) {
		onFakeClock(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 7))
			delays, interrupted := map[string]time.Duration{}, seed%2 == 0
			for i := range 15 {
				delays[fmt.Sprint(i)] = time.Duration(random.IntN(4000)) * time.Millisecond
			}
			if seed%3 == 0 {
				delays["bad"] = time.Duration(random.IntN(4000)) * time.Millisecond
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if interrupted {
				time.AfterFunc(time.Duration(random.IntN(5000))*time.Millisecond, interrupt)
			}
			r := newRoster(randomLatency(random))
			for name, result := range r.join(ctx, delays) {
				equal(t, fmt.Sprintf("seed %d: %s is in state", seed, name), result.ID() != "", r.names[name])
				if !interrupted {
					equal(t, fmt.Sprintf("seed %d: %s failed", seed, name), result.err != nil, name == "bad")
				}
			}
			equal(t, fmt.Sprintf("seed %d: answers from before the asker's write", seed), r.stale, 0)
		})
	}
}

func TestRegionsShareNoLockReadOrQuota(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		r := newRoster(func() time.Duration { return time.Second })
		r.resource.Roles[resource.RoleRegion] = []string{"name"}
		r.resource.Policy.Quotas = []retry.Quota{{API: "widgets", Requests: 100, Per: time.Second}}
		r.resource.Create[0].Run = func(ctx context.Context, _ *resource.Data) error {
			r.fetch(ctx, &r.writes)
			return nil
		}
		r.names = map[string]bool{"east": true, "west": true}
		outcomes := r.join(t.Context(), map[string]time.Duration{"east": 0, "west": 0})
		east, west := outcomes["east"].passed(t), outcomes["west"].passed(t)
		equal(t, "time for a write and a read", max(east.took, west.took) < 3*time.Second, true)
		equal(t, "reads", r.reads, 2)
		equal(t, "one meter", east.meter(r.resource.Read[0]) == west.meter(r.resource.Read[0]), false)
	})
}

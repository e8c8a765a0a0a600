package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/retry"
)

func TestWaitersAreNeverLate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		takes := time.Duration(math.Pow(10, 6+random.Float64()*5.7)) // from 1 ms to over 8 minutes
		onFakeClock(t, func(t *testing.T) {
			c := newFakeCloud()
			c.builds = []build{{takes: takes}}
			late := c.apply(t).passed(t).took - takes
			if allowed := min(max(250*time.Millisecond, takes/10), 2500*time.Millisecond); late < 0 || late > allowed {
				t.Errorf("a build of %s was noticed %s late; at most %s is allowed", takes, late, allowed)
			}
		})
	}
}

func TestARoomyQuotaKeepsLongWaitsWithinASecond(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		takes := time.Minute + time.Duration(random.Int64N(int64(4*time.Minute)))
		onFakeClock(t, func(t *testing.T) {
			c := newFakeCloud()
			c.resource.Policy.Quotas = []retry.Quota{{API: "widgets", Requests: 50, Per: time.Second}}
			c.builds = []build{{takes: takes}}
			if late := c.apply(t).passed(t).took - takes; late < 0 || late > time.Second {
				t.Errorf("a build of %s was noticed %s late", takes, late)
			}
		})
	}
}

func TestWaitersShareHalfTheQuota(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		const waiters, quota = 20, 240
		c := newFakeCloud()
		c.resource.Policy.Quotas = []retry.Quota{{API: "widgets", Requests: quota, Per: time.Minute}}
		var group sync.WaitGroup
		for range waiters {
			c.builds = append(c.builds, build{takes: 2 * time.Minute})
		}
		for i := range waiters {
			group.Go(func() {
				if result := c.do(t.Context(), creating, nil, values{"name": fmt.Sprint(i)}); result.err != nil {
					t.Error(result.report)
				}
			})
		}
		time.Sleep(time.Minute)
		c.mutex.Lock()
		polls := c.count("Get") - 2*waiters // the reads just before and after a create are no polls
		c.mutex.Unlock()
		group.Wait()
		if polls > quota/2 || polls < quota/3 {
			t.Errorf("%d polls in a minute, want close to half of %d", polls, quota)
		}
	})
}

func TestAWriteWaitsOnACallOfItsOwn(t *testing.T) {
	changeGoes := func(c *fakeCloud, states ...string) {
		c.fail("GetChange", errMissing)
		c.resource.Create[0].Until = c.step("GetChange", func(d *resource.Data, _ *widget) error {
			d.Observe(resource.Status{State: states[0], Done: []string{"INSYNC"}, Failed: []string{"REJECTED"}})
			states = states[1:]
			return nil
		})
	}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"done": func(t *testing.T, c *fakeCloud) {
			changeGoes(c, "PENDING", "INSYNC")
			c.apply(t).passed(t)
			equal(t, "polls", c.count("GetChange"), 3)
		},
		"failed": func(t *testing.T, c *fakeCloud) {
			changeGoes(c, "PENDING", "REJECTED")
			c.apply(t).failedWith(t, "REJECTED")
			equal(t, "creates", c.count("Create"), 1)
		},
	})
}

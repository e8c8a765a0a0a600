package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

func (c *fakeCloud) addBystander(failure string, age time.Duration) *widget {
	c.widgets["a"] = &widget{size: "small", build: build{failure: failure}, since: time.Now()}
	time.Sleep(age)
	return c.widgets["a"]
}

// upsert makes the creating call succeed on an existing widget.
func (c *fakeCloud) upsert() *resource.Step {
	c.resource.Create[0].Run = c.step("Create", func(d *resource.Data, existing *widget) error {
		if existing != nil {
			return nil
		}
		return c.create(d, nil)
	}).Run
	return c.resource.Create[0]
}

// Whatever the check and the create meet, and however far off the cloud's clock is, another's object stays theirs.
func TestABystanderIsNeverHeldOrDeleted(t *testing.T) {
	for seed := range uint64(2000) {
		onFakeClock(t, func(t *testing.T) {
			random, c := rand.New(rand.NewPCG(seed, 1)), newFakeCloud()
			c.skew = time.Duration(random.Int64N(int64(2*time.Hour))) - time.Hour
			reads := []error{nil, errServer, errDenied, errNoReply}
			if random.IntN(2) == 0 {
				c.resource.CreatedAt, reads = "created", append(reads, errMissing)
			}
			age := 300 * time.Millisecond
			if random.IntN(3) == 0 { // an upsert has no lost reply to excuse a closer look at the clock
				c.upsert().CheckFirst, age = true, 3*time.Second
			}
			theirs := c.addBystander([]string{"", "Flaky"}[random.IntN(2)], age)
			for range random.IntN(4) {
				c.fail("Get", reads[random.IntN(len(reads))])
			}
			for range random.IntN(3) {
				c.fail("Create", []error{errServer, errNoReply, errNotYet}[random.IntN(3)])
			}
			checkLagged := slices.Contains(c.mishaps["Get"], mishap{err: errMissing})
			result := c.apply(t)
			// An upsert that follows a lagging check has succeeded, and only reading the object back can undo that.
			unreadable := c.resource.Create[0].CheckFirst && checkLagged && result.lastRead == nil
			if result.err == nil || result.ID() != "" && !unreadable || c.widgets["a"] != theirs {
				t.Fatalf("seed %d: id %q after %v:\n%s", seed, result.ID(), c.calls, result.report)
			}
		})
	}
}

func TestOwnershipNeedsProof(t *testing.T) {
	lost := []mishap{{err: errServer, ran: true}}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a check is retried": func(t *testing.T, c *fakeCloud) {
			c.fail("Get", errServer, errServer)
			c.mishaps["Create"] = lost
			c.apply(t).passed(t).says(t, "adopted")
		},
		"an adopted object gets the steps that follow its create": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Fields = []string{"name", "size"}
			c.resource.Create[0].Run = c.step("Create", func(d *resource.Data, existing *widget) error {
				defer func() { c.widgets["a"].colour = "" }()
				return c.create(d, existing)
			}).Run
			c.resource.Create = append(c.resource.Create, c.resource.Update[1])
			c.mishaps["Create"] = lost
			c.do(t.Context(), creating, nil, values{"name": "a", "colour": "red"}).passed(t).says(t, "adopted")
			equal(t, "colour", c.widgets["a"].colour, "red")
		},
		"a denied check stops no create, and no rule waits for it": func(t *testing.T, _ *fakeCloud) {
			c := newFakeCloud(&fault.Rule{Match: fault.Match{Status: []int{403}}, Action: fault.Retry, Within: time.Hour, Pauses: []time.Duration{time.Minute}})
			c.fail("Get", errDenied)
			equal(t, "time", c.apply(t).passed(t).took, 0)
		},
		"but the cloud's rule for a passing denial does, so that a lost reply can be recovered": func(t *testing.T, c *fakeCloud) {
			c.resource.Policy.Rules = []*fault.Rule{{Match: fault.Match{Code: []string{"Denied"}}, Action: fault.Retry, Within: time.Minute}}
			c.fail("Get", errDenied, errDenied)
			c.mishaps["Create"] = lost
			c.apply(t).passed(t).says(t, "adopted")
		},
		"after one, a lost reply is sent again as it is officially": func(t *testing.T, c *fakeCloud) {
			c.fail("Get", errDenied)
			c.mishaps["Create"] = lost
			equal(t, "id", c.apply(t).failedWith(t, "WidgetExists", "nothing proves", `"widgets/a"`).ID(), "")
		},
		"unless the creation time is proof": func(t *testing.T, c *fakeCloud) {
			time.Sleep(400 * time.Millisecond)
			c.resource.CreatedAt, c.skew = "created", -time.Hour
			c.fail("Get", errDenied)
			c.mishaps["Create"] = lost
			c.apply(t).passed(t).says(t, "adopted")
		},
		"a time of change is none": func(t *testing.T, c *fakeCloud) {
			c.resource.ModifiedAt = "created"
			c.fail("Get", errDenied)
			c.mishaps["Create"] = lost
			c.apply(t).failedWith(t, "WidgetExists")
		},
		"a denied check stops an upsert that is read back by the same call": func(t *testing.T, c *fakeCloud) {
			c.upsert().CheckFirst = true
			c.fail("Get", errDenied)
			c.apply(t).failedWith(t, "not yours")
			equal(t, "creates", c.count("Create"), 0)
		},
		"and no other": func(t *testing.T, c *fakeCloud) {
			step := c.upsert()
			step.CheckFirst, step.Find = true, c.step("Find", c.get)
			c.fail("Find", errDenied)
			c.apply(t).passed(t)
		},
		"an upsert that could neither check nor read holds nothing": func(t *testing.T, c *fakeCloud) {
			step := c.upsert()
			step.CheckFirst, step.Find = true, c.step("Find", c.get)
			c.addBystander("", time.Hour)
			c.fail("Find", errDenied)
			c.fail("Get", errDenied, errDenied)
			equal(t, "id", c.apply(t).failedWith(t, "not yours").ID(), "")
		},
		"a find that is down means a resend": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Find = c.step("Find", c.get)
			c.fail("Find", append([]error{nil}, slices.Repeat([]error{errServer}, 1000)...)...)
			c.fail("Create", errServer)
			c.apply(t).passed(t)
		},
		"a baseline outlasts a recreate": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Find = &resource.Step{Call: "List", Run: func(_ context.Context, d *resource.Data) error {
				if _, noted := d.Write().Baseline(); !noted || c.widgets["a"] == nil {
					d.Write().SetBaseline(0)
					return fault.NotFound("nothing is new")
				}
				return nil
			}}
			c.builds, c.mishaps["Create"] = []build{{failure: "Flaky"}}, []mishap{{}, lost[0]}
			c.apply(t).passed(t).says(t, "adopted")
			equal(t, "creates", c.count("Create"), 2)
		},
		"a stale check does not stop the replacement of an upsert": func(t *testing.T, c *fakeCloud) {
			c.upsert().CheckFirst = true
			c.addBystander("", time.Hour)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			get, stale := c.resource.Read[0].Run, true
			c.resource.Read[0].Run = func(ctx context.Context, d *resource.Data) error {
				if stale {
					stale = false
					return nil
				}
				return get(ctx, d)
			}
			equal(t, "id", c.apply(t).passed(t).ID(), "widgets/a")
		},
		"recreate deletes nothing that an upsert touched": func(t *testing.T, c *fakeCloud) {
			c.addBystander("", time.Hour)
			c.resource.Create[0].Resend = true
			c.resource.Create[0].Run = func(_ context.Context, d *resource.Data) error {
				d.Await(resource.Operation{Poll: func(context.Context) (bool, *fault.Fault, error) { return true, &fault.Fault{Code: "Flaky"}, nil }})
				return nil
			}
			equal(t, "id", c.apply(t).failedWith(t, "Attempts:    3").ID(), "")
			equal(t, "deletes", c.count("Delete"), 0)
		},
		"two resources of one run never hold one object": func(t *testing.T, c *fakeCloud) {
			c.mishaps["Create"] = []mishap{{err: errServer, delay: time.Second}}
			var ids [2]string
			var both sync.WaitGroup
			for i := range ids {
				both.Go(func() { ids[i] = c.apply(t).ID() })
			}
			both.Wait()
			equal(t, "ids", ids[0]+ids[1], "widgets/a")
		},
	})
}

func TestCloudTimesParse(t *testing.T) {
	whole := time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)
	fine := whole.Add(250 * time.Millisecond)
	for text, want := range map[string]time.Time{
		"2027-01-02T03:04:05Z": whole, "1798859045": whole, "": {}, "0": {}, "soon": {},
		"2027-01-02T04:04:05.25+01:00": fine, "2027-01-02T03:04:05.250+0000": fine, "1798859045250": fine, "1798859045.25": fine,
	} {
		stamp, precision := parseCloudTime(text)
		equal(t, text, stamp.Equal(want), true)
		equal(t, text+" has whole seconds", precision == time.Second, !want.Equal(fine))
	}
}

func TestTheEdgesOfACreate(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a hold counts from the create's call": func(t *testing.T, c *fakeCloud) {
			c.resource.Hold = 10 * time.Second
			c.mishaps["Get"] = []mishap{{delay: time.Second}}
			equal(t, "time", c.apply(t).passed(t).took, 11*time.Second)
		},
		"an interrupt during the hold taints nothing": func(t *testing.T, c *fakeCloud) {
			c.resource.Hold = time.Minute
			ctx, interrupt := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, interrupt)
			equal(t, "time", c.do(ctx, creating, nil, wanted).passed(t).took, time.Second)
		},
		"a delete needs no right to read": func(t *testing.T, c *fakeCloud) {
			c.addBystander("", 0)
			c.resource.Delete[0].Wait = resource.Gone
			c.fail("Get", errDenied)
			c.do(t.Context(), deleting, inState, inState).passed(t)
		},
		"the last write wins over the create's reply": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Run = c.step("Create", func(d *resource.Data, w *widget) error { d.SetString("state", "RUNNING"); return c.create(d, w) }).Run
			c.resource.Create = append(c.resource.Create, c.step("Pause", func(*resource.Data, *widget) error { return nil }))
			c.resource.Update[0].Changes = []string{"state"}
			equal(t, "state", c.apply(t).passed(t).String("state"), "READY")
		},
		"a delete spares what this run has just created under the same key": func(t *testing.T, c *fakeCloud) {
			c.addBystander("", time.Hour)
			c.upsert().Resend = true
			c.apply(t).passed(t)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			equal(t, "deletes", c.count("Delete"), 0)
		},
	})
}

func TestARecentObjectIsReadAgainBeforeItCountsAsGone(t *testing.T) {
	lag := func(c *fakeCloud, call string, writtenAgo time.Duration) {
		c.addBystander("", 0)
		c.private.Written = time.Now().Add(-writtenAgo)
		c.fail(call, slices.Repeat([]error{errMissing}, 8)...)
	}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"by a refresh": func(t *testing.T, c *fakeCloud) {
			lag(c, "Get", time.Minute)
			equal(t, "id", c.do(t.Context(), refreshing, inState, inState).passed(t).ID(), "widgets/a")
		},
		"by a destroy": func(t *testing.T, c *fakeCloud) {
			lag(c, "Delete", time.Minute)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			equal(t, "widgets left", len(c.widgets), 0)
		},
		"for seconds": func(t *testing.T, c *fakeCloud) {
			c.private.Written = time.Now()
			result := c.do(t.Context(), refreshing, inState, inState).passed(t)
			equal(t, "id", result.ID(), "")
			equal(t, "time", result.took.Round(missedFor), missedFor)
		},
		"and an old one is not": func(t *testing.T, c *fakeCloud) {
			lag(c, "Get", time.Hour)
			equal(t, "id", c.do(t.Context(), refreshing, inState, inState).passed(t).ID(), "")
		},
	})
}

package engine

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func TestCreateUnderRules(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a clean create costs three calls, no time and no warning": func(t *testing.T, c *fakeCloud) {
			result := c.apply(t).passed(t)
			equal(t, "id", result.ID(), "widgets/a")
			equal(t, "calls", len(c.calls), 3)
			equal(t, "time", result.took, 0)
			equal(t, "report", result.report, "")
		},
		"a replacement waits for its name to come free": func(t *testing.T, c *fakeCloud) {
			c.addBystander("", time.Hour)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			c.fail("Create", errExists, errExists)
			c.apply(t).passed(t)
			equal(t, "creates", c.count("Create"), 3)
		},
		"a failed state is deleted and made again": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{failure: "Flaky"}, {failure: "Flaky"}}
			c.apply(t).passed(t).says(t, "Recovered", "the build broke", "Builds are flaky.")
			equal(t, "creates", c.count("Create"), 3)
			equal(t, "deletes", c.count("Delete"), 2)
			equal(t, "failure left", c.widgets["a"].failure, "")
		},
		"giving up keeps the broken object in state": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{failure: "Flaky"}, {failure: "Flaky"}, {failure: "Flaky"}}
			result := c.apply(t).failedWith(t, `fake_widget "widgets/a"`, "Create", "Flaky", "the build broke", "Attempts:    3", "Time spent")
			equal(t, "id", result.ID(), "widgets/a")
		},
		"a failed state with no rule stops at once": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{failure: "BadCode"}}
			result := c.apply(t).failedWith(t, "BadCode")
			equal(t, "time", result.took, 0)
			equal(t, "deletes", c.count("Delete"), 0)
		},
		"a failed clean-up keeps the object in state": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{failure: "Flaky"}}
			c.fail("Delete", errDenied)
			equal(t, "id", c.apply(t).failedWith(t, "the build broke", "not yours").ID(), "widgets/a")
		},
		"a rule's bound ends the retries": func(t *testing.T, c *fakeCloud) {
			for range 1000 {
				c.fail("Create", errNotYet)
			}
			result := c.apply(t).failedWith(t, "NotYet (HTTP 400)", "req-400", "Roles spread.")
			equal(t, "id", result.ID(), "")
			equal(t, "whole minutes", result.took.Truncate(5*time.Second), time.Minute)
		},
		"a long retry is reported": func(t *testing.T, c *fakeCloud) {
			for range 40 {
				c.fail("Create", errNotYet)
			}
			c.apply(t).passed(t).says(t, "Create passed after", "Roles spread.")
		},
		"the cloud's retry hint is obeyed": func(t *testing.T, c *fakeCloud) {
			c.fail("Create", &fault.Fault{Status: 429, RetryAfter: 40 * time.Second})
			equal(t, "time", c.apply(t).passed(t).took.Truncate(time.Second), 40*time.Second)
		},
		"so is the hint to a call within a hook": func(t *testing.T, c *fakeCloud) {
			create := c.resource.Create[0].Run
			c.resource.Create[0].Run = func(ctx context.Context, d *resource.Data) error {
				return d.Call(ctx, "Create", func(ctx context.Context) error { return create(ctx, d) })
			}
			c.fail("Create", &fault.Fault{Status: 429, RetryAfter: 40 * time.Second})
			equal(t, "time", c.apply(t).passed(t).took.Truncate(time.Second), 40*time.Second)
		},
		"a timeout names what it waited for": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: time.Hour}}
			result := c.apply(t).failedWith(t, `"SOMETHING_NEW"`, "create timeout of 10m0s")
			equal(t, "id", result.ID(), "widgets/a")
			equal(t, "time", result.took, testTimeout)
		},
		"a timeout keeps the last real error": func(t *testing.T, c *fakeCloud) {
			for range 5000 {
				c.fail("Create", &fault.Fault{Status: 429, Code: "SlowDown", Message: "too fast"})
			}
			c.apply(t).failedWith(t, "SlowDown", "too fast", "create timeout")
		},
		"reads may miss, drop and fail during the wait": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: 3 * time.Second}}
			c.fail("Get", nil, errMissing, nil, errNoReply, errServer, errMissing)
			equal(t, "state", c.apply(t).passed(t).String("state"), "READY")
		},
		"a failed operation that left nothing leaves no state": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Run = func(_ context.Context, d *resource.Data) error {
				d.Await(resource.Operation{Name: "op-1", Poll: func(context.Context) (bool, *fault.Fault, error) {
					return true, &fault.Fault{Code: "3", Message: "bad"}, nil
				}})
				return nil
			}
			equal(t, "id", c.apply(t).failedWith(t, "bad", "op-1").ID(), "")
		},
		"an operation that meets another's object takes nothing over": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"] = &widget{size: "small"}
			c.resource.Create[0].Run = func(_ context.Context, d *resource.Data) error {
				d.Await(resource.Operation{Poll: func(context.Context) (bool, *fault.Fault, error) { return true, new(*errExists), nil }})
				return nil
			}
			equal(t, "id", c.apply(t).failedWith(t, `import it with the id "widgets/a"`).ID(), "")
		},
	})
}

func TestCreateWithAnUnknownOutcome(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"what was made is adopted": func(t *testing.T, c *fakeCloud) {
			c.mishaps["Create"] = []mishap{{err: errServer, ran: true}}
			c.apply(t).passed(t).says(t, "adopted")
			equal(t, "creates", c.count("Create"), 1)
		},
		"what was not made is sent again": func(t *testing.T, c *fakeCloud) {
			c.fail("Create", errNoReply)
			equal(t, "report", c.apply(t).passed(t).report, "")
			equal(t, "creates", c.count("Create"), 2)
		},
		"what was made but stays hidden is adopted at the conflict": func(t *testing.T, c *fakeCloud) {
			c.mishaps["Create"] = []mishap{{err: errNoReply, ran: true}}
			c.fail("Get", errMissing, errMissing, errMissing, errMissing, errMissing)
			c.apply(t).passed(t).says(t, "adopted")
		},
		"another's object is not adopted": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"] = &widget{size: "large"}
			c.fail("Get", errMissing)
			c.fail("Create", errServer)
			equal(t, "id", c.apply(t).failedWith(t, "its size is not the one", `"widgets/a"`).ID(), "")
		},
		"nor is one with the very same settings": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"] = &widget{size: "small"}
			c.fail("Create", errNoReply)
			equal(t, "id", c.apply(t).failedWith(t, "WidgetExists", `"widgets/a"`).ID(), "")
		},
		"nor is it deleted or kept when our operation fails or never ends": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"] = &widget{size: "small", build: build{failure: "Flaky"}}
			outcomes := []*fault.Fault{{Code: "Flaky"}, nil}
			c.resource.Create[0].Run = func(_ context.Context, d *resource.Data) error {
				failed := outcomes[0]
				outcomes = outcomes[1:]
				d.Await(resource.Operation{Poll: func(context.Context) (bool, *fault.Fault, error) { return failed != nil, failed, nil }})
				return nil
			}
			equal(t, "id", c.apply(t).failedWith(t, "timeout").ID(), "")
			equal(t, "deletes", c.count("Delete"), 0)
		},
		"a stale read of a deleted object stops no create": func(t *testing.T, c *fakeCloud) {
			get, stale := c.resource.Read[0].Run, true
			c.resource.Read[0].Run = func(ctx context.Context, d *resource.Data) error {
				defer func() { stale = false }()
				return value.If(!stale, get(ctx, d))
			}
			equal(t, "id", c.apply(t).passed(t).ID(), "widgets/a")
		},
		"a conflict on the first attempt fails at once": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"] = &widget{size: "small", build: build{failure: "Flaky"}}
			equal(t, "id", c.apply(t).failedWith(t, "WidgetExists", `import it with the id "widgets/a"`).ID(), "")
			equal(t, "deletes", c.count("Delete"), 0)
			equal(t, "creates", c.count("Create"), 1)
		},
		"a call that would take an object over looks first": func(t *testing.T, c *fakeCloud) {
			c.widgets["a"], c.resource.Create[0].CheckFirst = &widget{}, true
			c.apply(t).failedWith(t, "already exists")
			equal(t, "creates", c.count("Create"), 0)
		},
		"an interrupt during the call still records the object": func(t *testing.T, c *fakeCloud) {
			c.mishaps["Create"] = []mishap{{delay: time.Hour}}
			ctx, interrupt := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, interrupt)
			equal(t, "id", c.do(ctx, creating, nil, wanted).failedWith(t, "interrupted").ID(), "widgets/a")
		},
	})
}

func TestUsersRulesComeFirst(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		c := newFakeCloud(
			&fault.Rule{Match: fault.Match{Code: []string{"Denied"}}, Resources: []string{"other_*"}, Action: fault.Fail},
			&fault.Rule{Match: fault.Match{Message: "not your(s|n)"}, Resources: []string{"fake_*"}, Action: fault.Retry, Within: time.Minute},
			&fault.Rule{Match: fault.Match{Status: []int{400}}, Action: fault.Fail, Because: "Switched off."},
		)
		c.fail("Create", errDenied, errNotYet)
		c.apply(t).failedWith(t, "Switched off.", "First error: Denied", "Attempts:    2")
	})
}

func TestPausesLeaveTimeForTheLastAttempt(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		c := newFakeCloud(&fault.Rule{Match: fault.Match{Code: []string{"Flaky"}}, Action: fault.Recreate, Attempts: 4, Pauses: []time.Duration{time.Minute, time.Hour}})
		c.builds = []build{{failure: "Flaky"}, {failure: "Flaky"}}
		equal(t, "time", c.apply(t).passed(t).took.Truncate(time.Second), time.Minute+(testTimeout-time.Minute)/2)
	})
}

// Whatever goes wrong, the state has the object exactly when the cloud does, and passing faults never fail the create.
func TestCreateConvergesUnderRandomFaults(t *testing.T) {
	for seed := range uint64(400) {
		onFakeClock(t, func(t *testing.T) {
			random, c := rand.New(rand.NewPCG(seed, 0)), newFakeCloud()
			for range random.IntN(3) {
				c.builds = append(c.builds, build{takes: time.Duration(random.IntN(5)) * time.Second, failure: "Flaky"})
			}
			for call, kinds := range map[string][]mishap{
				"Create": {{}, {err: errServer}, {err: errServer, ran: true}, {err: errNoReply, ran: true}, {err: errNotYet}},
				"Get":    {{}, {}, {}, {err: errServer}, {err: errNoReply}, {err: errMissing}},
				"Delete": {{}, {err: errServer}, {err: errNoReply, ran: true}},
			} {
				order := rand.New(rand.NewPCG(seed, uint64(len(call)+len(kinds))))
				for range order.IntN(8) {
					c.mishaps[call] = append(c.mishaps[call], kinds[order.IntN(len(kinds))])
				}
			}
			result := c.apply(t)
			if w := c.widgets["a"]; result.err != nil || result.ID() == "" || w == nil || w.failure != "" {
				t.Fatalf("seed %d: id %q, widget %+v after %v:\n%s", seed, result.ID(), w, c.calls, result.report)
			}
		})
	}
}

func TestARefusedAlternativeCreateLeavesNoID(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		c := newFakeCloud()
		restore := &resource.Step{Creates: true, When: func(*resource.Data) bool { return false }}
		c.resource.Create = append([]*resource.Step{restore}, c.resource.Create...)
		c.fail("Create", errDenied)
		equal(t, "id", c.apply(t).failedWith(t, "not yours").ID(), "")
	})
}

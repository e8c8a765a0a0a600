package engine

import (
	"context"
	"encoding/base64"
	"maps"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

func existing(test func(*testing.T, *fakeCloud)) func(*testing.T, *fakeCloud) {
	return func(t *testing.T, c *fakeCloud) {
		c.widgets["a"] = &widget{size: "small"}
		test(t, c)
	}
}

func TestRefresh(t *testing.T) {
	refresh := func(t *testing.T, c *fakeCloud) outcome { return c.do(t.Context(), refreshing, inState, inState) }
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a missing object leaves state": func(t *testing.T, c *fakeCloud) {
			equal(t, "id", refresh(t, c).passed(t).ID(), "")
		},
		"one miss proves nothing": existing(func(t *testing.T, c *fakeCloud) {
			c.fail("Get", errMissing)
			equal(t, "id", refresh(t, c).passed(t).ID(), "widgets/a")
		}),
		"a refusal keeps it": existing(func(t *testing.T, c *fakeCloud) {
			c.fail("Get", errDenied)
			equal(t, "id", refresh(t, c).failedWith(t, "req-403").ID(), "widgets/a")
		}),
		"lasting server errors keep it": existing(func(t *testing.T, c *fakeCloud) {
			for range 500 {
				c.fail("Get", errServer)
			}
			equal(t, "id", refresh(t, c).failedWith(t, "Internal Server Error").ID(), "widgets/a")
		}),
		"a shared read is made once, and again after a write": existing(func(t *testing.T, c *fakeCloud) {
			get, lists := c.resource.Read[0].Run, 0
			c.resource.Read[0].Run = func(ctx context.Context, d *resource.Data) error {
				if _, err := resource.Shared(d, "all", func() (int, error) { lists++; return lists, nil }); err != nil {
					return err
				}
				return get(ctx, d)
			}
			refresh(t, c).passed(t)
			refresh(t, c).passed(t)
			equal(t, "lists", lists, 1)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			c.widgets["a"] = &widget{}
			refresh(t, c).passed(t)
			equal(t, "lists after a write", lists, 2)
		}),
	})
}

func TestUpdate(t *testing.T) {
	changed := values{"name": "a", "size": "large", "colour": "red"}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"only the steps of changed fields run": existing(func(t *testing.T, c *fakeCloud) {
			c.do(t.Context(), updating, inState, values{"name": "a", "size": "small", "colour": "red"}).passed(t)
			equal(t, "calls", strings.Join(c.calls, " "), "Paint Get")
		}),
		"a failed step stays in the next plan": existing(func(t *testing.T, c *fakeCloud) {
			c.fail("Paint", errDenied)
			result := c.do(t.Context(), updating, inState, changed).failedWith(t, "Paint")
			equal(t, "size", result.String("size"), "large")
			equal(t, "colour", result.String("colour"), "")
		}),
		"recreate never deletes": existing(func(t *testing.T, c *fakeCloud) {
			c.fail("Resize", &fault.Fault{Status: 400, Code: "Flaky"})
			c.do(t.Context(), updating, inState, changed).passed(t)
			equal(t, "resizes", c.count("Resize"), 2)
			equal(t, "deletes", c.count("Delete"), 0)
		}),
		"a reply does not undo what a later step sends": existing(func(t *testing.T, c *fakeCloud) {
			c.widgets["a"].colour = "blue"
			c.resource.Update[0] = c.step("Resize", func(d *resource.Data, w *widget) error {
				w.size = d.String("size")
				d.SetString("colour", w.colour)
				return nil
			}, "size")
			c.resource.Update[0].Changes = []string{"colour"}
			c.do(t.Context(), updating, inState, changed).passed(t)
			equal(t, "colour", c.widgets["a"].colour, "red")
		}),
		"a value that never settles is named": existing(func(t *testing.T, c *fakeCloud) {
			c.resource.Update[0] = c.step("Resize", func(*resource.Data, *widget) error { return nil }, "size")
			c.resource.Update[0].Wait = resource.Settled
			c.do(t.Context(), updating, inState, changed).failedWith(t, "size to read back", "sent large, read small", "update timeout")
		}),
		"writes that share a parent take turns": existing(func(t *testing.T, c *fakeCloud) {
			c.resource.Lock = "parents/{name}"
			c.mishaps["Resize"] = []mishap{{delay: time.Second}, {delay: time.Second}, {delay: time.Second}}
			began := time.Now()
			var group sync.WaitGroup
			for range 3 {
				group.Go(func() { c.do(t.Context(), updating, inState, values{"name": "a", "size": "large"}) })
			}
			group.Wait()
			equal(t, "time", time.Since(began), 3*time.Second)
		}),
	})
}

func TestDestroy(t *testing.T) {
	always := func(*resource.Data) bool { return true }
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"one miss does not orphan the object": existing(func(t *testing.T, c *fakeCloud) {
			c.fail("Delete", errMissing)
			c.do(t.Context(), deleting, inState, inState).passed(t)
			equal(t, "widgets", len(c.widgets), 0)
		}),
		"keeping and refusing make no call": existing(func(t *testing.T, c *fakeCloud) {
			c.resource.Keep = always
			c.do(t.Context(), deleting, inState, inState).passed(t)
			c.resource.Refusals = []resource.Refusal{{When: always, Message: "Protected."}}
			c.do(t.Context(), deleting, inState, inState).failedWith(t, "Protected.")
			equal(t, "calls", len(c.calls), 0)
		}),
		"neither keeps a failed create from cleaning up": func(t *testing.T, c *fakeCloud) {
			c.resource.Keep, c.resource.Refusals, c.builds = always, []resource.Refusal{{When: always}}, []build{{failure: "Flaky"}}
			c.apply(t).passed(t)
			equal(t, "deletes", c.count("Delete"), 1)
		},
	})
}

func TestEchoedSecretsAreHidden(t *testing.T) {
	const password = "s3cr\"et pa/ss\nsecond-line-of-a-long-key"
	for _, echo := range []string{
		password, "provider-key", `s3cr\"et pa/ss\nsecond-line-of-a-long-key`, url.QueryEscape(password),
		base64.RawStdEncoding.EncodeToString([]byte(password)), "second-line-of-a-long-key",
	} {
		onFakeClock(t, func(t *testing.T) {
			c := newFakeCloud()
			c.fail("Create", &fault.Fault{Status: 400, Code: "NotYet", Message: "first " + echo}, &fault.Fault{Status: 400, Message: "bad value " + echo})
			result := c.do(t.Context(), creating, nil, values{"name": "a", "password": password}).failedWith(t, "bad value (hidden)", "first (hidden)")
			if strings.Contains(result.report, echo) {
				t.Errorf("%q leaked:\n%s", echo, result.report)
			}
		})
	}
}

func TestAReplacingAlternativeIsEmptiedOnlyWhenAnotherTakesItsPlace(t *testing.T) {
	attributes := widgetSchema()
	attributes["size"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true, ExactlyOneOf: []string{"size", "colour"}}
	for before, want := range map[string]string{"": "", "red": "small"} {
		c, state := newFakeCloud(), values{"id": "widgets/a", "name": "a", "size": "small", "colour": before}
		proposed := maps.Clone(state)
		proposed["colour"] = "blue"
		result := c.engine.Plan(t.Context(), Request{
			Resource: c.resource, Schema: attributes, Timeout: testTimeout, Private: c.private,
			Before: state.cty(), Now: proposed.cty(), Config: values{"name": "a", "colour": "blue"}.cty(),
		})
		equal(t, "size after the colour "+before, result.Values.String("size"), want)
	}
}

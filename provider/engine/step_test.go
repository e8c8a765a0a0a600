package engine

import (
	"context"
	"errors"
	"strings"
	"testing"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func TestKindsOfStep(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a creating step that is not allowed only reads": func(t *testing.T, c *fakeCloud) {
			c.apply(t).passed(t)
			c.resource.Create[0].When = func(*resource.Data) bool { return false }
			equal(t, "id", c.apply(t).passed(t).ID(), "widgets/a")
			equal(t, "creates", c.count("Create"), 1)
		},
		"a data source checks before it reads": func(t *testing.T, c *fakeCloud) {
			c.resource.DataSource = true
			c.resource.Plan = []resource.Hook{func(context.Context, *resource.Data) error { return errors.New("give a colour") }}
			c.do(t.Context(), refreshing, nil, wanted).failedWith(t, "give a colour")
			equal(t, "reads", c.count("Get"), 0)
		},
		"items are written one by one, and a fault repeats only its own": existing(func(t *testing.T, c *fakeCloud) {
			var sent []string
			c.resource.Update[0] = c.step("Resize", func(d *resource.Data, w *widget) error {
				w.size, sent = d.String(resource.Item), append(sent, d.String(resource.Item))
				return nil
			}, "size")
			c.resource.Update[0].Wait = resource.Settled
			c.resource.Update[0].Items = func(d *resource.Data) []value.Value { return []value.Value{value.From("medium"), d.Get("size")} }
			c.fail("Resize", nil, errNotYet)
			c.do(t.Context(), updating, inState, values{"name": "a", "size": "large"}).passed(t)
			equal(t, "sent", strings.Join(sent, " "), "medium large")
			equal(t, "calls", c.count("Resize"), 3)
		}),
		"an undeclared name fails the update, and keeps it in the plan": existing(func(t *testing.T, c *fakeCloud) {
			c.resource.Update[0].When = func(d *resource.Data) bool { return d.Is("szie") }
			result := c.do(t.Context(), updating, inState, values{"name": "a", "size": "large"}).failedWith(t, `no attribute "szie"`)
			equal(t, "size", result.String("size"), "small")
		}),
		"one in a poll fails the create, and keeps the object": func(t *testing.T, c *fakeCloud) {
			c.resource.Read[0].When = func(d *resource.Data) bool { return d.ID() == "" || c.count("Create") == 0 || d.Is("szie") }
			equal(t, "id", c.apply(t).failedWith(t, `no attribute "szie"`).ID(), "widgets/a")
		},
		"so does a reply that cannot be stored": func(t *testing.T, c *fakeCloud) {
			c.resource.Create[0].Run = c.step("Create", func(d *resource.Data, w *widget) error { d.SetString("szie", "1"); return c.create(d, w) }).Run
			equal(t, "id", c.apply(t).failedWith(t, "cannot store szie").ID(), "widgets/a")
		},
		"each lists all pages first, and passes over what has gone": func(t *testing.T, c *fakeCloud) {
			var calls []string
			pages := func(token string) ([]string, string, error) {
				calls = append(calls, "list")
				if token == "" {
					return []string{"gone", "unwanted"}, "next", nil
				}
				return []string{"last"}, "", nil
			}
			list := func(context.Context, *resource.Data) ([]value.Value, error) {
				return resource.Gather(pages, func(item string) (value.Value, bool) { return value.From(item), item != "unwanted" })
			}
			c.resource.Delete[0].Run = resource.ForEach(list, func(_ context.Context, d *resource.Data) error {
				calls = append(calls, d.String("item"))
				return value.If(d.String("item") == "gone", fault.NotFound("gone"))
			})
			c.do(t.Context(), deleting, inState, inState).passed(t)
			equal(t, "calls", strings.Join(calls, " "), "list list gone last")
		},
	})
}

package resource

import (
	"context"
	"errors"
	"strings"
	"testing"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

func TestWhatClausesNeed(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"then follows only a call that succeeded": func(t *testing.T, c *fakeCloud) {
			ran := 0
			c.resource.Create[0].Then = func(context.Context, *Data) error { ran++; return nil }
			c.fail("Create", &fault.Fault{Status: 429})
			c.apply(t).passed(t)
			equal(t, "creates", c.count("Create"), 2)
			equal(t, "runs", ran, 1)
		},
		"a creating step that is not allowed only reads": func(t *testing.T, c *fakeCloud) {
			c.apply(t).passed(t)
			c.resource.Create[0].When = func(*Data) bool { return false }
			equal(t, "id", c.apply(t).passed(t).ID(), "widgets/a")
			equal(t, "creates", c.count("Create"), 1)
		},
		"a data source checks before it reads": func(t *testing.T, c *fakeCloud) {
			c.resource.DataSource = true
			c.resource.Plan = []Hook{func(context.Context, *Data) error { return errors.New("give a colour") }}
			c.do(t.Context(), refreshing, nil, wanted).failedWith(t, "give a colour")
			equal(t, "reads", c.count("Get"), 0)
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
			list := func(context.Context, *Data) ([]value.Value, error) {
				return Gather(pages, func(item string) (value.Value, bool) { return value.From(item), item != "unwanted" })
			}
			c.resource.Delete[0].Run = ForEach(list, func(_ context.Context, d *Data) error {
				calls = append(calls, d.String("item"))
				return value.If(d.String("item") == "gone", fault.NotFound("gone"))
			})
			c.do(t.Context(), deleting, inState, inState).passed(t)
			equal(t, "calls", strings.Join(calls, " "), "list list gone last")
		},
	})
}

package engine

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

func TestAThrottledPageIsSentAgainAlone(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		c := newFakeCloud()
		var asked []string
		pages := func(token string) ([]string, string, error) {
			if asked = append(asked, "p"+token); len(asked)%3 == 0 { // the quota lasts for two calls
				return nil, "", &fault.Fault{Status: http.StatusTooManyRequests}
			}
			return []string{token}, map[string]string{"": "2", "2": "3", "3": "4"}[token], nil
		}
		c.resource.Read[0].Run = func(ctx context.Context, d *resource.Data) error {
			_, err := resource.First(resource.Paged(ctx, d, "List", pages), func(item string) bool { return item == "4" })
			return err
		}
		c.do(t.Context(), refreshing, inState, inState).passed(t)
		equal(t, "pages", strings.Join(asked, " "), "p p2 p3 p3 p4")
	})
}

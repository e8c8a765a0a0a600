package engine

import (
	"strings"
	"testing"

	"terraform.local/steady/provider/fault"
)

func TestAPageIsShortenedAfterItsSecretsAreHidden(t *testing.T) {
	const password = "Z9  Z8\tZ7-Z6"
	for padding := 380; padding < 400; padding++ {
		onFakeClock(t, func(t *testing.T) {
			c := newFakeCloud()
			page := strings.Repeat("x", padding) + "\n\n" + password + strings.Repeat(" y", 500)
			c.fail("Create", &fault.Fault{Status: 400, Message: page, QuotesBody: true})
			report := c.do(t.Context(), creating, nil, values{"name": "a", "password": password}).failedWith(t, "xxx").report
			if strings.Contains(report, "Z") || len(report) > 700 {
				t.Errorf("the report shows too much:\n%s", report)
			}
		})
	}
}

package engine

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

type sharedBuffer struct {
	mutex sync.Mutex
	bytes.Buffer
}

func (b *sharedBuffer) Write(text []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.Buffer.Write(text)
}

// loggedWaits creates a widget, and returns the log's lines about long waits.
func loggedWaits(t *testing.T, c *fakeCloud, config values) []map[string]any {
	var log sharedBuffer
	c.do(tflogtest.RootLogger(t.Context(), &log), creating, nil, config).passed(t)
	lines, err := tflogtest.MultilineJSONDecode(&log)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(lines, func(line map[string]any) bool { return line["@message"] != "still waiting" })
}

func TestTheLogNamesLongWaits(t *testing.T) {
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"not under ten seconds": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: 8 * time.Second}}
			equal(t, "lines", len(loggedWaits(t, c, wanted)), 0)
		},
		"for a state": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: 25 * time.Second}}
			lines := loggedWaits(t, c, wanted)
			equal(t, "lines", len(lines), 2)
			equal(t, "object", lines[0]["object"], `fake_widget "widgets/a"`)
			equal(t, "goal", lines[0]["waiting_for"], `state "SOMETHING_NEW" to become "READY"`)
		},
		"for a failing create, and not for the look that follows each attempt": func(t *testing.T, c *fakeCloud) {
			c.fail("Create", errServer)
			c.mishaps["Get"] = []mishap{{}, {}, {delay: 15 * time.Second}}
			lines := loggedWaits(t, c, wanted)
			equal(t, "goal", lines[0]["waiting_for"], "Create to succeed")
			outcome{report: lines[0]["last_reason"].(string)}.says(t, errServer.Error())
		},
		"for a call, with the last reason and no secret": func(t *testing.T, c *fakeCloud) {
			c.mishaps["Create"] = []mishap{{err: errNotYet}, {err: &fault.Fault{Status: 400, Code: "NotYet", Message: "hunter2-hunter2 is new"}}, {ran: true, delay: 15 * time.Second}}
			lines := loggedWaits(t, c, values{"name": "a", "password": "hunter2-hunter2"})
			equal(t, "goal", lines[0]["waiting_for"], "Create to succeed")
			reason := lines[0]["last_reason"].(string)
			outcome{report: reason}.says(t, "NotYet", " is new")
			equal(t, "shows the secret", bytes.Contains([]byte(reason), []byte("hunter2")), false)
		},
	})
}

func TestDelaysAreToldFromTheCloudsOwnTime(t *testing.T) {
	create := func(ctx context.Context, t *testing.T, c *fakeCloud) (took time.Duration, lost retry.Delays) {
		ctx, sum := retry.Track(ctx)
		return c.do(ctx, creating, nil, wanted).passed(t).took, sum()
	}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"a build is no delay": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: time.Minute}}
			_, lost := create(t.Context(), t, c)
			equal(t, "delays", lost, retry.Delays{})
		},
		"a throttled call is the quota's": func(t *testing.T, c *fakeCloud) {
			c.fail("Create", &fault.Fault{Status: 429, RetryAfter: 7 * time.Second})
			took, lost := create(t.Context(), t, c)
			equal(t, "delays", lost, retry.Delays{Quotas: took})
			atMost(t, "the pause that the cloud asked for", 7*time.Second, took)
		},
		"a retry within a failed attempt counts once": func(t *testing.T, c *fakeCloud) {
			c.builds = []build{{takes: 20 * time.Second, failure: "Flaky"}}
			c.mishaps["Get"] = []mishap{{}, {}, {err: errServer, delay: 5 * time.Second}}
			took, lost := create(t.Context(), t, c)
			equal(t, "delays", lost, retry.Delays{Retries: took})
			atMost(t, "the failed build", 20*time.Second, took)
		},
	})
}

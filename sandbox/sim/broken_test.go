package sim

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// oneAnswer is a cloud whose every call succeeds with the same body.
type oneAnswer struct {
	Cloud
	tenant *Tenant
	body   string
	ran    atomic.Bool
}

func (c *oneAnswer) Route(r *Request) (Handler, error) {
	r.Tenant = c.tenant
	return func(r *Request) (*Reply, error) {
		r.Outcome(State)
		c.ran.Store(true)
		return &Reply{Status: http.StatusOK, Header: http.Header{}, Body: []byte(c.body)}, nil
	}, nil
}

func callUnder(fault Fault, answer string) (body string, ran bool, err error) {
	cloud := &oneAnswer{tenant: new(Tenants).New(), body: answer}
	cloud.tenant.Inject(fault)
	server := httptest.NewServer(Serve(cloud))
	defer server.Close()
	response, err := server.Client().Post(server.URL, "text/plain", strings.NewReader("request"))
	if err != nil {
		return "", cloud.ran.Load(), err
	}
	read, err := io.ReadAll(response.Body)
	return string(read), cloud.ran.Load(), errors.Join(err, response.Body.Close())
}

func TestAnUnreadableReplyFollowsACallThatRan(t *testing.T) {
	for body, want := range map[string]string{"": `{"a"`, CutBody: `{"a"`, EmptyBody: "", HTMLBody: gatewayPage, "null": "null"} {
		if got, ran, err := callUnder(Fault{Kind: Unreadable, Body: body}, `{"a": 1}`); got != want || !ran || err != nil {
			t.Errorf("%q: got %q, ran: %v, %v", body, got, ran, err)
		}
	}
}

func TestTheLogShowsALostReplyOverTheCallsOwnOutcome(t *testing.T) {
	cloud := &oneAnswer{tenant: new(Tenants).New()}
	failing := cloud.tenant.Inject(Fault{Kind: State})
	cloud.tenant.Inject(Fault{Kind: Lost})
	r := &Request{HTTP: httptest.NewRequest(http.MethodPost, "/", nil)}
	if answer(cloud, r); failing.Fired() != 1 || !r.hitBy(Lost) {
		t.Errorf("the log has %v", r.fired)
	}
}

func TestAStallHoldsTheConnection(t *testing.T) {
	const lasts = 50 * time.Millisecond
	for _, test := range []struct {
		kind         Kind
		answer, want string
	}{{Stall, `{"a": 1}`, `{"a"`}, {Stall, "", ""}, {StallUpload, `{"a": 1}`, ""}} {
		began := time.Now()
		got, ran, err := callUnder(Fault{Kind: test.kind, Delay: lasts}, test.answer)
		if took := time.Since(began); got != test.want || ran != (test.kind == Stall) || err == nil || took < lasts {
			t.Errorf("%v: got %q after %s, ran: %v, %v", test, got, took, ran, err)
		}
	}
}

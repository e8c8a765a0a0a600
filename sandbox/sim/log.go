package sim

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Call is one line of a tenant's log.
type Call struct {
	Service string    `json:"service"`
	Call    string    `json:"call"`
	Target  string    `json:"target"`
	Access  Access    `json:"access"`
	Status  int       `json:"status"` // 0 if the connection was dropped
	Time    time.Time `json:"time"`
	Fault   *Fault    `json:"fault,omitempty"`

	Quota     *Quota `json:"-"` // the one that it draws on, if any
	Throttled bool   `json:"throttled,omitempty"`

	Query   url.Values `json:"-"`
	Headers []string   `json:"-"` // names alone, since values hold credentials
	Mask    []string   `json:"-"` // the fields that an update asks to change
}

func (c Call) String() string {
	name := strings.TrimSpace(c.Service + " " + c.Call + " " + c.Target)
	if c.Fault != nil {
		return fmt.Sprintf("%s: %s", name, c.Fault)
	}
	return fmt.Sprintf("%s: %d", name, c.Status)
}

func (r *Request) logEntry(at time.Time, status int) Call {
	return Call{
		Service: r.Service, Call: r.Call, Target: r.Target, Access: r.Access, Status: status, Time: at,
		Fault: r.fired, Quota: r.Quota, Throttled: r.throttled,
		Query: r.HTTP.URL.Query(), Headers: slices.Sorted(maps.Keys(r.HTTP.Header)), Mask: r.updateMask(),
	}
}

// Calls returns the log, oldest first.
func (t *Tenant) Calls() []Call {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(t.calls), func(a, b Call) int { return a.Time.Compare(b.Time) })
}

func (t *Tenant) log(c Call) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calls = append(t.calls, c)
}

package sim

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/goccy/go-yaml"
)

// Kind says what a fault does to a call.
type Kind string

const (
	Refuse    Kind = "error"     // answer with an error, without running the call
	Lost      Kind = "lost"      // run the call, then answer Status or drop the connection
	Drop      Kind = "drop"      // drop the connection without running the call
	Operation Kind = "operation" // accept the call, then fail its long-running operation
	State     Kind = "state"     // accept the call, then leave the object failed, or in State for a while
	Missing   Kind = "missing"   // a read finds nothing; a list leaves out the newest object
	Stale     Kind = "stale"     // a read repeats its answer from before the last write
	Delay     Kind = "delay"     // run the call, then hold the reply for Delay

	Stall       Kind = "stall"        // run the call, then send half of the reply and go silent
	StallUpload Kind = "stall_upload" // stop reading the request and go silent, without running the call
	Unreadable  Kind = "unreadable"   // run the call, then answer with success and Body
)

// The bodies of an Unreadable reply that have a name. Any other, such as {} or null, is sent as it is.
const (
	CutBody   = "cut" // the first half of the real one; the default
	EmptyBody = "empty"
	HTMLBody  = "html" // a gateway's page, with none of the API's headers
)

var allKinds = []Kind{Refuse, Lost, Drop, Operation, State, Missing, Stale, Delay, Stall, StallUpload, Unreadable}

// Fault says which calls go wrong, when, and how. The zero value of a
// selector matches every call, and the zero value of a limit sets none.
type Fault struct {
	Service string `json:"service,omitempty"` // may hold * wildcards
	Call    string `json:"call,omitempty"`    // may hold * wildcards
	Target  string `json:"target,omitempty"`  // text in the URL or the body

	Skip        int           `json:"skip,omitempty"`        // matches to let through first
	Times       int           `json:"times,omitempty"`       // most firings
	For         time.Duration `json:"for,omitempty"`         // lifetime, from the first match not skipped
	Until       string        `json:"until,omitempty"`       // a call of the same service whose arrival ends the fault
	Probability float64       `json:"probability,omitempty"` // chance for each match
	Seed        uint64        `json:"seed,omitempty"`

	Kind       Kind          `json:"kind"`
	Status     int           `json:"status,omitempty"`
	Code       string        `json:"code,omitempty"`
	Message    string        `json:"message,omitempty"`
	RetryAfter time.Duration `json:"retry_after,omitempty"`
	State      string        `json:"state,omitempty"` // an unfamiliar state to show for Delay, in place of failing
	Delay      time.Duration `json:"delay,omitempty"`
	Body       string        `json:"body,omitempty"`
}

// Validate reports a fault that could not do what it says.
func (f Fault) Validate() error {
	for _, pattern := range []string{f.Service, f.Call} {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q: %w", pattern, err)
		}
	}
	switch {
	case !slices.Contains(allKinds, f.Kind):
		return fmt.Errorf("kind %q is not one of %v", f.Kind, allKinds)
	case f.Skip < 0 || f.Times < 0 || f.For < 0 || f.RetryAfter < 0 || f.Delay < 0:
		return errors.New("skip, times, for, retry_after and delay cannot be negative")
	case !(f.Probability >= 0 && f.Probability <= 1):
		return fmt.Errorf("probability %v is not between 0 and 1", f.Probability)
	case f.Status != 0 && (f.Status < 200 || f.Status > 599):
		return fmt.Errorf("status %d is not an HTTP status", f.Status)
	case f.Kind == Refuse && f.Status == 0 && f.Code == "" && f.Message == "":
		return errors.New("an error needs a status, a code or a message")
	case f.Kind == Delay && f.Delay == 0:
		return errors.New("a delay needs a duration, such as delay: 2s")
	case f.Body != "" && f.Kind != Unreadable:
		return errors.New("only the kind unreadable takes a body")
	}
	return nil
}

// Err is the error that the fault describes.
func (f Fault) Err() *Error {
	return &Error{Status: f.Status, Code: f.Code, Message: f.Message, RetryAfter: f.RetryAfter}
}

// StateLasts is how long an unfamiliar State is shown.
func (f Fault) StateLasts() time.Duration {
	if f.Delay > 0 {
		return f.Delay
	}
	return 300 * time.Millisecond
}

// String says in a few words what the fault does.
func (f Fault) String() string {
	reason := strings.TrimSpace(f.Code + " " + f.Message)
	if f.Status != 0 {
		reason = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", f.Status, reason))
	}
	switch {
	case f.Kind == Refuse:
		return "refused: " + reason
	case f.Kind == Lost && f.Status != 0:
		return "ran, but answered " + reason
	case f.Kind == Lost:
		return "ran, but the reply was lost"
	case f.Kind == Drop:
		return "connection dropped"
	case f.Kind == Operation:
		return "accepted, but the operation will fail: " + reason
	case f.Kind == State && f.State != "":
		return "accepted, and will show the state " + f.State
	case f.Kind == State:
		return "accepted, but will end in a failed state: " + reason
	case f.Kind == Missing:
		return "answered as if the object did not exist"
	case f.Kind == Stale:
		return "answered with old data"
	case f.Kind == Stall:
		return "ran, but the reply stalled"
	case f.Kind == StallUpload:
		return "stalled on its way in"
	case f.Kind == Unreadable:
		return "ran, but the reply's body was " + cmp.Or(f.Body, CutBody)
	}
	return "reply held for " + f.Delay.String()
}

// LoadFaults reads a YAML or JSON list of faults.
func LoadFaults(file string) ([]Fault, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var faults []Fault
	if err := yaml.UnmarshalWithOptions(bytes.TrimPrefix(text, []byte("\ufeff")), &faults, yaml.Strict()); err != nil {
		return nil, fmt.Errorf("%s must be a UTF-8 list of faults: %w", file, err)
	}
	for i, f := range faults {
		if err := f.Validate(); err != nil {
			return nil, fmt.Errorf("%s: fault %d: %w", file, i+1, err)
		}
	}
	return faults, nil
}

// Injection is a fault that a tenant has armed.
type Injection struct {
	Fault Fault

	fired   atomic.Int64
	matches int
	since   time.Time
	ended   bool
	dice    *rand.Rand
}

// Fired counts the calls that the fault has hit.
func (i *Injection) Fired() int { return int(i.fired.Load()) }

func (f Fault) selects(r *Request) bool {
	if !globMatches(f.Service, r.Service) || !globMatches(f.Call, r.Call) {
		return false
	}
	if f.Target == "" {
		return true
	}
	for _, text := range []string{r.Target, r.HTTP.URL.Path, r.HTTP.URL.RawQuery, string(r.Head)} {
		if strings.Contains(text, f.Target) || strings.Contains(text, url.QueryEscape(f.Target)) {
			return true
		}
	}
	return false
}

func globMatches(pattern, name string) bool {
	ok, err := path.Match(pattern, name)
	return pattern == "" || pattern == "*" || ok && err == nil
}

// endFaults ends those that last until this call.
func (t *Tenant) endFaults(r *Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, i := range t.faults {
		i.ended = i.ended || i.Fault.Until != "" && i.Fault.Until == r.Call && globMatches(i.Fault.Service, r.Service)
	}
}

// due counts one more match and says whether the fault fires on it.
func (i *Injection) due(now time.Time) bool {
	f := i.Fault
	if i.matches++; i.matches <= f.Skip {
		return false
	}
	if i.since.IsZero() {
		i.since = now
	}
	switch {
	case i.ended, f.Times > 0 && i.Fired() >= f.Times:
		return false
	case f.For > 0 && now.Sub(i.since) >= f.For:
		return false
	case f.Probability > 0 && i.dice.Float64() >= f.Probability:
		return false
	}
	i.fired.Add(1)
	return true
}

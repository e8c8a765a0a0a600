// Package sim holds what the sandbox's clouds share: tenants, faults, the call
// log, timing, quotas and a store of JSON objects. A cloud names each call and
// renders errors; Serve does the rest.
package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Cloud is one simulated cloud. It has a loopback port to itself.
type Cloud interface {
	// Route fills in whose call r is and what it is called, and returns the
	// handler that runs it. It changes nothing, since a fault may stop the call.
	Route(r *Request) (Handler, error)
	// Render puts an error in the wire form of r's service. Route may have
	// failed, and an injected error may lack any of Status, Code and Message.
	Render(r *Request, e *Error) *Reply
	// NotFound is what the read r answers when its object does not exist.
	NotFound(r *Request) *Error
	// Env lists the NAME=value pairs that point a client at the tenant.
	Env(t *Tenant) ([]string, error)
	// Objects lists what the tenant's users made and is still alive.
	Objects(ctx context.Context, t *Tenant) ([]Object, error)
	Close() error
}

// Config is what a cloud is built from.
type Config struct {
	URL     string // the cloud's own base URL, with no trailing slash
	Dir     string // the cloud's scratch folder, removed with the sandbox
	Tenants *Tenants
}

// Handler runs one call. An *Error goes to the client as it is; any other
// error is the sandbox's own failure and becomes a 500.
type Handler func(r *Request) (*Reply, error)

// Access says what a call does, which decides the faults that can hit it.
type Access int

const (
	Write Access = iota // changes something
	Get                 // reads one object
	List                // reads many
	Other               // neither, such as a token exchange
)

// Request is one call on its way through the sandbox.
type Request struct {
	HTTP *http.Request // its Body is still whole and unread
	Head []byte        // the body's first MiB
	ID   string        // the request id

	// Set by Route.
	Tenant      *Tenant
	Service     string
	Call        string
	Access      Access
	Target      string      // the object's name for the log; starts as the URL's path
	Quota       *Quota      // the rate quota that the call draws on, if any
	ReplyHeader http.Header // added to whatever is answered, for the request id

	// HideNewest asks a List handler to leave out its newest object.
	HideNewest bool

	fired     *Fault
	throttled bool
}

// Outcome fires and returns the first due fault of one of the given kinds, or
// nil. A handler calls it with Operation or State once it has accepted a call.
func (r *Request) Outcome(kinds ...Kind) *Fault {
	return r.Tenant.fire(r, kinds)
}

// updateMask returns the paths of the updateMask in the query or the body. A
// PATCH that has none changes the fields that its body holds.
func (r *Request) updateMask() []string {
	if r.Access != Write {
		return nil
	}
	var body map[string]any
	_ = json.Unmarshal(r.Head, &body) // any other body holds no mask
	inBody, _ := body["updateMask"].(string)
	if mask := cmp.Or(r.HTTP.URL.Query().Get("updateMask"), inBody); mask != "" {
		return strings.Split(mask, ",")
	}
	if r.HTTP.Method == http.MethodPatch {
		return slices.Sorted(maps.Keys(body))
	}
	return nil
}

// Reply is an answer. A large one sets Stream in place of Body.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	Stream io.ReadCloser
}

// JSON encodes v as a reply.
func JSON(status int, v any) *Reply {
	body, err := json.Marshal(v)
	if err != nil {
		return &Reply{Status: http.StatusInternalServerError, Header: http.Header{}, Body: []byte(err.Error())}
	}
	return &Reply{Status: status, Header: http.Header{"Content-Type": {"application/json"}}, Body: body}
}

// Error is a cloud's refusal, before it is put in wire form.
type Error struct {
	Status     int
	Code       string
	Message    string
	RetryAfter time.Duration
	Details    map[string]any // extras that only the cloud's Render understands
}

// Errorf builds an Error.
func Errorf(status int, code, format string, args ...any) *Error {
	return &Error{Status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	return fmt.Sprintf("%d %s: %s", e.Status, e.Code, e.Message)
}

// AdvisePause sets Retry-After, in whole seconds, unless there is no pause.
func (reply *Reply) AdvisePause(pause time.Duration) *Reply {
	if pause > 0 {
		reply.Header.Set("Retry-After", strconv.Itoa(int(math.Ceil(pause.Seconds()))))
	}
	return reply
}

// MatchPath returns the values of a pattern's {parameters}. It cuts the path before it unescapes, since a value may hold a slash.
func MatchPath(pattern string, address *url.URL) (map[string]string, bool) {
	wanted, segments := strings.Split(pattern, "/"), strings.Split(strings.TrimSuffix(address.EscapedPath(), "/"), "/")
	if len(wanted) != len(segments) {
		return nil, false
	}
	params := map[string]string{}
	for i, want := range wanted {
		got, err := url.PathUnescape(segments[i])
		name, isParam := strings.CutPrefix(want, "{")
		if err != nil || !isParam && got != want {
			return nil, false
		}
		if isParam {
			params[strings.TrimSuffix(name, "}")] = got
		}
	}
	return params, true
}

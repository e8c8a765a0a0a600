package remote

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

// Transport wraps a cloud's HTTP transport, so that faults can carry the request id and Retry-After of the latest reply
// whatever the SDK keeps of it. The id is taken from the first of the headers that the reply has. It also paces requests
// to their quota, and gives up on a transfer that stalls.
func Transport(base http.RoundTripper, requestIDHeaders ...string) http.RoundTripper {
	return &transport{base, requestIDHeaders}
}

type transport struct {
	base      http.RoundTripper
	idHeaders []string
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.send(withProducts(request))
	if log, traced := request.Context().Value(repliesKey{}).(*Replies); traced && err == nil {
		latest := Reply{Header: response.Header}
		for _, header := range t.idHeaders {
			if latest.RequestID == "" {
				latest.RequestID = response.Header.Get(header)
			}
		}
		log.Record(latest)
	}
	return response, err
}

// send marks the failures after which the call cannot have run, since net/http gives most of them no type.
func (t *transport) send(request *http.Request) (*http.Response, error) {
	if err := admit(request); err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	var connecting, connected atomic.Bool
	response, err := sendWatched(t.base, request.WithContext(httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{
		GetConn: func(string) { connecting.Store(true) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})))
	if err != nil && connecting.Load() && !connected.Load() && request.Context().Err() == nil {
		err = fault.Unsent(err)
	}
	return response, err
}

// admit returns when the request may go, or with the reason why it never will.
func admit(request *http.Request) error {
	for name, values := range request.Header {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return &fault.Fault{Code: "InvalidHeader", Message: fmt.Sprintf("The header %q holds a line break or another character that HTTP cannot carry.", name)}
		}
	}
	return retry.AwaitTurn(request.Context())
}

// Reply is what is kept of one.
type Reply struct {
	Header    http.Header
	RequestID string
}

// RetryAfter returns the pause that the reply asks for, or 0.
func (r Reply) RetryAfter() time.Duration {
	hint := r.Header.Get("Retry-After")
	if seconds, err := strconv.Atoi(hint); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(hint); err == nil {
		return time.Until(date)
	}
	return 0
}

type repliesKey struct{}

// Replies holds an operation's latest reply. Parts of an upload report to it side by side.
type Replies struct {
	mutex sync.Mutex
	reply Reply
}

// Attach has Transport record the replies to the requests under a context.
func (l *Replies) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, repliesKey{}, l)
}

// Record replaces the latest reply.
func (l *Replies) Record(latest Reply) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.reply = latest
}

// Latest returns it.
func (l *Replies) Latest() Reply {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.reply
}

package resource

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"terraform.local/steady/provider/fault"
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
	response, err := t.send(request)
	if log, traced := request.Context().Value(replyLogKey{}).(*replyLog); traced && err == nil {
		latest := reply{header: response.Header}
		for _, header := range t.idHeaders {
			if latest.requestID == "" {
				latest.requestID = response.Header.Get(header)
			}
		}
		log.record(latest)
	}
	return response, err
}

// unsentError is a failure that came before there was a connection, such as a proxy's refusal or a broken handshake.
type unsentError struct{ error }

func (e unsentError) Unwrap() error { return e.error }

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
		err = unsentError{err}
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
	return awaitTurn(request.Context())
}

type reply struct {
	header    http.Header
	requestID string
}

func (r reply) retryAfter() time.Duration {
	hint := r.header.Get("Retry-After")
	if seconds, err := strconv.Atoi(hint); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(hint); err == nil {
		return time.Until(date)
	}
	return 0
}

type replyLogKey struct{}

// replyLog holds an operation's latest reply. Parts of an upload report to it side by side.
type replyLog struct {
	mutex sync.Mutex
	reply reply
}

func (l *replyLog) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, replyLogKey{}, l)
}

func (l *replyLog) record(latest reply) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.reply = latest
}

func (l *replyLog) latest() reply {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.reply
}

// isSetupError reports a request that no retry can mend: a bad address, or a server that we cannot trust.
func isSetupError(request *url.Error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](request)
	address, err := url.Parse(request.URL)
	return untrusted || err != nil || address.Host == "" || errors.Is(request, http.ErrSchemeMismatch)
}

package lifecycle

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"
)

// Transport wraps a cloud's HTTP transport, so that faults can carry the request id and Retry-After of the latest reply
// whatever the SDK keeps of it. The id is taken from the first of the headers that the reply has.
func Transport(base http.RoundTripper, requestIDHeaders ...string) http.RoundTripper {
	return &transport{base, requestIDHeaders}
}

type transport struct {
	base      http.RoundTripper
	idHeaders []string
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.base.RoundTrip(request)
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

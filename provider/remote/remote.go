// Package remote is what the clouds' packages have in common on the way to an API: connections, tokens and secrets.
package remote

import (
	"net/http"
	"sync"
	"time"

	"terraform.local/steady/provider/session"
)

// IdleConnections lets a high -parallelism keep its connections.
const IdleConnections = 64

// NewTransport returns a transport that follows the environment's proxy settings.
func NewTransport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = IdleConnections
	transport.HTTP2 = CheckedHTTP2()
	return transport
}

// CheckedHTTP2 pings a silent connection, or retries would reuse a dead one.
func CheckedHTTP2() *http.HTTP2Config { return &http.HTTP2Config{SendPingTimeout: 30 * time.Second} }

// Send makes a transport of a function.
type Send func(*http.Request) (*http.Response, error)

// RoundTrip implements http.RoundTripper.
func (send Send) RoundTrip(request *http.Request) (*http.Response, error) { return send(request) }

// Cache holds values of several types, such as the clients of a cloud's APIs.
type Cache = session.Cache[any]

// Cached returns the cache's value for a key, from build if there is none yet.
func Cached[T any](cache *Cache, key string, build func() (T, error)) (T, error) {
	value, err := cache.Get(key, func() (any, error) { return build() })
	typed, _ := value.(T)
	return typed, err
}

// Secrets gathers the keys and tokens that a run has seen, to keep them out of messages. Its zero value is ready.
type Secrets struct{ seen sync.Map }

// Hide adds secrets.
func (s *Secrets) Hide(secrets ...string) {
	for _, secret := range secrets {
		s.seen.LoadOrStore(secret, true)
	}
}

// Hidden returns them all.
func (s *Secrets) Hidden() (all []string) {
	for secret := range s.seen.Range {
		all = append(all, secret.(string))
	}
	return all
}

package remote

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
)

// Token is a bearer token.
type Token struct {
	Value  string
	Expiry time.Time         // zero if unknown
	Header map[string]string // goes with the token, unless empty
}

// Sign returns a copy of a request that carries the token.
func (t Token) Sign(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+t.Value)
	for name, value := range t.Header {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	return request
}

// Tokens signs in on first use, and again when the token nears its end or is refused. The SDKs' own token caches can
// neither be cancelled nor drop a token that was refused.
type Tokens struct {
	Secrets
	signIn func(context.Context) (Token, error)

	signingIn *semaphore.Weighted // guards the rest
	token     Token
	renewAt   time.Time
}

// NewTokens does not sign in yet.
func NewTokens(signIn func(context.Context) (Token, error)) *Tokens {
	return &Tokens{signIn: signIn, signingIn: semaphore.NewWeighted(1)}
}

// Get returns a token that is in date.
func (t *Tokens) Get(ctx context.Context) (Token, error) { return t.otherThan(ctx, "") }

// otherThan replaces a refused token once, however many requests it was refused for.
func (t *Tokens) otherThan(ctx context.Context, refused string) (Token, error) {
	if err := t.signingIn.Acquire(ctx, 1); err != nil {
		return Token{}, err
	}
	defer t.signingIn.Release(1)
	if t.token.Value == "" || t.token.Value == refused || !t.token.Expiry.IsZero() && time.Now().After(t.renewAt) {
		token, err := t.signIn(ctx)
		if err != nil {
			return Token{}, err
		}
		t.Hide(token.Value)
		t.token, t.renewAt = token, time.Now().Add(time.Until(token.Expiry)/10*8)
	}
	return t.token, nil
}

// Transport signs each request, and sends it again if its token is refused, which happens before a call runs.
func (t *Tokens) Transport(next http.RoundTripper) http.RoundTripper {
	return Send(func(request *http.Request) (*http.Response, error) {
		token, err := t.Get(request.Context())
		if err != nil {
			if request.Body != nil {
				_ = request.Body.Close()
			}
			return nil, err
		}
		response, err := next.RoundTrip(token.Sign(request))
		if err != nil || response.StatusCode != http.StatusUnauthorized {
			return response, err
		}
		renewed, err := t.otherThan(request.Context(), token.Value)
		if err == nil && renewed.Value == token.Value {
			return response, nil
		}
		_ = response.Body.Close()
		if err != nil {
			return nil, err
		}
		return resend(next, renewed.Sign(request))
	})
}

func resend(next http.RoundTripper, request *http.Request) (_ *http.Response, err error) {
	switch {
	case request.GetBody != nil:
		if request.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	case request.Body != nil: // a stream, which only its step can start over
		return nil, &fault.Fault{Code: fault.CodeUnreachable, Message: "The access token of an upload was refused."}
	}
	return next.RoundTrip(request)
}

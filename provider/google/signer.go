package google

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"

	"cloud.google.com/go/auth"

	"terraform.local/steady/provider/lifecycle"
)

// identity is a way to get tokens.
type identity struct {
	auth.TokenProvider
	origin       string // names the setting or variable in errors
	quotaProject string
}

// tokens holds the identity in use, and every secret that has come with it.
type tokens struct {
	signIn func(context.Context) (*identity, error)

	signing sync.Mutex
	current *identity

	seen sync.Map
}

// get returns a valid token. Naming the identity whose token was just refused starts afresh, once for all who name it.
func (t *tokens) get(ctx context.Context, refused *identity) (*identity, string, error) {
	who, err := t.identity(ctx, refused)
	if err != nil {
		return nil, "", &lifecycle.Fault{Status: http.StatusUnauthorized, Code: codeBadCredentials, Message: err.Error()}
	}
	token, err := who.Token(ctx)
	if err != nil {
		return nil, "", signInFault(who.origin, err)
	}
	t.hide(token.Value)
	return who, token.Value, nil
}

func (t *tokens) identity(ctx context.Context, refused *identity) (_ *identity, err error) {
	t.signing.Lock()
	defer t.signing.Unlock()
	if t.current == nil || t.current == refused {
		t.current, err = t.signIn(ctx)
	}
	return t.current, err
}

func (t *tokens) hide(secrets ...string) {
	for _, secret := range secrets {
		t.seen.Store(secret, true)
	}
}

func (t *tokens) secrets() (all []string) {
	for secret := range t.seen.Range {
		all = append(all, secret.(string))
	}
	slices.Sort(all)
	return all
}

// signer is the transport of one API's client.
type signer struct {
	*cloud
	api, payer string
}

// RoundTrip sends a request again if its token has expired. Google refuses such a request before it runs.
func (s *signer) RoundTrip(request *http.Request) (*http.Response, error) {
	who, token, err := s.tokens.get(request.Context(), nil)
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	s.news.note(s.api, request)
	response, err := s.network.RoundTrip(s.signed(request, who, token))
	if err != nil || response.StatusCode != http.StatusUnauthorized {
		return response, err
	}
	who, renewed, err := s.tokens.get(request.Context(), who)
	if err == nil && renewed == token {
		return response, nil
	}
	_ = response.Body.Close()
	if err != nil {
		return nil, err
	}
	again := s.signed(request, who, renewed)
	switch {
	case request.GetBody != nil:
		if again.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	case request.Body != nil: // a stream, which only its step can start over
		return nil, &lifecycle.Fault{Code: lifecycle.CodeUnreachable, Message: "Google refused the access token of an upload."}
	}
	return s.network.RoundTrip(again)
}

func (s *signer) signed(request *http.Request, who *identity, token string) *http.Request {
	request = request.Clone(request.Context())
	for name, value := range map[string]string{
		"Authorization":         "Bearer " + token,
		"User-Agent":            s.userAgent,
		"X-Goog-User-Project":   cmp.Or(s.payer, who.quotaProject),
		"X-Goog-Request-Reason": s.settings.Setting("request_reason", "CLOUDSDK_CORE_REQUEST_REASON"),
	} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	return request
}

package google

import (
	"context"
	"net/http"

	"cloud.google.com/go/auth"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/remote"
	"terraform.local/steady/provider/setting"
)

// identity is a way to get tokens.
type identity struct {
	auth.TokenProvider
	origin       string // names the setting or variable in errors
	quotaProject string
}

func (who *identity) token(ctx context.Context) (remote.Token, error) {
	token, err := who.Token(ctx)
	if err != nil {
		return remote.Token{}, err
	}
	return remote.Token{Value: token.Value, Expiry: token.Expiry, Header: map[string]string{payerHeader: who.quotaProject}}, nil
}

// signIn chooses the credentials anew each time, since the library would hand back a token that was refused.
func (c *cloud) signIn(ctx context.Context) (remote.Token, error) {
	who, err := c.chooseIdentity(ctx)
	if err != nil {
		return remote.Token{}, &fault.Fault{Status: http.StatusUnauthorized, Code: codeBadCredentials, Message: err.Error()}
	}
	token, err := who.token(ctx)
	if err != nil {
		return token, signInFault(who.origin, err)
	}
	return token, nil
}

// transport is that of one API's client.
func (c *cloud) transport(api, payer string) http.RoundTripper {
	return c.tokens.Transport(remote.Send(func(signed *http.Request) (*http.Response, error) {
		c.recent.note(api, signed)
		return c.network.RoundTrip(c.described(signed, payer))
	}))
}

const payerHeader = "X-Goog-User-Project"

// described adds to a signed request what the provider block says of all calls.
func (c *cloud) described(signed *http.Request, payer string) *http.Request {
	for name, value := range map[string]string{
		"User-Agent":            c.userAgent,
		payerHeader:             payer,
		"X-Goog-Request-Reason": setting.OrEnv(c.settings, "request_reason", "CLOUDSDK_CORE_REQUEST_REASON"),
	} {
		if value != "" {
			signed.Header.Set(name, value)
		}
	}
	return signed
}

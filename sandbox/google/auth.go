package google

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2/jws" //nolint:staticcheck // The client library signs with it too.
	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/sim"
)

const (
	exchangeCall  = "Token"
	tokenLifetime = time.Hour
)

func init() {
	behaviours["iamcredentials/v1 Projects.ServiceAccounts"] = impersonation
}

var (
	// An access token holds its tenant and, unless it is the lasting one, the epoch in which it was issued.
	accessTokenForm = regexp.MustCompile(`^ya29\.sandbox-(\d+)-(lasting|\d+)$`)
	tenantInText    = regexp.MustCompile(`^sandbox-(?:key|identity|refresh)-(\d+)$`)

	// One key serves all tenants, since making one is slow; its id tells them apart.
	signingKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })
)

// AccessToken is a token of the tenant that never expires.
func AccessToken(t *sim.Tenant) string { return fmt.Sprintf("ya29.sandbox-%d-lasting", t.Number) }

// IdentityToken is an outside identity that the Security Token Service accepts for the tenant.
func IdentityToken(t *sim.Tenant) string { return fmt.Sprintf("sandbox-identity-%d", t.Number) }

// RefreshToken is a user's refresh token that the OAuth endpoint accepts for the tenant.
func RefreshToken(t *sim.Tenant) string { return fmt.Sprintf("sandbox-refresh-%d", t.Number) }

// ExpireTokens ends the life of every access token that the tenant has been issued.
func (c *Cloud) ExpireTokens(t *sim.Tenant) {
	w := c.world(t)
	w.store.Lock()
	defer w.store.Unlock()
	w.tokenEpoch++
}

func (w *world) issueToken() string {
	return fmt.Sprintf("ya29.sandbox-%d-%d", w.tenant.Number, w.tokenEpoch)
}

func (c *Cloud) currentToken(t *sim.Tenant) string {
	w := c.world(t)
	w.store.Lock()
	defer w.store.Unlock()
	return w.issueToken()
}

// keyFile writes the tenant's service account key, once, and returns its path.
func (c *Cloud) keyFile(t *sim.Tenant) (string, error) {
	type written struct {
		path string
		err  error
	}
	file := sim.StateOf(t, func() *written {
		path := filepath.Join(c.config.Dir, fmt.Sprintf("key-%d.json", t.Number))
		return &written{path, c.writeKey(t, path)}
	})
	return file.path, file.err
}

func (c *Cloud) writeKey(t *sim.Tenant, path string) error {
	key, err := signingKey()
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	content, err := json.Marshal(map[string]string{
		"type": "service_account", "project_id": ProjectID, "client_email": CallerEmail, "token_uri": c.config.URL + "/oauth2/token",
		"private_key_id": fmt.Sprintf("sandbox-key-%d", t.Number),
		"private_key":    string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

// tenantIn finds the tenant whose number is the first group of form.
func (c *Cloud) tenantIn(form *regexp.Regexp, credential string) *sim.Tenant {
	if found := form.FindStringSubmatch(credential); found != nil {
		if number, err := strconv.Atoi(found[1]); err == nil {
			return c.config.Tenants.Get(number)
		}
	}
	return nil
}

// signer finds the tenant whose key signed a JWT.
func (c *Cloud) signer(jwt string) *sim.Tenant {
	encoded, _, _ := strings.Cut(jwt, ".")
	var header jws.Header
	raw, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || json.Unmarshal(raw, &header) != nil {
		return nil
	}
	if key, err := signingKey(); err != nil || jws.Verify(jwt, &key.PublicKey) != nil {
		return nil
	}
	return c.tenantIn(tenantInText, header.KeyID)
}

// authenticate takes an access token or a self-signed JWT.
func (c *Cloud) authenticate(call *sim.Request) error {
	token := strings.TrimPrefix(call.HTTP.Header.Get("Authorization"), "Bearer ")
	if token == "" {
		return fail(code.Code_UNAUTHENTICATED, "Request is missing required authentication credential.").because("CREDENTIALS_MISSING")
	}
	refusal := fail(code.Code_UNAUTHENTICATED, "Request had invalid authentication credentials.")
	if call.Tenant = c.tenantIn(accessTokenForm, token); call.Tenant == nil {
		if call.Tenant = c.signer(token); call.Tenant == nil {
			return refusal
		}
	} else if token != AccessToken(call.Tenant) && token != c.currentToken(call.Tenant) {
		return refusal.because("ACCESS_TOKEN_EXPIRED")
	}
	return nil
}

// exchange finds the tenant that a token request proves itself to be, or nil.
type exchange func(c *Cloud, form url.Values) *sim.Tenant

var tokenExchanges = map[string]exchange{
	"/oauth2/token": func(c *Cloud, form url.Values) *sim.Tenant {
		return cmp.Or(c.signer(form.Get("assertion")), c.tenantIn(tenantInText, form.Get("refresh_token")))
	},
	"/sts/v1/token": func(c *Cloud, form url.Values) *sim.Tenant {
		if form.Get("audience") == "" {
			return nil
		}
		return c.tenantIn(tenantInText, strings.TrimSpace(form.Get("subject_token")))
	},
}

func (c *Cloud) routeExchange(call *sim.Request, tenantOf exchange) sim.Handler {
	call.Service, call.Call = strings.TrimSuffix(strings.TrimPrefix(call.HTTP.URL.Path, "/"), "/token"), exchangeCall
	call.Access = sim.Other
	if form, err := url.ParseQuery(string(call.Head)); err == nil {
		call.Tenant = tenantOf(c, form)
	}
	return func(*sim.Request) (*sim.Reply, error) {
		if call.Tenant == nil {
			return nil, invalid("The credential is not valid.").because("invalid_grant").asSim()
		}
		return sim.JSON(http.StatusOK, object{"access_token": c.currentToken(call.Tenant), "token_type": "Bearer",
			"expires_in": tokenLifetime.Seconds(), "issued_token_type": "urn:ietf:params:oauth:token-type:access_token"}), nil
	}
}

// impersonation lets the caller act as any enabled account of the tenant.
var impersonation = behaviour{calls: map[string]handler{"GenerateAccessToken": func(r *request) (object, error) {
	for _, name := range append(listOf[string](r.body, "delegates"), r.name) {
		id := accountID(lastSegment(name))
		if account := r.find(kindAccount, id); account == nil || flag(account, "disabled") || !r.propagated(id) {
			return nil, denied("Permission 'iam.serviceAccounts.getAccessToken' denied on resource (or it may not exist).").because("IAM_PERMISSION_DENIED")
		}
	}
	if !has(r.body, "scope") {
		return nil, invalid("Scope required.")
	}
	lifetime := cmp.Or(duration(r.body, "lifetime"), tokenLifetime)
	return object{"accessToken": r.issueToken(), "expireTime": time.Now().Add(lifetime).UTC().Format(time.RFC3339)}, nil
}}}

package ibm

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/remote"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var signInSettings = []string{
	"ibmcloud_api_key", "iam_token", "iam_refresh_token", "iam_profile_id", "iam_profile_name", "ibmcloud_account_id",
}

type credentials struct {
	apiKey, refreshToken, accessToken   string
	profileID, profileName, profileHome string
}

// credentials lets any credential in the block beat all in the environment, so that an alias reaches its own account.
func (c *cloud) credentials() credentials {
	read := func(name, variable string) string { return strings.TrimSpace(c.setting(name, variable)) }
	secret := func(name, variable string) string {
		overridden := c.settings.Is("ibmcloud_api_key", "iam_token", "iam_refresh_token") && !c.settings.Is(name)
		return value.If(!overridden, strings.TrimPrefix(strings.TrimPrefix(read(name, variable), "\ufeff"), "Bearer "))
	}
	return credentials{
		apiKey: secret("ibmcloud_api_key", "API_KEY"), refreshToken: secret("iam_refresh_token", "IAM_REFRESH_TOKEN"),
		accessToken: secret("iam_token", "IAM_TOKEN"), profileID: read("iam_profile_id", "IAM_PROFILE_ID"),
		profileName: read("iam_profile_name", "IAM_PROFILE_NAME"), profileHome: read("ibmcloud_account_id", "ACCOUNT_ID"),
	}
}

// tokenSource trades the credentials for tokens. The SDK's authenticators report IAM's status as the service's, where a
// 404 would mean that the resource is gone.
type tokenSource struct {
	cloud *cloud
	credentials
}

func (c *cloud) newTokens() *remote.Tokens {
	source := &tokenSource{c, c.credentials()}
	tokens := remote.NewTokens(source.token)
	tokens.Hide(source.apiKey, source.refreshToken, source.accessToken)
	return tokens
}

func (s *tokenSource) token(ctx context.Context) (remote.Token, error) {
	grant, err := s.signIn(ctx)
	expiry := value.If(grant.ExpiresIn > 0, time.Now().Add(time.Duration(grant.ExpiresIn)*time.Second))
	return remote.Token{Value: grant.AccessToken, Expiry: expiry}, err
}

func (c *cloud) account(ctx context.Context) (string, error) {
	token, err := c.tokens.Get(ctx)
	if err != nil {
		return "", err
	}
	if account := claimsOf(token.Value).Account.ID; account != "" {
		return account, nil
	}
	return "", unusable("The IBM Cloud access token names no account: iam_token must be the whole token that IAM issued.")
}

func (s *tokenSource) check() error {
	switch {
	case !s.cloud.settings.Known(signInSettings...):
		return unusable("The IBM Cloud credentials in the provider block are not known until apply. Apply what they depend on first, with -target.")
	case cmp.Or(s.apiKey, s.refreshToken, s.accessToken) == "":
		return unusable("No IBM Cloud credentials are set. Set ibmcloud_api_key in the provider block, or IC_API_KEY in the environment.")
	case strings.ContainsFunc(s.accessToken, func(r rune) bool { return r <= ' ' || r > '~' }):
		return unusable("iam_token holds a space, a line break or another character that no token has.")
	case s.profileID != "" && s.profileName != "":
		return unusable("Set iam_profile_id or iam_profile_name, not both.")
	case s.profileName != "" && s.profileHome == "":
		return unusable("iam_profile_name needs ibmcloud_account_id, the account that holds the profile.")
	}
	return nil
}

// unusable is a Fault so that the HTTP client's wrapping does not make it look like a lost connection.
func unusable(message string) error {
	return &fault.Fault{Code: "ProviderSettings", Message: message}
}

func (s *tokenSource) signIn(ctx context.Context) (grant core.IamTokenServerResponse, err error) {
	switch err = s.check(); {
	case err != nil:
	case s.apiKey != "":
		grant, err = s.exchange(ctx, "API key", url.Values{"grant_type": {"urn:ibm:params:oauth:grant-type:apikey"}, "apikey": {s.apiKey}})
	case s.refreshToken != "":
		grant, err = s.exchange(ctx, "refresh token", url.Values{"grant_type": {"refresh_token"}, "refresh_token": {s.refreshToken}})
		s.refreshToken = cmp.Or(grant.RefreshToken, s.refreshToken) // IAM may retire the one that it has replaced
	default:
		grant.AccessToken = s.accessToken
	}
	if err != nil || s.profileID+s.profileName == "" || claimsOf(grant.AccessToken).IAMID == "iam-"+s.profileID {
		return grant, err
	}
	form := url.Values{"profile_id": {s.profileID}}
	if s.profileID == "" {
		form = url.Values{"profile_name": {s.profileName}, "account": {s.profileHome}}
	}
	form.Set("grant_type", "urn:ibm:params:oauth:grant-type:assume")
	form.Set("access_token", grant.AccessToken)
	return s.exchange(ctx, "trusted profile", form)
}

func (s *tokenSource) exchange(ctx context.Context, credential string, form url.Values) (grant core.IamTokenServerResponse, _ error) {
	service := &core.BaseService{Options: &core.ServiceOptions{Authenticator: &core.NoAuthAuthenticator{}}}
	if err := s.cloud.configure(service, tokenAPI, place{}, s.cloud.network); err != nil {
		return grant, unusable(err.Error())
	}
	form.Set("response_type", "cloud_iam")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, service.GetServiceURL()+"/identity/token", strings.NewReader(form.Encode()))
	if err != nil {
		return grant, unusable(err.Error())
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "application/json")
	if form.Has("refresh_token") {
		request.SetBasicAuth("bx", "bx") // the public client of IBM's CLI, to which refresh tokens are issued
	}
	if _, err := service.Request(request, &grant); err != nil {
		// The core library shows the HTTP reply only through an SDK's wrapping.
		return grant, s.signInFault(credential, core.SDKErrorf(err, "", "", core.NewProblemComponent(tokenAPI, "")))
	}
	if grant.AccessToken == "" {
		return grant, unusable("The reply of " + request.URL.Host + " holds no access token: check the IAM endpoint.")
	}
	s.cloud.tokens.Hide(grant.AccessToken, grant.RefreshToken)
	return grant, nil
}

// signInFault carries no status, which would be taken for the answer to the call that needed the token.
func (s *tokenSource) signInFault(credential string, err error) error {
	f := s.cloud.Fault(err)
	if f == nil || f.Status == http.StatusTooManyRequests || f.Status >= http.StatusInternalServerError {
		return &fault.Fault{Code: fault.CodeUnreachable, Message: "IBM Cloud IAM gave no token: " + err.Error(), RequestID: value.Val(f).RequestID}
	}
	return &fault.Fault{
		Code: f.Code, RequestID: f.RequestID, QuotesBody: f.QuotesBody,
		Message: fmt.Sprintf("IBM Cloud IAM refused the %s with HTTP %d: %s", credential, f.Status, f.Message),
	}
}

type claims struct {
	IAMID   string `json:"iam_id"`
	Account struct {
		ID string `json:"bss"`
	} `json:"account"`
}

// claimsOf does not verify the token, which the services do. Text that is no JWT has no claims.
func claimsOf(token string) (found claims) {
	payload := value.First(slices.Delete(strings.Split(token, "."), 0, 1))
	_ = json.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload))).Decode(&found)
	return found
}

// SignIn gets a token, which must name an account.
func (c *cloud) SignIn(ctx context.Context, d *resource.Data, _ string) error {
	if !c.settings.Known("region", "visibility", "endpoints_file_path") {
		return nil
	}
	_, err := c.Variable(ctx, d, "account_id")
	return err
}

package google

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestScopesAndDelegatesReachTheTokenRequest(t *testing.T) {
	account := signedOut(t).Google()
	type request struct{ Scope, Delegates []string }
	asked := make(chan request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body request
		_ = json.NewDecoder(r.Body).Decode(&body)
		asked <- body
		_ = json.NewEncoder(w).Encode(map[string]string{"accessToken": "token", "expireTime": "2999-01-01T00:00:00Z"})
	}))
	defer server.Close()
	_, err := connect(t, settings{
		"access_token": account.AccessToken, "iam_credentials_custom_endpoint": server.URL + "/v1/", "scopes": []string{"narrow"},
		"impersonate_service_account": account.Email, "impersonate_service_account_delegates": []string{"via@example.test"},
	}).tokens.Get(t.Context())
	must(t, err)
	if got := <-asked; !slices.Equal(got.Scope, []string{"narrow"}) || !slices.Equal(got.Delegates, []string{"projects/-/serviceAccounts/via@example.test"}) {
		t.Errorf("asked for %+v", got)
	}
}

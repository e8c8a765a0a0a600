package ibm_test

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"
	"github.com/IBM/platform-services-go-sdk/iamidentityv1"
	iam "github.com/IBM/platform-services-go-sdk/iampolicymanagementv1"
	rc "github.com/IBM/platform-services-go-sdk/resourcecontrollerv2"

	"terraform.local/steady/sandbox/sim"
)

func accountOf(token string) string {
	var claims struct{ Account struct{ BSS string } }
	payload := must(base64.RawURLEncoding.DecodeString(strings.Split(token, ".")[1]))
	err := json.Unmarshal(payload, &claims)
	return must(claims.Account.BSS, err)
}

func TestEveryGrantNamesItsAccount(t *testing.T) {
	r := start(t)
	first := must(r.signIn(r.DNS.APIKey).RequestToken())
	r.equal(accountOf(first.AccessToken), r.DNS.ID)

	refresh := &core.IamAuthenticator{URL: r.url, RefreshToken: first.RefreshToken, ClientId: "bx", ClientSecret: "bx"}
	r.equal(accountOf(must(refresh.GetToken())), r.DNS.ID)

	assume := func() *core.IamAssumeAuthenticatorBuilder {
		return core.NewIamAssumeAuthenticatorBuilder().SetURL(r.url).SetApiKey(r.Main.APIKey)
	}
	byID := must(assume().SetIAMProfileID(r.DNS.ProfileID).Build())
	r.equal(accountOf(must(byID.GetToken())), r.DNS.ID)
	byName := must(assume().SetIAMProfileName(r.DNS.ProfileName).SetIAMAccountID(r.DNS.ID).Build())
	r.equal(accountOf(must(byName.GetToken())), r.DNS.ID)
	_, err := must(assume().SetIAMProfileID("Profile-none").Build()).GetToken()
	r.holds(err.Error(), "trusted profile")
}

func TestBadCredentialsAreRefused(t *testing.T) {
	r := start(t)
	list := func(auth core.Authenticator) *core.DetailedResponse {
		return outcome(r.controllerFor(auth).ListResourceInstances(&rc.ListResourceInstancesOptions{}))
	}
	r.refused(list(r.signIn("wrong")), http.StatusBadRequest, "BXNIM0415E")
	r.refused(list(r.signIn(r.Main.APIKey+"x")), http.StatusBadRequest, "BXNIM0415E")
	r.refused(list(&core.NoAuthAuthenticator{}), http.StatusUnauthorized, "bearer token")

	r.equal(list(r.auth).StatusCode, http.StatusOK)
	r.ExpireTokens()
	r.refused(list(r.auth), http.StatusUnauthorized, "expired")
	r.equal(list(r.signIn(r.Main.APIKey)).StatusCode, http.StatusOK)
	r.SetTokenLifetime(0)
	stale := must(r.signIn(r.Main.APIKey).RequestToken()).AccessToken
	r.refused(list(&core.BearerTokenAuthenticator{BearerToken: stale}), http.StatusUnauthorized, "expired")
}

func TestAccountsAndTenantsAreApart(t *testing.T) {
	r := start(t)
	for _, key := range []string{r.DNS.APIKey, r.sandbox.NewTenant().IBM().Main.APIKey} {
		read := &rc.GetResourceInstanceOptions{ID: &r.SecretsManager.CRN}
		r.refused(outcome(r.controllerFor(r.signIn(key)).GetResourceInstance(read)), http.StatusNotFound, "not found")
	}
	identity := must(iamidentityv1.NewIamIdentityV1(&iamidentityv1.IamIdentityV1Options{URL: r.url, Authenticator: r.auth}))
	settings := ok(identity.GetAccountSettings(identity.NewGetAccountSettingsOptions(r.Main.ID).SetIncludeHistory(true)))
	r.equal(*settings.AccountID, r.Main.ID)
	r.equal(len(settings.History), 1)
	r.refused(outcome(identity.GetAccountSettings(identity.NewGetAccountSettingsOptions(r.DNS.ID))), http.StatusForbidden, r.DNS.ID)

	fromSource := must(iam.NewIamPolicyManagementV1(&iam.IamPolicyManagementV1Options{URL: r.url, Authenticator: r.auth}))
	r.refused(outcome(fromSource.CreateV2Policy(r.policyOptions("cloudcerts", "a", "Manager"))), http.StatusForbidden, "insufficent_permissions")
}

func TestPolicyLifecycle(t *testing.T) {
	r := start(t)
	roles := ok(r.policies.ListRoles(&iam.ListRolesOptions{ServiceName: new("internet-svcs")}))
	r.equal(*roles.ServiceRoles[2].CRN, "crn:v1:bluemix:public:iam::::serviceRole:Manager")
	r.refused(outcome(r.policies.CreateV2Policy(r.policyOptions("cloudcerts", "a", "Owner"))), http.StatusNotFound, "role_not_found")

	policy := r.authorize("cloudcerts", "a", "Reader")
	wider := r.policyOptions("cloudcerts", "a", "Manager")
	conflict := outcome(r.policies.CreateV2Policy(wider))
	r.refused(conflict, http.StatusConflict, "policy_conflict_error")
	r.holds(conflict.String(), `"id": "`+*policy.ID)

	read := &iam.GetV2PolicyOptions{ID: policy.ID}
	replace := &iam.ReplaceV2PolicyOptions{
		ID: policy.ID, IfMatch: new(outcome(r.policies.GetV2Policy(read)).Headers.Get("ETag")),
		Type: wider.Type, Control: wider.Control, Subject: wider.Subject, Resource: wider.Resource, Description: new("wider"),
	}
	r.equal(*ok(r.policies.ReplaceV2Policy(replace)).Description, "wider")
	r.refused(outcome(r.policies.ReplaceV2Policy(replace)), http.StatusConflict, "ETag")

	r.revoke(policy)
	r.equal(*ok(r.policies.GetV2Policy(read)).State, "deleted")
	r.equal(r.aliveKinds(), []string{})
	for _, guid := range []string{"a", "b", "c"} {
		r.authorize("cloudcerts", guid, "Reader")
	}
	pager := must(r.policies.NewV2PoliciesPager(&iam.ListV2PoliciesOptions{AccountID: &r.DNS.ID, Limit: new(int64(2))}))
	r.equal(len(must(pager.GetAll())), 3)
}

func TestInjectedErrorsTakeEachServicesForm(t *testing.T) {
	r := start(t)
	policy := r.authorize("cloudcerts", "a", "Reader")
	for _, test := range []struct {
		fault  sim.Fault
		call   func() *core.DetailedResponse
		status int
		want   string
	}{
		{
			sim.Fault{Call: "GetV2Policy", Kind: sim.Missing},
			func() *core.DetailedResponse {
				return outcome(r.policies.GetV2Policy(&iam.GetV2PolicyOptions{ID: policy.ID}))
			},
			http.StatusNotFound, `"code": "policy_not_found"`,
		},
		{
			sim.Fault{Call: "ListRoles", Kind: sim.Refuse, Code: "too_many_requests", RetryAfter: 2 * time.Second},
			func() *core.DetailedResponse { return outcome(r.policies.ListRoles(&iam.ListRolesOptions{})) },
			http.StatusTooManyRequests, "Retry-After",
		},
		{
			sim.Fault{Service: "resourcecontrollerv2", Kind: sim.Refuse, Status: 500},
			func() *core.DetailedResponse { return r.deleteInstance(&r.SecretsManager.CRN) },
			http.StatusInternalServerError, `"error_code": "RC-ServiceBrokerErrorResponse"`,
		},
		{
			sim.Fault{Service: "iam", Call: "GetToken", Kind: sim.Refuse, Status: 503, Code: "down"},
			func() *core.DetailedResponse {
				return outcome(r.controllerFor(r.signIn(r.Main.APIKey)).ListReclamations(&rc.ListReclamationsOptions{}))
			},
			http.StatusServiceUnavailable, `"errorCode": "down"`,
		},
	} {
		injection := r.tenant.Inject(test.fault)
		response := test.call()
		r.refused(response, test.status, test.want)
		r.equal(injection.Fired(), 1)
		r.equal(response.Headers.Get("Transaction-Id") != "", true)
	}
}

package google_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/oauth2"
	oauthgoogle "golang.org/x/oauth2/google"
	"golang.org/x/oauth2/google/externalaccount"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/iam/v1"
	"google.golang.org/api/iamcredentials/v1"
	"google.golang.org/api/pubsub/v1"
	"google.golang.org/api/secretmanager/v1"

	"terraform.local/steady/sandbox/google"
	"terraform.local/steady/sandbox/sim"
)

const events = project + "/topics/events"

func TestRequestsAreCheckedAgainstDiscovery(t *testing.T) {
	tenant := shared.NewTenant()
	web := oauth2.NewClient(t.Context(), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: tenant.Google().AccessToken}))
	for body, complaint := range map[string]string{
		`{"secretType": "NONSENSE"}`:       "Invalid value at 'secretType'",
		`{"replication": {"manual": {}}}`:  `Unknown name \"manual\" at 'replication'`,
		`{"labels": {"a": 1}}`:             "Invalid value at 'labels.a'",
		`{"ttl": "5m"}`:                    "Invalid value at 'ttl'",
		`{"topics": {"name": "a"}}`:        "Invalid value at 'topics'",
		`{"replication": {"automatic": {}`: "Invalid JSON payload",
	} {
		answer := must(web.Post(shared.URL("google")+"/secretmanager/v1/"+project+"/secrets?secretId=key", "application/json", strings.NewReader(body)))
		refused(t, googleapi.CheckResponse(answer), 400, complaint)
		check(t, answer.Body.Close())
	}

	service := client(t, tenant, pubsub.NewService, "pubsub").Projects
	same(t, must(service.Topics.Create(events, &pubsub.Topic{MessageRetentionDuration: "600.0s"}).Do()).MessageRetentionDuration, "600s")
	for _, mask := range []string{"", "lables", "state", "name"} {
		refused(t, errorOf(service.Topics.Patch(events, &pubsub.UpdateTopicRequest{Topic: &pubsub.Topic{}, UpdateMask: mask}).Do()), 400, "update_mask")
	}
	same(t, must(service.Topics.Get(events).Fields("name").Do()).MessageRetentionDuration, "")
}

func TestSubscriptionDefaultsAndOutlivesItsTopic(t *testing.T) {
	service := client(t, shared.NewTenant(), pubsub.NewService, "pubsub").Projects
	const name = project + "/subscriptions/reader"
	create := service.Subscriptions.Create(name, &pubsub.Subscription{Topic: events, RetryPolicy: &pubsub.RetryPolicy{}})
	refused(t, errorOf(create.Do()), 404, "Resource not found (resource=events).")
	must(service.Topics.Create(events, &pubsub.Topic{}).Do())
	s := must(create.Do())
	same(t, []any{s.AckDeadlineSeconds, s.MessageRetentionDuration, s.ExpirationPolicy.Ttl, s.RetryPolicy.MaximumBackoff, s.PushConfig != nil},
		[]any{int64(10), "604800s", "2678400s", "600s", true})
	must(service.Topics.Delete(events).Do())
	same(t, must(service.Subscriptions.Get(name).Do()).Topic, "_deleted-topic_")
}

func TestSecretVersions(t *testing.T) {
	tenant := shared.NewTenant()
	secrets := client(t, tenant, secretmanager.NewService, "secretmanager").Projects.Secrets
	secret := must(secrets.Create(project, &secretmanager.Secret{Ttl: "3600s", Replication: &secretmanager.Replication{Automatic: &secretmanager.Automatic{}}}).SecretId("key").Do())
	same(t, []any{secret.Name, secret.Ttl, secret.ExpireTime != ""}, []any{"projects/" + google.ProjectNumber + "/secrets/key", "", true})
	for _, data := range []string{"b25l", "dHdv"} {
		must(secrets.AddVersion(secret.Name, &secretmanager.AddSecretVersionRequest{Payload: &secretmanager.SecretPayload{Data: data}}).Do())
	}
	same(t, must(secrets.Versions.Access(secret.Name+"/versions/latest").Do()).Payload.Data, "dHdv")
	must(secrets.Versions.Destroy(secret.Name+"/versions/1", &secretmanager.DestroySecretVersionRequest{}).Do())
	refused(t, errorOf(secrets.Versions.Access(secret.Name+"/versions/1").Do()), 400, "DESTROYED")
	same(t, alive(t, tenant), []string{project + "/secrets/key", project + "/secrets/key/versions/2"})
	must(secrets.Delete(secret.Name).Do())
	same(t, alive(t, tenant), nil)
}

func TestFaultsAndQuotasReachTheClient(t *testing.T) {
	tenant := shared.NewTenant()
	topics := client(t, tenant, pubsub.NewService, "pubsub").Projects.Topics
	tenant.Inject(sim.Fault{Service: "pubsub/v1", Call: "Projects.Topics.Create", Kind: sim.Refuse, Code: "RATE_LIMIT_EXCEEDED", RetryAfter: 2 * time.Second, Times: 1})
	refused(t, errorOf(topics.Create(events, &pubsub.Topic{}).Do()), 429, "RESOURCE_EXHAUSTED", "ErrorInfo", `"retryDelay":"2.000s"`)
	must(topics.Create(events, &pubsub.Topic{}).Do())
	must(topics.Create(project+"/topics/alerts", &pubsub.Topic{}).Do())

	tenant.Inject(sim.Fault{Kind: sim.Missing})
	refused(t, errorOf(topics.Get(events).Do()), 404, "resource=events")
	listed := must(topics.List(project).Do()).Topics
	same(t, []any{len(listed), listed[0].Name}, []any{1, events})

	tenant.EnforceQuotas(true)
	accounts := client(t, tenant, iam.NewService, "iam").Projects.ServiceAccounts
	for _, letter := range "abcde" {
		must(accounts.Create(project, &iam.CreateServiceAccountRequest{AccountId: "runner-" + string(letter)}).Do())
	}
	refused(t, errorOf(accounts.Create(project, &iam.CreateServiceAccountRequest{AccountId: "runner-f"}).Do()), 429, "Service accounts created per minute per project")
}

func TestEveryCredentialReachesItsTenant(t *testing.T) {
	const scope = "https://www.googleapis.com/auth/cloud-platform"
	tenant := shared.NewTenant()
	account := tenant.Google()
	must(client(t, tenant, pubsub.NewService, "pubsub").Projects.Topics.Create(events, &pubsub.Topic{}).Do())
	read := func(tokens oauth2.TokenSource) error {
		return errorOf(clientWith(t, tokens, pubsub.NewService, "pubsub").Projects.Topics.Get(events).Do())
	}
	key, identity := must(os.ReadFile(account.KeyFile)), t.TempDir()+"/identity"
	check(t, os.WriteFile(identity, []byte(account.IdentityToken), 0o600))
	impersonate := func(email string) (*iamcredentials.GenerateAccessTokenResponse, error) {
		return client(t, tenant, iamcredentials.NewService, "iamcredentials").Projects.ServiceAccounts.
			GenerateAccessToken("projects/-/serviceAccounts/"+email, &iamcredentials.GenerateAccessTokenRequest{Scope: []string{scope}}).Do()
	}
	impersonated := oauth2.StaticTokenSource(&oauth2.Token{AccessToken: must(impersonate(account.Email)).AccessToken})

	for name, tokens := range map[string]oauth2.TokenSource{
		"key":          must(oauthgoogle.JWTConfigFromJSON(key, scope)).TokenSource(t.Context()),
		"self-signed":  must(oauthgoogle.JWTAccessTokenSourceWithScope(key, scope)),
		"user":         (&oauth2.Config{Endpoint: oauth2.Endpoint{TokenURL: account.TokenURL}}).TokenSource(t.Context(), &oauth2.Token{RefreshToken: account.RefreshToken}),
		"impersonated": impersonated,
		"external": must(externalaccount.NewTokenSource(t.Context(), externalaccount.Config{Audience: "pool", TokenURL: account.TokenExchangeURL,
			SubjectTokenType: "urn:ietf:params:oauth:token-type:jwt", CredentialSource: &externalaccount.CredentialSource{File: identity}})),
	} {
		if err := read(tokens); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	tenant.ExpireGoogleTokens()
	refused(t, read(impersonated), 401, "ACCESS_TOKEN_EXPIRED")
	refused(t, read(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: "wrong"})), 401, "UNAUTHENTICATED")
	refused(t, errorOf(impersonate("nobody@"+google.ProjectID+".iam.gserviceaccount.com")), 403, "getAccessToken")
}

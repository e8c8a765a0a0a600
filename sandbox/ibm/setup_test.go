package ibm_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"
	"github.com/IBM/platform-services-go-sdk/globalcatalogv1"
	iam "github.com/IBM/platform-services-go-sdk/iampolicymanagementv1"
	rc "github.com/IBM/platform-services-go-sdk/resourcecontrollerv2"
	sm "github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"
	"github.com/google/go-cmp/cmp"

	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/ibm"
)

// rig is one tenant with real SDK clients: policies as the DNS account, and the
// others as the main one.
type rig struct {
	*testing.T
	*ibm.Customer
	tenant     *sandbox.Tenant
	sandbox    *sandbox.Sandbox
	url        string
	auth       core.Authenticator
	controller *rc.ResourceControllerV2
	catalog    *globalcatalogv1.GlobalCatalogV1
	policies   *iam.IamPolicyManagementV1
	vault      *sm.SecretsManagerV2
}

func start(t *testing.T) *rig {
	t.Parallel()
	sb := must(sandbox.Start(t.Context(), sandbox.Options{}))
	t.Cleanup(func() {
		if err := sb.Close(); err != nil {
			t.Error(err)
		}
	})
	r := &rig{T: t, sandbox: sb, tenant: sb.NewTenant(), url: sb.URL("ibm")}
	r.Customer = r.tenant.IBM()
	r.auth = r.signIn(r.tenant.Getenv("IC_API_KEY"))
	r.controller = r.controllerFor(r.auth)
	r.catalog = must(globalcatalogv1.NewGlobalCatalogV1(&globalcatalogv1.GlobalCatalogV1Options{URL: r.url + "/api/v1", Authenticator: r.auth}))
	r.policies = must(iam.NewIamPolicyManagementV1(&iam.IamPolicyManagementV1Options{URL: r.url, Authenticator: r.signIn(r.DNS.APIKey)}))
	r.vault = r.vaultFor(r.SecretsManager.GUID, r.auth)
	return r
}

func (r *rig) signIn(key string) *core.IamAuthenticator {
	return &core.IamAuthenticator{ApiKey: key, URL: r.url}
}

func (r *rig) controllerFor(auth core.Authenticator) *rc.ResourceControllerV2 {
	return must(rc.NewResourceControllerV2(&rc.ResourceControllerV2Options{URL: r.url, Authenticator: auth}))
}

func (r *rig) vaultFor(guid string, auth core.Authenticator) *sm.SecretsManagerV2 {
	fill := strings.NewReplacer("{instance_id}", guid, "{region}", "us-south")
	endpoint := fill.Replace(r.tenant.Getenv("IBMCLOUD_SECRETS_MANAGER_API_ENDPOINT"))
	return must(sm.NewSecretsManagerV2(&sm.SecretsManagerV2Options{URL: endpoint, Authenticator: auth}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ok is must for an SDK call.
func ok[T any](value T, _ *core.DetailedResponse, err error) T { return must(value, err) }

// outcome is the response to an SDK call, whether or not it failed.
func outcome[T any](_ T, response *core.DetailedResponse, err error) *core.DetailedResponse {
	return answered(response, err)
}

func answered(response *core.DetailedResponse, err error) *core.DetailedResponse {
	if response == nil {
		panic(err)
	}
	return response
}

func (r *rig) equal(got, want any) {
	r.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.Fatalf("-want +got:\n%s", diff)
	}
}

func (r *rig) holds(got, part string) {
	r.Helper()
	if !strings.Contains(got, part) {
		r.Fatalf("%q does not hold %q", got, part)
	}
}

func (r *rig) refused(response *core.DetailedResponse, status int, part string) {
	r.Helper()
	r.holds(response.String(), part)
	r.equal(response.StatusCode, status)
}

func (r *rig) eventually(done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("the change never came")
		}
	}
}

func (r *rig) aliveKinds() []string {
	kinds := []string{}
	for _, o := range must(r.tenant.Objects(r.Context())) {
		kinds = append(kinds, o.Kind)
	}
	return kinds
}

// instanceOptions walks the catalog from a service to its deployment.
func (r *rig) instanceOptions(name, service, plan string) *rc.CreateResourceInstanceOptions {
	serviceID := ok(r.catalog.ListCatalogEntries(&globalcatalogv1.ListCatalogEntriesOptions{Q: &service})).Resources[0].ID
	planID := ok(r.catalog.GetChildObjects(&globalcatalogv1.GetChildObjectsOptions{ID: serviceID, Kind: new("plan"), Q: &plan})).Resources[0].ID
	deployments := ok(r.catalog.GetChildObjects(&globalcatalogv1.GetChildObjectsOptions{ID: planID, Kind: new("deployment"), Include: new("*")}))
	first := deployments.Resources[0]
	r.equal(*first.Metadata.Deployment.Location, "us-south")
	return r.controller.NewCreateResourceInstanceOptions(name, *first.CatalogCRN, r.Main.ResourceGroupID, *planID)
}

func (r *rig) newInstance(service, plan string) *rc.ResourceInstance {
	return ok(r.controller.CreateResourceInstance(r.instanceOptions("made", service, plan)))
}

func (r *rig) instance(id *string) *rc.ResourceInstance {
	return ok(r.controller.GetResourceInstance(&rc.GetResourceInstanceOptions{ID: id}))
}

func (r *rig) deleteInstance(id *string) *core.DetailedResponse {
	return answered(r.controller.DeleteResourceInstance(&rc.DeleteResourceInstanceOptions{ID: id}))
}

func (r *rig) policyOptions(service, guid, role string) *iam.CreateV2PolicyOptions {
	equals := new("stringEquals")
	return &iam.CreateV2PolicyOptions{
		Type:    new("authorization"),
		Control: &iam.Control{Grant: &iam.Grant{Roles: []iam.Roles{{RoleID: new("crn:v1:bluemix:public:iam::::serviceRole:" + role)}}}},
		Subject: &iam.V2PolicySubject{Attributes: []iam.V2PolicySubjectAttribute{
			{Key: new("accountId"), Operator: equals, Value: r.Main.ID},
			{Key: new("serviceName"), Operator: equals, Value: service},
			{Key: new("serviceInstance"), Operator: equals, Value: guid},
		}},
		Resource: &iam.V2PolicyResource{Attributes: []iam.V2PolicyResourceAttribute{
			{Key: new("accountId"), Operator: equals, Value: r.DNS.ID},
			{Key: new("serviceName"), Operator: equals, Value: "internet-svcs"},
			{Key: new("serviceInstance"), Operator: equals, Value: r.CIS.GUID},
		}},
	}
}

func (r *rig) authorize(service, guid, role string) *iam.V2Policy {
	return ok(r.policies.CreateV2Policy(r.policyOptions(service, guid, role)))
}

func (r *rig) revoke(policy *iam.V2Policy) {
	r.Helper()
	r.equal(answered(r.policies.DeleteV2Policy(&iam.DeleteV2PolicyOptions{ID: policy.ID})).StatusCode, http.StatusNoContent)
}

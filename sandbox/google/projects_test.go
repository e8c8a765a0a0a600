package google_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"google.golang.org/api/cloudbilling/v1"
	crm "google.golang.org/api/cloudresourcemanager/v1"
	"google.golang.org/api/iam/v1"
	"google.golang.org/api/pubsub/v1"
	"google.golang.org/api/serviceusage/v1"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/sandbox/google"
	"terraform.local/steady/sandbox/sim"
)

func TestNewProjectWorksOnceChangesHaveSpread(t *testing.T) {
	for _, propagation := range []time.Duration{0, time.Hour} {
		tenant := shared.NewTenant()
		projects := client(t, tenant, crm.NewService, "cloudresourcemanager").Projects
		services := client(t, tenant, serviceusage.NewService, "serviceusage").Services
		topics := client(t, tenant, pubsub.NewService, "pubsub").Projects.Topics
		gcs := client(t, tenant, storage.NewService, "storage/v1")
		const name = "projects/brand-new"
		enable := func(service string) (*serviceusage.Operation, error) {
			return services.Enable(name+"/services/"+service+".googleapis.com", &serviceusage.EnableServiceRequest{}).Do()
		}

		refused(t, errorOf(projects.Get("brand-new").Do()), 403, "The caller does not have permission")
		must(projects.Create(&crm.Project{ProjectId: "brand-new"}).Do())
		must(projects.Get("brand-new").Do())
		tenant.SetTiming(sim.Timing{Propagation: propagation})
		refused(t, errorOf(topics.Create(name+"/topics/events", &pubsub.Topic{}).Do()), 403, "SERVICE_DISABLED", "accessNotConfigured")
		refused(t, errorOf(enable("compute")), 400, "UREQ_PROJECT_BILLING_NOT_FOUND")
		refused(t, errorOf(enable("pubsbu")), 403, "Not found or permission denied for service(s)")
		same(t, must(enable("pubsub")).Done, false)
		same(t, must(enable("pubsub")).Name, "operations/noop.DONE_OPERATION")
		must(client(t, tenant, cloudbilling.NewService, "cloudbilling").Projects.UpdateBillingInfo(name,
			&cloudbilling.ProjectBillingInfo{BillingAccountName: "billingAccounts/" + google.BillingAccountID}).Do())
		account := must(client(t, tenant, iam.NewService, "iam").Projects.ServiceAccounts.Create(name, &iam.CreateServiceAccountRequest{AccountId: "runner"}).Do())

		_, topicErr := topics.Create(name+"/topics/events", &pubsub.Topic{}).Do()
		_, bucketErr := gcs.Buckets.Insert("brand-new", &storage.Bucket{Name: "code"}).Do()
		_, grantErr := projects.SetIamPolicy("brand-new", &crm.SetIamPolicyRequest{Policy: &crm.Policy{
			Bindings: []*crm.Binding{{Role: "roles/viewer", Members: []string{"serviceAccount:" + account.Email}}}}}).Do()
		if propagation == 0 {
			same(t, []error{topicErr, bucketErr, grantErr}, []error{nil, nil, nil})
			same(t, len(alive(t, tenant)), 6)
		} else {
			refused(t, topicErr, 403, "SERVICE_DISABLED")
			refused(t, bucketErr, 403, "accountDisabled")
			refused(t, grantErr, 400, "does not exist")
		}

		must(projects.Delete("brand-new").Do())
		same(t, must(projects.Get("brand-new").Do()).LifecycleState, "DELETE_REQUESTED")
		refused(t, errorOf(projects.Create(&crm.Project{ProjectId: "brand-new"}).Do()), 409)
		same(t, alive(t, tenant), nil)
	}
}

func TestPolicyKeepsExactlyTheGrantsThatWereSet(t *testing.T) {
	tenant := shared.NewTenant()
	projects := client(t, tenant, crm.NewService, "cloudresourcemanager").Projects
	read := func(version int64) *crm.Policy {
		return must(projects.GetIamPolicy(google.ProjectID, &crm.GetIamPolicyRequest{Options: &crm.GetPolicyOptions{RequestedPolicyVersion: version}}).Do())
	}
	write := func(policy *crm.Policy) error {
		return errorOf(projects.SetIamPolicy(google.ProjectID, &crm.SetIamPolicyRequest{Policy: policy}).Do())
	}
	dice := rand.New(rand.NewPCG(1, 2))
	var want []string
	for range 30 {
		role, user, policy := fmt.Sprint("roles/r", dice.IntN(3)), dice.IntN(5), read(3)
		policy.Bindings = append(policy.Bindings, &crm.Binding{Role: role, Members: []string{fmt.Sprintf("user:U%d@Example.com", user)}})
		check(t, write(policy))
		refused(t, write(policy), 409, "ABORTED", "concurrent policy changes")
		want = append(want, fmt.Sprintf("%s %s user:u%d@example.com", google.ProjectID, role, user))
	}
	slices.Sort(want)
	same(t, alive(t, tenant), slices.Compact(want))

	conditional := &crm.Policy{Bindings: []*crm.Binding{{Role: "roles/viewer", Members: []string{"allUsers"}, Condition: &crm.Expr{Title: "t", Expression: "true"}}}}
	refused(t, write(conditional), 400, "at least 3")
	conditional.Version = 3
	check(t, write(conditional))
	same(t, read(3).Bindings[0].Condition.Title, "t")
	same(t, read(1).Bindings[0].Condition, nil)
}

func TestNewProjectCanOnlyBeReadAndBilledAtFirst(t *testing.T) {
	tenant := shared.NewTenant()
	tenant.SetTiming(sim.Timing{Propagation: time.Hour})
	projects := client(t, tenant, crm.NewService, "cloudresourcemanager").Projects
	must(projects.Create(&crm.Project{ProjectId: "brand-new"}).Do())
	same(t, must(projects.Get("brand-new").Do()).LifecycleState, "ACTIVE")
	must(client(t, tenant, cloudbilling.NewService, "cloudbilling").Projects.GetBillingInfo("projects/brand-new").Do())
	refused(t, errorOf(projects.GetIamPolicy("brand-new", &crm.GetIamPolicyRequest{}).Do()), 403, "The caller does not have permission")
}

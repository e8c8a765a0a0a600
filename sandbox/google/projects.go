package google

import (
	"cmp"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	kindProject      = "cloudresourcemanager/project"
	kindOrganization = "cloudresourcemanager/organization"
	kindBilling      = "cloudbilling/billing-account"
)

func init() {
	behaviours["cloudbilling/v1 Projects"] = billingLinks
	behaviours["cloudresourcemanager/v1 Projects"] = projects
}

var projects = behaviour{
	locate: func(r *request) string { return r.projectID() },
	calls: map[string]handler{
		"Create": createProject,
		"List":   func(r *request) (object, error) { return r.page(r.under(kindProject, ""), 500) },
		"Update": func(r *request) (object, error) {
			o := raw.Clone(r.project)
			raw.Carry(o, r.body, "name", "labels", "parent")
			return r.write(o, r.project)
		},
	},
}

// noPermission is also what Resource Manager says of things that do not exist.
func noPermission() *failure { return denied("The caller does not have permission") }

func active(project object) bool { return text(project, "lifecycleState") == "ACTIVE" }

func (r *request) projectID() string     { return text(r.project, "projectId") }
func (r *request) projectNumber() string { return text(r.project, "projectNumber") }

// findProject takes an id or a number.
func (w *world) findProject(ref string) object {
	if id, ok := w.projectIDs[ref]; ok {
		ref = id
	}
	return w.find(kindProject, ref)
}

func createProject(r *request) (object, error) {
	o, id := r.body, text(r.body, "projectId")
	if err := cmp.Or(r.apply(r.kind.Rules, o, nil), checkLabels(o)); err != nil {
		return nil, err
	}
	if r.find(kindProject, id) != nil || r.busy[id] {
		return nil, taken("Requested entity already exists")
	}
	r.busy[id] = true
	return r.operate(object{"name": "operations/cp." + decimal(r.next())}, work{
		takes: r.timing().Operation, fault: r.call.Outcome(sim.Operation),
		finish: func() (object, error) {
			delete(r.busy, id)
			delete(o, "tags")
			r.initProject(o, servicesOfNewProject)
			r.save(kindProject, id, o)
			r.propagate("project " + id)
			return typed("google.cloudresourcemanager.v1.Project", o), nil
		},
		failed: func(*failure) { delete(r.busy, id) },
	}), nil
}

// initProject completes o and makes what every project starts with.
func (w *world) initProject(o object, enabled []string) {
	id, number := text(o, "projectId"), decimal(firstProjectNumber+int64(len(w.projectIDs)))
	assign(o, object{"projectNumber": number, "lifecycleState": "ACTIVE", "createTime": raw.Timestamp(w.store.Now())})
	w.projectIDs[number] = id
	w.seedPolicy(kindProject, id, object{"role": "roles/owner", "members": []any{"serviceAccount:" + CallerEmail}})
	for _, service := range enabled {
		w.seed(kindService, serviceID(id, service), w.enabledService(o, service))
	}
}

var billingLinks = behaviour{calls: map[string]handler{
	"GetBillingInfo": billingInfo,
	"UpdateBillingInfo": func(r *request) (object, error) {
		account := text(r.body, "billingAccountName")
		switch {
		case account == text(r.project, private+".billingAccount"):
			return billingInfo(r)
		case account == "":
			raw.Set(r.project, private, nil)
		case !strings.HasPrefix(account, "billingAccounts/"):
			return nil, invalid("Request contains an invalid argument.")
		case r.find(kindBilling, account) == nil:
			return nil, noPermission()
		default:
			raw.Set(r.project, private+".billingAccount", account)
			r.propagate("billing " + r.projectID())
		}
		r.save(kindProject, r.projectID(), r.project)
		return billingInfo(r)
	},
}}

func billingInfo(r *request) (object, error) {
	account := text(r.project, private+".billingAccount")
	return object{"name": r.name, "projectId": r.projectID(), "billingAccountName": account, "billingEnabled": account != ""}, nil
}

// billed tells whether other services know of the project's billing account yet.
func (w *world) billed(project object) bool {
	return has(project, private+".billingAccount") && w.propagated("billing "+text(project, "projectId"))
}

package google

import (
	"regexp"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindProject      = "cloudresourcemanager/project"
	kindOrganization = "cloudresourcemanager/organization"
	kindBilling      = "cloudbilling/account"
)

var organizations = &kind{name: kindOrganization, generic: []string{"Get"}, missing: noPermission}

var projects = &kind{
	name: kindProject, missing: noPermission, prepare: prepareProject,
	locate:  func(r *request) string { return r.projectID() },
	generic: append([]string{"Get"}, iamCalls...),
	calls: map[string]handler{
		"Create": createProject,
		"List":   func(r *request) (object, error) { return r.page(r.under(kindProject, ""), 500) },
		"Update": func(r *request) (object, error) {
			if !active(r.project) {
				return nil, unmet("Cannot update an inactive project.")
			}
			if has(r.project, "parent") && !has(r.body, "parent") {
				return nil, invalid("The parent of a project cannot be cleared.")
			}
			o := raw.Clone(r.project)
			carry(o, r.body, "name", "labels", "parent")
			return r.write(o, r.project)
		},
		"Delete":   moveProject("ACTIVE", "DELETE_REQUESTED"),
		"Undelete": moveProject("DELETE_REQUESTED", "ACTIVE"),
	},
}

// noPermission is also what Resource Manager says of things that do not exist.
func noPermission(string) *failure { return denied("The caller does not have permission") }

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

var (
	projectIDForm   = regexp.MustCompile(`^[a-z][a-z0-9-]{4,28}[a-z0-9]$`)
	projectNameForm = regexp.MustCompile(`^([\p{L}\p{N} '!"-]{4,30})?$`)
)

func prepareProject(_ *request, o, _ object) error {
	if !projectIDForm.MatchString(text(o, "projectId")) {
		return invalid("field [project_id] has issue [project_id must be 6 to 30 lower-case letters, digits or hyphens]")
	}
	if !projectNameForm.MatchString(text(o, "name")) {
		return invalid("field [display_name] has issue [project display name must be 4 to 30 letters, digits, spaces or hyphens]")
	}
	switch parent := text(o, "parent.type") + "s/" + text(o, "parent.id"); parent {
	case "s/", "organizations/" + OrganizationID, "folders/" + FolderID:
		return checkLabels(o)
	default:
		return denied("Permission 'resourcemanager.projects.create' denied on resource '%s' (or it may not exist).", parent)
	}
}

func createProject(r *request) (object, error) {
	o, id := r.body, text(r.body, "projectId")
	if err := prepareProject(r, o, nil); err != nil {
		return nil, err
	}
	if r.find(kindProject, id) != nil || r.busy[id] {
		return nil, taken("Requested entity already exists")
	}
	r.busy[id] = true
	return r.operate(object{"name": "operations/cp." + decimal(r.next())}, work{
		takes: r.timing().Operation,
		finish: func() (object, error) {
			delete(r.busy, id)
			delete(o, "tags")
			r.foundProject(o, servicesOfNewProject)
			r.save(kindProject, id, o)
			r.spread("project " + id)
			return typed("google.cloudresourcemanager.v1.Project", o), nil
		},
		failed: func(*failure) { delete(r.busy, id) },
	}), nil
}

// foundProject completes o and makes what every project starts with.
func (w *world) foundProject(o object, enabled []string) {
	id, number := text(o, "projectId"), decimal(firstProjectNumber+int64(len(w.projectIDs)))
	assign(o, object{"projectNumber": number, "lifecycleState": "ACTIVE", "createTime": raw.Timestamp(w.store.Now())})
	w.projectIDs[number] = id
	w.seedPolicy(kindProject, id, object{"role": "roles/owner", "members": []any{"serviceAccount:" + CallerEmail}})
	for _, service := range enabled {
		w.seed(kindService, serviceID(id, service), w.enabledService(o, service))
	}
}

func moveProject(from, to string) handler {
	return silently(change(func(_ *request, o object) error {
		if text(o, "lifecycleState") != from {
			return unmet("The project is %s, and must be %s for this call.", text(o, "lifecycleState"), from)
		}
		o["lifecycleState"] = to
		return nil
	}))
}

var billingAccounts = &kind{
	name: kindBilling, missing: noPermission, generic: []string{"Get", "List", "TestIamPermissions"},
}

var billingLinks = &kind{calls: map[string]handler{
	"GetBillingInfo": billingInfo,
	"UpdateBillingInfo": func(r *request) (object, error) {
		account := text(r.body, "billingAccountName")
		switch {
		case account == text(r.project, private+".billingAccount"):
			return billingInfo(r)
		case account == "":
			set(r.project, private, nil)
		case !strings.HasPrefix(account, "billingAccounts/"):
			return nil, invalid("Request contains an invalid argument.")
		case r.find(kindBilling, account) == nil:
			return nil, noPermission(account)
		default:
			set(r.project, private+".billingAccount", account)
			r.spread("billing " + r.projectID())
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
	return has(project, private+".billingAccount") && w.hasSpread("billing "+text(project, "projectId"))
}

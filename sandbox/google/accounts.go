package google

import (
	"fmt"
	"regexp"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindAccount   = "iam/service-account"
	accountDomain = ".iam.gserviceaccount.com"
)

func init() {
	behaviours["iam/v1 Projects.ServiceAccounts"] = serviceAccounts
}

var serviceAccounts = behaviour{
	locate: locateAccount,
	prepare: func(r *request, o, old object) error {
		if old == nil {
			assign(o, r.newAccount(lastSegment(r.id())))
			r.propagate(r.id())
		}
		return nil
	},
	deleting: func(r *request, o object) error {
		member := "serviceAccount:" + text(o, "email")
		r.renameMember(member, "deleted:"+member+"?uid="+text(o, "uniqueId"))
		return nil
	},
	calls: map[string]handler{
		"Get": func(r *request) (object, error) {
			if !r.propagated(r.id()) {
				return nil, r.missing()
			}
			return read(r)
		},
		"Patch": patchAccount,
	},
}

func accountID(email string) string {
	_, host, _ := strings.Cut(email, "@")
	return "projects/" + strings.TrimSuffix(host, accountDomain) + "/serviceAccounts/" + email
}

// locateAccount takes an address or a unique id, in its own project or in "-".
func locateAccount(r *request) string {
	if r.method.verb == "Create" {
		return accountID(text(r.body, "accountId") + "@" + r.projectID() + accountDomain)
	}
	ref := lastSegment(r.name)
	if !strings.HasSuffix(ref, accountDomain) { // so it does not show its project
		for id, account := range r.entries(kindAccount, "") {
			if account["uniqueId"] == ref || account["email"] == ref {
				return id
			}
		}
	}
	if r.project == nil {
		return accountID(ref)
	}
	return r.name
}

// accountUsable tells whether other services know the account. Those that Google manages always exist.
func (w *world) accountUsable(email string) bool {
	if !strings.HasSuffix(email, accountDomain) || agentForm.MatchString(email) {
		return true
	}
	return w.find(kindAccount, accountID(email)) != nil && w.propagated(accountID(email))
}

var agentForm = regexp.MustCompile(`^service-\d+@`)

func (w *world) newAccount(email string) object {
	id, unique := accountID(email), fmt.Sprintf("1%020d", w.next())
	return object{"name": id, "email": email, "projectId": strings.Split(id, "/")[1], "uniqueId": unique, "oauth2ClientId": unique, "etag": "MDEwMjE5MjA="}
}

// patchAccount answers with the name and the patched fields alone.
func patchAccount(r *request) (object, error) {
	o, err := patch(r)
	if err != nil {
		return nil, err
	}
	answer := object{}
	raw.Carry(answer, o, append(r.mask, "name")...)
	return answer, nil
}

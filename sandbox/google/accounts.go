package google

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	kindAccount   = "iam/service-account"
	accountDomain = ".iam.gserviceaccount.com"
)

var serviceAccounts = &kind{
	name: kindAccount, locate: locateAccount, wrapper: "serviceAccount", prepare: prepareAccount,
	missing: func(string) *failure { return notFound("Unknown service account") },
	deleting: func(r *request, o object) error {
		member := "serviceAccount:" + text(o, "email")
		r.renameMember(member, "deleted:"+member+"?uid="+text(o, "uniqueId"))
		return nil
	},
	generic: append([]string{"List", "Delete"}, iamCalls...),
	calls: map[string]handler{
		"Create": createAccount,
		"Get": func(r *request) (object, error) {
			if !r.hasSpread(r.id()) {
				return nil, r.missing()
			}
			return read(r)
		},
		"Patch":   patchAccount,
		"Enable":  silently(change(func(_ *request, o object) error { delete(o, "disabled"); return nil })),
		"Disable": silently(change(func(_ *request, o object) error { o["disabled"] = true; return nil })),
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
	if !strings.Contains(ref, "@") {
		for id, account := range r.entries(kindAccount, "") {
			if account["uniqueId"] == ref {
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
	return w.find(kindAccount, accountID(email)) != nil && w.hasSpread(accountID(email))
}

var (
	accountIDForm = regexp.MustCompile(`^[a-z][a-z0-9-]{4,28}[a-z0-9]$`)
	agentForm     = regexp.MustCompile(`^service-\d+@`)
)

func (w *world) newAccount(email string) object {
	id, unique := accountID(email), fmt.Sprintf("1%020d", w.next())
	return object{"name": id, "email": email, "projectId": strings.Split(id, "/")[1], "uniqueId": unique, "oauth2ClientId": unique, "etag": "MDEwMjE5MjA="}
}

func createAccount(r *request) (object, error) {
	short := text(r.body, "accountId")
	if !accountIDForm.MatchString(short) {
		return nil, invalid("The account ID %q must be 6 to 30 lower-case letters, digits or hyphens.", short)
	}
	if r.find(kindAccount, r.id()) != nil {
		return nil, taken("Service account %s already exists within project projects/%s.", short, r.projectID())
	}
	o := r.newAccount(lastSegment(r.id()))
	carry(o, child(r.body, "serviceAccount"), "displayName", "description")
	r.spread(r.id())
	return r.write(o, nil)
}

func prepareAccount(_ *request, o, _ object) error {
	if len(text(o, "displayName")) > 100 || len(text(o, "description")) > 256 {
		return invalid("A display name can have 100 bytes, and a description 256.")
	}
	return nil
}

// patchAccount answers with the name and the patched fields alone.
func patchAccount(r *request) (object, error) {
	o, err := patch(r)
	if err != nil {
		return nil, err
	}
	answer := object{}
	carry(answer, o, strings.Split("name,"+camel(text(r.body, "updateMask")), ",")...)
	return answer, nil
}

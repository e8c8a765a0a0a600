package google

import (
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindPolicy = "google/iam-policy"
	kindMember = "google/iam-member"
)

var (
	roleForm   = regexp.MustCompile(`^((projects|organizations)/[^/]+/)?roles/[\w.]+$`)
	emailForm  = regexp.MustCompile(`^((user|group|serviceAccount):[^@\s]+@\S+|domain:\S+)$`)
	memberForm = regexp.MustCompile(`^(allUsers|allAuthenticatedUsers|serviceAccount:\S+\.svc\.id\.goog\[\S+\]|` +
		`(deleted|principal|principalSet|principalHierarchy|projectOwner|projectEditor|projectViewer):\S+)$`)
)

func policyID(kind, id string) string { return kind + " " + id }

// seedPolicy gives an object the bindings that the cloud grants by itself.
func (w *world) seedPolicy(kind, id string, bindings ...object) {
	policy := object{"etag": w.etag(), "bindings": raw.Array(bindings)}
	raw.Set(policy, private+".initial", raw.Array(slices.Sorted(maps.Keys(grants(policy)))))
	w.save(kindPolicy, policyID(kind, id), policy)
}

// grants splits a policy into single members, keyed by role, member and condition.
func grants(policy object) map[string]object {
	all := map[string]object{}
	for _, binding := range listOf[object](policy, "bindings") {
		for _, member := range listOf[string](binding, "members") {
			grant := object{"member": member}
			raw.Carry(grant, binding, "role", "condition")
			all[strings.TrimSpace(text(binding, "role")+" "+member+" "+conditionKey(binding))] = grant
		}
	}
	return all
}

func conditionKey(binding object) string {
	if !has(binding, "condition") {
		return ""
	}
	return text(binding, "condition.title") + "/" + text(binding, "condition.description") + "/" + text(binding, "condition.expression")
}

func (r *request) policy() (object, error) {
	if _, err := read(r); err != nil {
		return nil, err
	}
	if policy := r.find(kindPolicy, policyID(r.kind.Name, r.id())); policy != nil {
		return policy, nil
	}
	return object{"etag": "ACAB"}, nil
}

func getPolicy(r *request) (object, error) {
	policy, err := r.policy()
	if err != nil {
		return nil, err
	}
	asked := r.query.Get("options.requestedPolicyVersion") + r.query.Get("optionsRequestedPolicyVersion")
	return r.showPolicy(policy, asked == "3" || integer(r.body, "options.requestedPolicyVersion") == 3), nil
}

// showPolicy hides conditions behind made-up role names from a client that does not ask for version 3.
func (r *request) showPolicy(policy object, withConditions bool) object {
	policy["version"] = 1.0
	for _, binding := range listOf[object](policy, "bindings") {
		switch {
		case !has(binding, "condition"):
		case withConditions:
			policy["version"] = 3.0
		default:
			binding["role"] = fmt.Sprintf("%s_withcond_%x", binding["role"], crc32.ChecksumIEEE([]byte(conditionKey(binding))))
			delete(binding, "condition")
		}
	}
	if r.api.Name == "storage" {
		assign(policy, object{"kind": "storage#policy", "resourceId": "projects/_/buckets/" + r.id()})
	}
	return policy
}

func setPolicy(r *request) (object, error) {
	policy, err := r.policy()
	if err != nil {
		return nil, err
	}
	sent := child(r.body, "policy")
	if r.api.Name == "storage" {
		sent = r.body
	}
	switch etag := text(sent, "etag"); {
	case sent == nil:
		return nil, invalid("A policy is required.")
	case etag == "" || etag == policy["etag"]:
	case r.api.legacy():
		return nil, conditionNotMet()
	default:
		return nil, fail(code.Code_ABORTED, "There were concurrent policy changes. Please retry the whole read-modify-write with exponential backoff.")
	}
	bindings, err := r.checkBindings(sent, policy)
	if err != nil {
		return nil, err
	}
	delete(policy, "bindings")
	if len(bindings) > 0 {
		policy["bindings"] = raw.Array(bindings)
	}
	if strings.Contains(camel(text(r.body, "updateMask")), "auditConfigs") {
		raw.Carry(policy, sent, "auditConfigs")
	}
	policy["etag"] = r.etag()
	r.save(kindPolicy, policyID(r.kind.Name, r.id()), policy)
	return r.showPolicy(policy, true), nil
}

// checkBindings returns the bindings of sent as IAM keeps them: merged, sorted and with no empty one.
func (r *request) checkBindings(sent, old object) ([]object, error) {
	merged, before := map[string]object{}, grants(old)
	for key, grant := range grants(sent) {
		role, member := text(grant, "role"), text(grant, "member")
		switch {
		case !roleForm.MatchString(role) || strings.Contains(role, "_withcond_"):
			return nil, invalid("Role %s is not supported for this resource.", role)
		case has(grant, "condition") && integer(sent, "version") != 3:
			return nil, invalid("Specified policy version (%d) must be at least 3 based on the policy's contents.", integer(sent, "version"))
		case emailForm.MatchString(member):
			memberType, address, _ := strings.Cut(member, ":")
			address = strings.Replace(strings.ToLower(address), "@"+AliasDomain, "@example.com", 1)
			member = memberType + ":" + address
			if memberType == "serviceAccount" && before[key] == nil && !r.accountUsable(address) {
				return nil, invalid("Service account %s does not exist.", address)
			}
		case !memberForm.MatchString(member):
			return nil, invalid("The member %s is of an unknown type. Please set a valid type prefix for the member.", member)
		}
		id := role + " " + conditionKey(grant)
		if merged[id] == nil {
			merged[id] = object{}
			raw.Carry(merged[id], grant, "role", "condition")
		}
		merged[id]["members"] = append(as[[]any](merged[id], "members"), member)
	}
	var bindings []object
	for _, id := range slices.Sorted(maps.Keys(merged)) {
		merged[id]["members"] = sortedSet(listOf[string](merged[id], "members"))
		bindings = append(bindings, merged[id])
	}
	return bindings, nil
}

func sortedSet(items []string) []any {
	slices.Sort(items)
	return raw.Array(slices.Compact(items))
}

// testPermissions grants everything on whatever exists: the caller owns the tenant.
func testPermissions(r *request) (object, error) {
	if _, err := read(r); err != nil {
		return nil, err
	}
	return object{"permissions": append(as[[]any](r.body, "permissions"), raw.Array(r.query["permissions"])...)}, nil
}

// renameMember rewrites a member in every policy.
func (w *world) renameMember(from, to string) {
	for id, policy := range w.entries(kindPolicy, "") {
		for _, binding := range listOf[object](policy, "bindings") {
			members := as[[]any](binding, "members")
			if i := slices.Index(members, any(from)); i >= 0 {
				members[i], policy["etag"] = to, w.etag()
				w.save(kindPolicy, id, policy)
			}
		}
	}
}

package google

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// handler serves one call. A nil answer is an empty one.
type handler func(*request) (object, error)

// kind says how one collection differs from what the generic calls below do.
type kind struct {
	// name is the kind under which the store holds the objects.
	name string
	// locate gives the id of the object that a call is about; by default, its resource name.
	locate func(*request) string
	// wrapper is the field of a patch request that holds the object, beside its mask.
	wrapper string
	// fixed lists the fields that no mask may name.
	fixed []string
	// missing and duplicate word the two commonest errors.
	missing, duplicate func(id string) *failure
	// prepare checks, fills in and rewrites an object about to be stored. old is nil on create.
	prepare func(r *request, o, old object) error
	// deleting may refuse a delete, or tidy up what hangs on the object.
	deleting func(r *request, o object) error
	// generic names the calls that need nothing more, and calls holds the rest.
	generic []string
	calls   map[string]handler
}

var (
	crud     = []string{"Create", "Get", "List", "Patch", "Delete"}
	iamCalls = []string{"GetIamPolicy", "SetIamPolicy", "TestIamPermissions"}

	genericCalls = map[string]handler{
		"Create": create, "Get": read, "List": list, "Patch": patch, "Delete": remove,
		"GetIamPolicy": getPolicy, "SetIamPolicy": setPolicy, "TestIamPermissions": testPermissions,
	}
)

// kinds is keyed by API and collection.
var kinds = map[string]*kind{
	"cloudbilling/v1 BillingAccounts":                 billingAccounts,
	"cloudbilling/v1 Projects":                        billingLinks,
	"cloudfunctions/v1 Operations":                    operations,
	"cloudfunctions/v1 Projects.Locations.Functions":  firstGeneration.kind(),
	"cloudfunctions/v2 Projects.Locations.Functions":  secondGeneration.kind(),
	"cloudfunctions/v2 Projects.Locations.Operations": operations,
	"cloudresourcemanager/v1 Operations":              operations,
	"cloudresourcemanager/v1 Organizations":           organizations,
	"cloudresourcemanager/v1 Projects":                projects,
	"compute/v1 Firewalls":                            firewalls,
	"compute/v1 GlobalOperations":                     operations,
	"compute/v1 Networks":                             networks,
	"compute/v1 Projects":                             computeProjects,
	"iam/v1 Projects.ServiceAccounts":                 serviceAccounts,
	"iamcredentials/v1 Projects.ServiceAccounts":      impersonation,
	"pubsub/v1 Projects.Subscriptions":                subscriptions,
	"pubsub/v1 Projects.Topics":                       topics,
	"secretmanager/v1 Projects.Secrets":               secrets,
	"secretmanager/v1 Projects.Secrets.Versions":      secretVersions,
	"serviceusage/v1 Operations":                      operations,
	"serviceusage/v1 Services":                        services,
	"storage/v1 AnywhereCaches":                       anywhereCaches,
	"storage/v1 Buckets":                              buckets,
	"storage/v1 Objects":                              storageObjects,
	"storage/v1 Projects.ServiceAccount":              storageAgents,
}

func (k *kind) handler(verb string) handler {
	switch {
	case k == nil:
		return nil
	case slices.Contains(k.generic, verb):
		return genericCalls[verb]
	}
	return k.calls[verb]
}

func (r *request) id() string {
	if r.kind.locate != nil {
		return r.kind.locate(r)
	}
	return r.name
}

func (r *request) missing() *failure {
	if r.kind.missing != nil {
		return r.kind.missing(r.id())
	}
	return notFound("Resource '%s' was not found", r.id())
}

func read(r *request) (object, error) {
	o := r.find(r.kind.name, r.id())
	if o == nil {
		return nil, r.missing()
	}
	return o, nil
}

func create(r *request) (object, error) {
	if r.find(r.kind.name, r.id()) != nil {
		return nil, r.kind.duplicate(r.id())
	}
	return r.write(r.body, nil)
}

func patch(r *request) (object, error) {
	old, err := read(r)
	if err != nil {
		return nil, err
	}
	o, _, err := r.patched(old)
	if err != nil {
		return nil, err
	}
	return r.write(o, old)
}

// patched applies the request to a copy of old, as a merge patch or by its mask, and returns the mask too.
func (r *request) patched(old object) (object, []string, error) {
	if r.api.legacy() {
		return raw.Merged(old, r.body), nil, nil
	}
	body, shape, mask := r.body, r.method.Request, r.query.Get("updateMask")
	if r.kind.wrapper != "" {
		body, mask = child(r.body, r.kind.wrapper), cmp.Or(text(r.body, "updateMask"), mask)
		shape = r.api.resolve(shape).Properties[r.kind.wrapper]
	}
	if mask == "" {
		return nil, nil, invalid("The update_mask must be set, and must contain a non-empty paths list.")
	}
	paths, err := r.api.checkMask(shape, mask)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		if path == "name" || slices.Contains(r.kind.fixed, path) {
			return nil, nil, invalid("Invalid update_mask provided: the %q field is not mutable.", path)
		}
	}
	o := raw.Clone(old)
	carry(o, body, paths...)
	return o, paths, nil
}

func (r *request) write(o, old object) (object, error) {
	if err := r.kind.prepare(r, o, old); err != nil {
		return nil, err
	}
	r.api.dropInputOnly(r.method.Response, o)
	r.save(r.kind.name, r.id(), o)
	return o, nil
}

// change makes a handler for a call that edits one object in place.
func change(edit func(r *request, o object) error) handler {
	return func(r *request) (object, error) {
		o, err := read(r)
		if err != nil {
			return nil, err
		}
		if err := edit(r, o); err != nil {
			return nil, err
		}
		r.save(r.kind.name, r.id(), o)
		return o, nil
	}
}

// silently makes a call answer with nothing.
func silently(h handler) handler {
	return func(r *request) (object, error) {
		_, err := h(r)
		return nil, err
	}
}

func remove(r *request) (object, error) {
	o, err := read(r)
	if err != nil {
		return nil, err
	}
	if r.kind.deleting != nil {
		if err := r.kind.deleting(r, o); err != nil {
			return nil, err
		}
	}
	r.forget(r.kind.name, r.id())
	return nil, nil
}

// forget removes an object with its IAM policy.
func (w *world) forget(kind, id string) {
	w.remove(kind, id)
	w.remove(kindPolicy, policyID(kind, id))
}

func list(r *request) (object, error) {
	return r.page(r.under(r.kind.name, r.name+"/"), 100)
}

// page answers a list call with one page of items, in the field that the API's list has for them.
func (r *request) page(items []object, usualSize int) (object, error) {
	size, start := usualSize, 0
	if asked, err := strconv.Atoi(r.query.Get("pageSize") + r.query.Get("maxResults")); err == nil && asked > 0 {
		size = asked
	}
	if token := r.query.Get("pageToken"); token != "" {
		var err error
		if start, err = strconv.Atoi(token); err != nil || start < 0 {
			return nil, invalid("Invalid page token: %s", token)
		}
	}
	answer, page := object{}, sim.PageOf(items, start, size)
	if page.More() {
		answer["nextPageToken"] = strconv.Itoa(page.End())
	}
	for name, field := range r.api.resolve(r.method.Response).Properties {
		if field.Items != nil && field.Items.Ref != "" {
			for _, item := range page.Items {
				answer[name] = append(as[[]any](answer, name), public(item))
			}
		}
	}
	return answer, nil
}

func (w *world) etag() string {
	return base64.StdEncoding.EncodeToString([]byte("e" + decimal(w.next())))
}

func lastSegment(name string) string { return name[strings.LastIndex(name, "/")+1:] }

var (
	labelKey   = regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$`)
	labelValue = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$`)
)

func checkLabels(o object) error {
	for key, value := range child(o, "labels") {
		if v, _ := value.(string); !labelKey.MatchString(key) || !labelValue.MatchString(v) {
			return invalid("Invalid label %q = %q: use at most 63 lower-case letters, digits, underscores and dashes.", key, v)
		}
	}
	return nil
}

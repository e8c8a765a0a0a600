package google

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// This file has the standard methods, as https://google.aip.dev/121 and its neighbours describe them.

// id names the object that the call is about. A create that chooses no name gets the request's id.
func (r *request) id() string {
	switch {
	case r.kind.locate != nil:
		return r.kind.locate(r)
	case r.method.creates() && r.method.HTTPMethod == http.MethodPost:
		return r.name + "/" + cmp.Or(r.chosenID(r.body), r.call.ID)
	}
	return r.name
}

// resourceIn returns the object in a request's body, which may wrap it beside an id or a mask.
func (r *request) resourceIn(body object) object {
	if r.method.Request != nil && r.method.Request.Ref != r.kind.resource.Ref {
		for name, field := range r.api.resolve(r.method.Request).Properties {
			if field.Ref != "" && field.Ref == r.kind.resource.Ref {
				return child(body, name)
			}
		}
	}
	return body
}

func read(r *request) (object, error) {
	o := r.find(r.kind.Name, r.id())
	if o == nil {
		return nil, r.missing()
	}
	return o, nil
}

// readToChange refuses an object that has an operation under way, or another etag than the caller saw.
func (r *request) readToChange() (object, error) {
	o, err := read(r)
	switch etag := cmp.Or(text(r.resourceIn(r.body), "etag"), r.query.Get("etag")); {
	case err != nil:
		return nil, err
	case r.busy[r.id()]:
		return nil, r.refusal(r.kind.Busy, "ABORTED", "unable to queue the operation")
	case etag != "" && etag != o["etag"] && !r.api.legacy():
		return nil, fail(code.Code_ABORTED, "The etag does not match that of '%s'.", r.id())
	}
	return o, nil
}

// requireParent is for a call whose URL names a collection.
func (r *request) requireParent() error {
	if r.kind.parent == nil {
		return nil
	}
	parent := *r
	parent.kind, parent.name, parent.method = r.kind.parent, path.Dir(r.name), &method{verb: "Get"}
	_, err := read(&parent)
	return err
}

func create(r *request) (object, error) {
	o := raw.Merged(nil, r.resourceIn(r.body))
	name := strings.Replace(text(o, "name"), "projects/"+r.projectNumber()+"/", "projects/"+r.projectID()+"/", 1)
	if r.kind.locate == nil && strings.Contains(name, "/") && name != r.id() {
		return nil, invalid("The request has errors: the name %q must lie in %s", name, r.name)
	}
	if err := r.requireParent(); err != nil && r.method.HTTPMethod == http.MethodPost {
		return nil, err
	}
	if r.find(r.kind.Name, r.id()) != nil {
		return nil, r.refusal(r.kind.Exists, "ALREADY_EXISTS", "Resource '${call.name}' already exists")
	}
	return r.write(o, nil)
}

func patch(r *request) (object, error) {
	if r.query.Get("allowMissing") == "true" && r.find(r.kind.Name, r.id()) == nil {
		return create(r)
	}
	old, err := r.readToChange()
	if err != nil {
		return nil, err
	}
	o, err := r.patched(old)
	if err != nil {
		return nil, err
	}
	return r.write(o, old)
}

// patched applies the request to a copy of old: whole, as a merge patch, or by its mask.
func (r *request) patched(old object) (o object, err error) {
	sent, mask := r.resourceIn(r.body), cmp.Or(text(r.body, "updateMask"), r.query.Get("updateMask"), r.query.Get("update_mask"))
	switch {
	case mask == "*" || mask == "" && (r.method.HTTPMethod == http.MethodPut || r.kind.WithoutMask == "replace"):
		o = raw.Merged(nil, sent)
		for name, field := range r.api.resolve(r.kind.resource).Properties {
			if field.ReadOnly {
				raw.Carry(o, old, name)
			}
		}
		raw.Carry(o, old, "name", private)
		return o, nil
	case r.api.legacy():
		return raw.Merged(old, sent), nil
	case mask == "" && r.kind.WithoutMask == "refuse":
		return nil, invalid("The update_mask must be set, and must contain a non-empty paths list.")
	case mask == "":
		r.mask = slices.DeleteFunc(slices.Sorted(maps.Keys(sent)), func(field string) bool { return field == "name" })
	default:
		if r.mask, err = r.api.checkMask(r.kind.resource, mask); err != nil {
			return nil, err
		}
	}
	o = raw.Clone(old)
	for _, path := range r.mask {
		if path == "name" || slices.Contains(r.kind.Immutable, path) {
			return nil, invalid("Invalid update_mask provided: the %q field is not mutable.", path)
		}
		for _, group := range r.kind.Oneof {
			if has(sent, path) && slices.Contains(group, path) {
				raw.Carry(o, nil, group...)
			}
		}
		raw.Carry(o, sent, path)
	}
	return o, nil
}

// write completes and checks an object, and then stores it, at once or through an operation.
func (r *request) write(o, old object) (object, error) {
	if old != nil {
		raw.Carry(o, old, r.kind.Immutable...)
	}
	r.stamp(o, old)
	err := cmp.Or(r.apply(r.kind.Rules, o, old), checkLabels(o))
	if err == nil && r.kind.prepare != nil {
		err = r.kind.prepare(r, o, old)
	}
	if err != nil {
		return nil, err
	}
	r.api.dropInputOnly(r.kind.resource, o)
	return r.commit(o, old), nil
}

// stamp fills in those of the standard fields that the object's schema has.
func (r *request) stamp(o, old object) {
	if r.api.legacy() {
		return
	}
	at := raw.Timestamp(r.store.Now())
	fields := object{"updateTime": at, "etag": r.etag(), "generation": decimal(integer(old, "generation") + 1)}
	if old == nil {
		assign(fields, object{"name": r.id(), "createTime": at, "uid": r.call.ID, "state": cmp.Or(o["state"], r.usualState(ready))})
	}
	for name, value := range fields {
		if field := r.api.resolve(r.kind.resource).Properties[name]; field != nil && field.Type == "string" {
			raw.Set(o, name, value)
		}
	}
}

// act makes a handler for a custom method that changes one object: by the kind's rules for it, and then by edit.
func act(edit func(r *request, o object) error) handler {
	return func(r *request) (object, error) {
		old, err := r.readToChange()
		if err != nil {
			return nil, err
		}
		o := raw.Clone(old)
		if err := cmp.Or(r.apply(r.kind.Actions[r.method.verb], o, old), edit(r, o)); err != nil {
			return nil, err
		}
		if answer := r.commit(o, old); r.returnsOperation() || r.method.Response != nil && r.method.Response.Ref == r.kind.resource.Ref {
			return answer, nil
		}
		return nil, nil
	}
}

func remove(r *request) (object, error) {
	o, err := r.readToChange()
	if err == nil && r.kind.deleting != nil {
		err = r.kind.deleting(r, o)
	}
	if err != nil {
		return nil, err
	}
	return r.commit(nil, o), nil
}

// forget removes an object with its IAM policy and its children.
func (w *world) forget(k *kind, id string) {
	w.store.Delete(k.Name, id)
	w.store.Delete(kindPolicy, policyID(k.Name, id))
	for _, child := range k.children {
		for childID := range w.entries(child.Name, id+"/") {
			w.forget(child, childID)
		}
	}
}

func list(r *request) (object, error) {
	// "-" stands for every parent, such as every location.
	prefix, _, everywhere := strings.Cut(r.name+"/", "/-/")
	if err := r.requireParent(); err != nil && !everywhere {
		return nil, err
	}
	return r.page(r.under(r.kind.Name, strings.TrimSuffix(prefix, "/")+"/"), 100)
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

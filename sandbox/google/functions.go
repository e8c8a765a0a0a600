package google

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindFunction  = "cloudfunctions/function"
	kindFunction2 = "cloudfunctions2/function"
	// runs is where a function records the source object and the digest of the bytes that it serves.
	runs = private + ".runs"
)

// functionAPI holds what differs between the two versions of Cloud Functions.
type functionAPI struct {
	kindName, message string
	// stateField holds one of the states below, or ACTIVE.
	stateField                             string
	deploying, deleting, failed, uncertain string
	nameForm                               *regexp.Regexp
	// sourceFields are the mask paths that make a deployment fetch the source again.
	sourceFields []string
	locate       func(*request) string
	prepare      func(r *request, o, old object) error
	// fetch copies the source, or says why it cannot.
	fetch func(r *request, o object) error
	// leftover, if set, turns a function that never deployed into what remains of it.
	leftover  func(o object)
	busy      func(name string) *failure
	operation func(r *request, action string) object
}

func (f *functionAPI) kind() *kind {
	return &kind{
		name: f.kindName, locate: f.locate, generic: append([]string{"Get"}, iamCalls...),
		calls: map[string]handler{"Create": f.create, "Patch": f.patch, "Delete": f.delete, "List": listFunctions},
	}
}

func (r *request) region() string { return r.vars[1] }

func listFunctions(r *request) (object, error) {
	if r.region() == "-" {
		r.name = "projects/" + r.projectID()
	}
	return list(r)
}

func (f *functionAPI) create(r *request) (object, error) {
	id, o := r.id(), raw.Clone(r.body)
	short, inParent := strings.CutPrefix(id, r.name+"/")
	if !regionForm.MatchString(r.region()) {
		return nil, denied("Permission denied on 'locations/%s' (or it may not exist).", r.region())
	}
	if !inParent || !f.nameForm.MatchString(short) {
		return nil, invalid("The request has errors: the function name %q must lie in %s and match %s", id, r.name, f.nameForm)
	}
	if r.find(kindFunction, id) != nil || r.find(kindFunction2, id) != nil {
		return f.refuseDuplicate(r)
	}
	o["name"] = id
	if err := cmp.Or(checkLabels(o), f.prepare(r, o, nil)); err != nil {
		return nil, err
	}
	return f.deploy(r, "CREATE", o, o, true, func() object {
		if f.leftover != nil {
			f.leftover(o)
		}
		o[f.stateField] = f.failed
		return o
	}), nil
}

func (f *functionAPI) refuseDuplicate(r *request) (object, error) {
	err := taken("Function %s in region %s in project %s already exists", lastSegment(r.id()), r.region(), r.projectID())
	if r.find(f.kindName, r.id()) == nil {
		err.message += " under " + map[string]string{kindFunction: "Gen 2", kindFunction2: "Gen 1"}[f.kindName] + " environment"
	}
	if !r.duplicatesInOperation {
		return nil, err
	}
	r.faultAsked = true // The operation ends as it must, whatever faults are armed.
	return r.operate(f.operation(r, "CREATE"), work{takes: r.timing().Operation, finish: func() (object, error) { return nil, err }}), nil
}

func (f *functionAPI) idle(r *request) (object, error) {
	o, err := read(r)
	if err == nil && r.busy[r.id()] {
		return nil, f.busy(r.id())
	}
	return o, err
}

func (f *functionAPI) patch(r *request) (object, error) {
	old, err := f.idle(r)
	if err != nil {
		return nil, err
	}
	if r.query.Get("updateMask") == "" {
		sent := slices.DeleteFunc(slices.Sorted(maps.Keys(r.body)), func(field string) bool { return field == "name" })
		r.query.Set("updateMask", strings.Join(sent, ","))
	}
	o, mask, err := r.patched(old)
	if err != nil {
		return nil, err
	}
	// The sources are one field of the API, so setting one drops the others.
	if i := slices.IndexFunc(f.sourceFields, func(source string) bool { return slices.Contains(mask, source) && has(o, source) }); i >= 0 {
		for _, other := range slices.Delete(slices.Clone(f.sourceFields), i, i+1) {
			set(o, other, nil)
		}
	}
	if err := cmp.Or(checkLabels(o), f.prepare(r, o, old)); err != nil {
		return nil, err
	}
	refetch := !has(old, runs) || slices.ContainsFunc(mask, func(path string) bool {
		return slices.ContainsFunc(f.sourceFields, func(source string) bool {
			return strings.HasPrefix(source+".", path+".") || strings.HasPrefix(path, source+".")
		})
	})
	return f.deploy(r, "UPDATE", o, old, refetch, func() object {
		if has(old, runs) {
			old[f.stateField] = f.uncertain
		}
		return old
	}), nil
}

// deploy shows meanwhile while the operation runs, and then either o or what is left after a failure.
func (f *functionAPI) deploy(r *request, action string, o, meanwhile object, fetch bool, left func() object) object {
	return f.operate(r, action, meanwhile, f.deploying, left, work{takes: r.timing().Deployment, finish: func() (object, error) {
		if fetch {
			if err := f.fetch(r, o); err != nil {
				return nil, err
			}
		}
		assign(o, object{f.stateField: "ACTIVE", "updateTime": raw.Timestamp(r.store.Now()), "stateMessages": nil, "sourceToken": nil,
			private + ".deployments": float64(integer(o, private+".deployments") + 1)})
		r.save(f.kindName, r.id(), o)
		return typed(f.message, o), nil
	}})
}

func (f *functionAPI) delete(r *request) (object, error) {
	o, err := f.idle(r)
	if err != nil {
		return nil, err
	}
	left := func() object {
		o[f.stateField] = "UNKNOWN"
		return o
	}
	return f.operate(r, "DELETE", o, f.deleting, left, work{takes: r.tenant.Timing().Operation, finish: func() (object, error) {
		r.forget(f.kindName, r.id())
		return typed("google.protobuf.Empty", nil), nil
	}}), nil
}

// operate keeps the function busy, and in a passing state, until w is done.
func (f *functionAPI) operate(r *request, action string, o object, state string, left func() object, w work) object {
	id, shown := r.id(), raw.Clone(o)
	assign(shown, object{f.stateField: state, "updateTime": now()})
	if fault := r.outcome(); fault != nil && fault.State != "" {
		shown[f.stateField], w.takes = fault.State, w.takes+fault.StateLasts()
	}
	r.save(f.kindName, id, shown)
	r.busy[id] = true
	r.store.After(w.takes, func() { delete(r.busy, id) })
	w.failed = func(*failure) { r.save(f.kindName, id, left()) }
	return r.operate(f.operation(r, action), w)
}

func run(function, source object) {
	set(function, runs, object{"source": "gs://" + text(source, "bucket") + "/" + text(source, "name"),
		"generation": source["generation"], "md5Hash": source["md5Hash"], "sha256": text(source, private+".sha256")})
}

func (r *request) checkAccounts(o object, paths ...string) error {
	for _, path := range paths {
		if email := lastSegment(text(o, path)); !r.accountUsable(email) {
			return invalid("The request has errors: invalid service account %s. Service account %s was not found.", email, email)
		}
	}
	return nil
}

// settleRuntime does what both versions do to secrets and to the update policy, found under the given prefixes.
func (r *request) settleRuntime(o, old object, service, build string) {
	for _, field := range []string{"secretEnvironmentVariables", "secretVolumes"} {
		for _, secret := range listOf[object](o, service+field) {
			fill(secret, object{"projectId": r.projectNumber()})
		}
	}
	// The two policies exclude each other, and the one just set wins.
	automatic, onDeploy := build+"automaticUpdatePolicy", build+"onDeployUpdatePolicy"
	if !has(o, onDeploy) || has(o, automatic) && has(old, onDeploy) {
		assign(o, object{automatic: object{}, onDeploy: nil})
	} else {
		assign(o, object{automatic: nil, onDeploy + ".runtimeVersion": text(o, build+"runtime") + "_20260101_RC00"})
	}
}

func (r *request) computeAccount() string {
	return r.projectNumber() + "-compute@developer.gserviceaccount.com"
}

func (r *request) functionURL() string {
	return "https://" + r.region() + "-" + r.projectID() + ".cloudfunctions.net/" + lastSegment(r.id())
}

func (r *request) newBuild() string {
	return "projects/" + r.projectNumber() + "/locations/" + r.region() + "/builds/build-" + decimal(r.next())
}

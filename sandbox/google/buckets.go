package google

import (
	"cmp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const kindBucket = "storage/bucket"

func init() {
	behaviours["storage/v1 Buckets"] = buckets
}

var buckets = behaviour{
	prepare: prepareBucket,
	locate: func(r *request) string {
		if len(r.vars) == 0 {
			return text(r.body, "name")
		}
		return r.vars[0]
	},
	deleting: func(r *request, o object) error {
		if len(r.generations(r.id()+"/")) > 0 {
			return taken("The bucket you tried to delete is not empty.")
		}
		if err := r.checkPreconditions(o); err != nil {
			return err
		}
		for id := range r.entries(kindNotification, "b/"+r.id()+"/") {
			r.store.Delete(kindNotification, id)
		}
		return nil
	},
	calls: map[string]handler{
		"Insert": insertBucket,
		"List": func(r *request) (object, error) {
			return r.page(slices.DeleteFunc(r.under(kindBucket, r.query.Get("prefix")),
				func(o object) bool { return o["projectNumber"] != r.projectNumber() }), 1000)
		},
		"LockRetentionPolicy": act(func(r *request, o object) error {
			err := r.checkPreconditions(o)
			r.touch(o)
			return err
		}),
	},
}

// checkPreconditions compares o, which is nil if it does not exist, with the request's if… parameters.
func (r *request) checkPreconditions(o object) error {
	for _, field := range []string{"generation", "metageneration"} {
		current, name := decimal(integer(o, field)), "if"+capital(field)
		if want := r.query.Get(name + "Match"); want != "" && want != current || r.query.Get(name+"NotMatch") == current {
			return conditionNotMet()
		}
	}
	return nil
}

func (w *world) touch(o object) {
	assign(o, object{"metageneration": decimal(integer(o, "metageneration") + 1), "updated": now(), "etag": w.etag()})
}

func (r *request) requireBilling() error {
	if !r.billed(r.project) {
		return denied("The billing account for the owning project is disabled in state absent").because("accountDisabled")
	}
	return nil
}

func insertBucket(r *request) (object, error) {
	name, o := r.id(), r.body
	if name == ForeignBucket {
		return nil, taken("The requested bucket name is not available. The bucket namespace is shared by all users of the system. Please select a different name and try again.")
	}
	if err := r.requireBilling(); err != nil {
		return nil, err
	}
	assign(o, object{"location": strings.ToUpper(cmp.Or(text(o, "location"), "US")), "generation": decimal(r.generation())})
	regions := as[[]any](o, "customPlacementConfig.dataLocations")
	for i, region := range listOf[string](o, "customPlacementConfig.dataLocations") {
		regions[i] = strings.ToUpper(region)
	}
	o, err := create(r)
	if err == nil {
		r.seedPolicy(kindBucket, name,
			object{"role": "roles/storage.legacyBucketOwner", "members": []any{"projectEditor:" + r.projectID(), "projectOwner:" + r.projectID()}},
			object{"role": "roles/storage.legacyBucketReader", "members": []any{"projectViewer:" + r.projectID()}})
	}
	return o, err
}

func prepareBucket(r *request, o, old object) error {
	if err := r.checkPreconditions(old); err != nil && old != nil {
		return err
	}
	// One setting has two names, and the one that changed wins.
	const uniform, formerly = "iamConfiguration.uniformBucketLevelAccess.enabled", "iamConfiguration.bucketPolicyOnly.enabled"
	if flag(o, formerly) != flag(old, formerly) && flag(o, uniform) == flag(old, uniform) {
		raw.Set(o, uniform, flag(o, formerly))
	}
	raw.Set(o, formerly, flag(o, uniform))
	stampPolicy(o, old, "retentionPolicy", "retentionPeriod")
	stampPolicy(o, old, "softDeletePolicy", "retentionDurationSeconds")
	for _, keeper := range []string{"googleManaged", "customerManaged", "customerSupplied"} {
		stampPolicy(o, old, "encryption."+keeper+"EncryptionEnforcementConfig", "restrictionMode")
	}
	o["cors"] = slices.DeleteFunc(as[[]any](o, "cors"), raw.Blank)
	raw.DropBlank(o, "cors", "encryption")
	if len(child(o, "labels")) == 0 {
		delete(o, "labels")
	}
	switch {
	case flag(o, "hierarchicalNamespace.enabled") && !flag(o, uniform):
		return invalid("Hierarchical namespace buckets must use uniform bucket-level access.")
	case flag(old, "retentionPolicy.isLocked") && integer(o, "retentionPolicy.retentionPeriod") < integer(old, "retentionPolicy.retentionPeriod"):
		return denied("Cannot reduce retention duration of a locked Retention Policy for bucket '%s'.", r.id())
	}
	r.touch(o)
	return nil
}

// stampPolicy records when a policy's setting last changed.
func stampPolicy(o, old object, policy, setting string) {
	switch value := text(o, policy+"."+setting); value {
	case "", "0":
		raw.Set(o, policy+".effectiveTime", nil)
	case text(old, policy+"."+setting):
		raw.Carry(o, old, policy+".effectiveTime")
	default:
		raw.Set(o, policy+".effectiveTime", now())
	}
}

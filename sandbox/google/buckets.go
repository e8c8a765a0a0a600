package google

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindBucket = "storage/bucket"
	storageURL = "https://www.googleapis.com/storage/v1/"
)

var buckets = &kind{
	name: kindBucket, missing: missingBucket, prepare: prepareBucket,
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
		return r.checkPreconditions(o)
	},
	generic: append([]string{"Get", "Patch", "Delete"}, iamCalls...),
	calls: map[string]handler{
		"Insert": insertBucket,
		"Update": replace,
		"List": func(r *request) (object, error) {
			return r.page(slices.DeleteFunc(r.under(kindBucket, r.query.Get("prefix")),
				func(o object) bool { return o["projectNumber"] != r.projectNumber() }), 1000)
		},
		"LockRetentionPolicy": change(func(r *request, o object) error {
			if !has(o, "retentionPolicy") {
				return invalid("The bucket '%s' does not have an unlocked retention policy.", r.id())
			}
			err := r.checkPreconditions(o)
			set(o, "retentionPolicy.isLocked", true)
			r.touch(o)
			return err
		}),
	},
}

var anywhereCaches = &kind{calls: map[string]handler{"List": func(*request) (object, error) {
	return object{"kind": "storage#anywhereCaches"}, nil
}}}

var storageAgents = &kind{calls: map[string]handler{"Get": func(r *request) (object, error) {
	return object{"kind": "storage#serviceAccount", "email_address": "service-" + r.projectNumber() + "@gs-project-accounts" + accountDomain}, nil
}}}

func missingBucket(string) *failure { return notFound("The specified bucket does not exist.") }

// replace serves Storage's PUT, which clears whatever the request leaves out.
func replace(r *request) (object, error) {
	old, err := read(r)
	if err != nil {
		return nil, err
	}
	return r.write(raw.Merged(nil, r.body), old)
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

var (
	bucketNameForm = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{1,61}[a-z0-9]$`)
	regionForm     = regexp.MustCompile(`^(africa|asia|australia|europe|me|northamerica|southamerica|us)-(central|(north|south)(east|west)?|east|west)\d+$`)
	storageClasses = []string{"STANDARD", "MULTI_REGIONAL", "REGIONAL", "NEARLINE", "COLDLINE", "ARCHIVE", "DURABLE_REDUCED_AVAILABILITY"}
	locationTypes  = map[string]string{"US": "multi-region", "EU": "multi-region", "ASIA": "multi-region",
		"NAM4": "dual-region", "EUR4": "dual-region", "EUR5": "dual-region", "EUR7": "dual-region", "EUR8": "dual-region", "ASIA1": "dual-region"}
)

func insertBucket(r *request) (object, error) {
	name := r.id()
	switch {
	case !bucketNameForm.MatchString(name) || strings.HasPrefix(name, "goog"):
		return nil, invalid("Invalid bucket name: '%s'", name)
	case name == ForeignBucket:
		return nil, taken("The requested bucket name is not available. The bucket namespace is shared by all users of the system. Please select a different name and try again.")
	case r.find(kindBucket, name) != nil:
		return nil, taken("Your previous request to create the named bucket succeeded and you already own it.")
	}
	if err := r.requireBilling(); err != nil {
		return nil, err
	}
	o := raw.Merged(nil, r.body)
	fill(o, object{"location": "US"})
	location := strings.ToUpper(text(o, "location"))
	locationType := locationTypes[location]
	switch {
	case regionForm.MatchString(strings.ToLower(location)):
		locationType = "region"
	case locationType == "":
		return nil, invalid("The specified location constraint is not valid.")
	case has(o, "customPlacementConfig.dataLocations"):
		locationType = "dual-region"
		regions := strings.ToUpper(strings.Join(listOf[string](o, "customPlacementConfig.dataLocations"), " "))
		set(o, "customPlacementConfig.dataLocations", sortedSet(strings.Fields(regions)))
	}
	assign(o, object{"kind": "storage#bucket", "id": name, "selfLink": storageURL + "b/" + name, "projectNumber": r.projectNumber(),
		"location": location, "locationType": locationType, "timeCreated": now(), "generation": decimal(r.generation()),
		"metageneration": nil, "objectRetention": nil})
	if r.query.Get("enableObjectRetention") == "true" {
		set(o, "objectRetention.mode", "Enabled")
	}
	o, err := r.write(o, nil)
	if err == nil {
		r.seedPolicy(kindBucket, name,
			object{"role": "roles/storage.legacyBucketOwner", "members": []any{"projectEditor:" + r.projectID(), "projectOwner:" + r.projectID()}},
			object{"role": "roles/storage.legacyBucketReader", "members": []any{"projectViewer:" + r.projectID()}})
	}
	return o, err
}

func prepareBucket(r *request, o, old object) error {
	if old != nil {
		if err := r.checkPreconditions(old); err != nil {
			return err
		}
		carry(o, old, "kind", "id", "name", "selfLink", "projectNumber", "location", "locationType", "timeCreated",
			"generation", "metageneration", "objectRetention", "customPlacementConfig", "hierarchicalNamespace")
	}
	normaliseBucket(o, old)
	const softDelete = "softDeletePolicy.retentionDurationSeconds"
	switch kept := time.Duration(integer(o, softDelete)) * time.Second; {
	case !slices.Contains(storageClasses, text(o, "storageClass")):
		return invalid("Invalid storage class %q", text(o, "storageClass"))
	case kept != 0 && (kept < 7*day || kept > 90*day):
		return invalid("Soft delete policy must have a retention duration between 7 days and 90 days.")
	case o["locationType"] != "dual-region" && o["rpo"] == "ASYNC_TURBO":
		return invalid("ASYNC_TURBO replication is only available for dual-region buckets.")
	case flag(o, "hierarchicalNamespace.enabled") && !flag(o, "iamConfiguration.uniformBucketLevelAccess.enabled"):
		return invalid("Hierarchical namespace buckets must use uniform bucket-level access.")
	case flag(old, "retentionPolicy.isLocked") && integer(o, "retentionPolicy.retentionPeriod") < integer(old, "retentionPolicy.retentionPeriod"):
		return denied("Cannot reduce retention duration of a locked Retention Policy for bucket '%s'.", r.id())
	}
	r.touch(o)
	return checkLabels(o)
}

func normaliseBucket(o, old object) {
	const uniform, formerly = "iamConfiguration.uniformBucketLevelAccess.enabled", "iamConfiguration.bucketPolicyOnly.enabled"
	if flag(o, formerly) != flag(old, formerly) && flag(o, uniform) == flag(old, uniform) {
		set(o, uniform, flag(o, formerly))
	}
	fill(o, object{"storageClass": "STANDARD", uniform: false, "iamConfiguration.publicAccessPrevention": "inherited",
		"softDeletePolicy.retentionDurationSeconds": "604800"})
	set(o, formerly, flag(o, uniform))
	if o["locationType"] != "region" {
		fill(o, object{"rpo": "DEFAULT"})
	} else if o["rpo"] == "DEFAULT" {
		delete(o, "rpo")
	}
	if has(o, "logging.logBucket") {
		fill(o, object{"logging.logObjectPrefix": o["name"]})
	}
	if flag(o, "autoclass.enabled") {
		fill(o, object{"autoclass.terminalStorageClass": "NEARLINE", "autoclass.toggleTime": now()})
	} else {
		set(o, "autoclass.terminalStorageClass", nil)
	}
	// Only its own call locks a policy.
	carry(o, old, "retentionPolicy.isLocked")
	stampPolicy(o, old, "retentionPolicy", "retentionPeriod")
	stampPolicy(o, old, "softDeletePolicy", "retentionDurationSeconds")
	for _, keeper := range []string{"googleManaged", "customerManaged", "customerSupplied"} {
		stampPolicy(o, old, "encryption."+keeper+"EncryptionEnforcementConfig", "restrictionMode")
	}
	if integer(o, "retentionPolicy.retentionPeriod") == 0 {
		delete(o, "retentionPolicy")
	}
	o["cors"] = slices.DeleteFunc(as[[]any](o, "cors"), raw.Blank)
	raw.DropBlank(o, "cors", "lifecycle", "logging", "website", "encryption", "acl", "defaultObjectAcl")
	if len(child(o, "labels")) == 0 {
		delete(o, "labels")
	}
}

// stampPolicy records when a policy's setting last changed.
func stampPolicy(o, old object, policy, setting string) {
	switch value := text(o, policy+"."+setting); value {
	case "", "0":
		set(o, policy+".effectiveTime", nil)
	case text(old, policy+"."+setting):
		carry(o, old, policy+".effectiveTime")
	default:
		set(o, policy+".effectiveTime", now())
	}
}

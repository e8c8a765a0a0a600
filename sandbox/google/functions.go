package google

import (
	"cmp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindFunction  = "cloudfunctions/function"
	kindFunction2 = "cloudfunctions2/function"
	storageSource = "buildConfig.source.storageSource"

	// runs is where a function records the source object and the digest of the bytes that it serves.
	runs = private + ".runs"
	// copies lists the generations that the function's own copy of its source has had.
	copies      = private + ".copies"
	deployments = private + ".deployments"
)

func init() {
	behaviours["cloudfunctions/v1 Projects.Locations.Functions"] = firstGeneration
	behaviours["cloudfunctions/v2 Projects.Locations.Functions"] = secondGeneration
}

var (
	firstGeneration = behaviour{
		prepare: prepareFunction, deploy: deployFrom(fetchArchive, "sourceArchiveUrl", "sourceRepository", "sourceUploadUrl"),
		calls: map[string]handler{"Create": createFunction},
	}
	secondGeneration = behaviour{
		prepare: prepareFunction2, deploy: deployFunction2, deleting: deleteFunction2,
		calls: map[string]handler{"Create": createFunction},
	}
)

// createFunction keeps the two generations to one set of names.
func createFunction(r *request) (object, error) {
	if r.find(kindFunction, r.id()) == nil && r.find(kindFunction2, r.id()) == nil {
		return create(r)
	}
	err := taken("Function %s in region %s in project %s already exists", lastSegment(r.id()), r.location(), r.projectID())
	if r.find(r.kind.Name, r.id()) == nil {
		err.message += " under " + map[string]string{kindFunction: "Gen 2", kindFunction2: "Gen 1"}[r.kind.Name] + " environment"
	}
	if !r.duplicatesInOperation {
		return nil, err
	}
	return r.operate(r.newOperation(nil), work{takes: r.timing().Operation, finish: func() (object, error) { return nil, err }, failed: func(*failure) {}}), nil
}

// deployFrom fetches the source for a function that runs none, or when the mask touches one of the fields.
func deployFrom(fetch func(r *request, o object) error, fields ...string) func(r *request, o, old object) error {
	touchesSource := func(path string) bool {
		return slices.ContainsFunc(fields, func(field string) bool {
			return strings.HasPrefix(field+".", path+".") || strings.HasPrefix(path, field+".")
		})
	}
	return func(r *request, o, old object) error {
		if !has(old, runs) || r.mask == nil || slices.ContainsFunc(r.mask, touchesSource) {
			if err := fetch(r, o); err != nil {
				return err
			}
		}
		raw.Set(o, deployments, float64(integer(o, deployments)+1))
		return nil
	}
}

func run(function, source object) {
	raw.Set(function, runs, object{"source": "gs://" + text(source, "bucket") + "/" + text(source, "name"),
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

func prepareFunction(r *request, o, old object) error {
	if integer(o, "minInstances") > integer(o, "maxInstances") {
		return invalid("The request has errors: min_instances must not exceed max_instances")
	}
	for _, secret := range append(listOf[object](o, "secretEnvironmentVariables"), listOf[object](o, "secretVolumes")...) {
		if project := r.findProject(text(secret, "projectId")); project != nil {
			secret["projectId"] = project["projectNumber"]
		}
	}
	o["versionId"] = decimal(integer(old, "versionId") + 1)
	return r.checkAccounts(o, "serviceAccountEmail", "buildServiceAccount")
}

// fetchArchive takes a repository on trust, as the sandbox holds none.
func fetchArchive(r *request, o object) error {
	if !has(o, "sourceArchiveUrl") {
		raw.Set(o, runs, object{"source": text(o, "sourceRepository.url") + text(o, "sourceUploadUrl")})
		return nil
	}
	source := r.find(kindObject, strings.TrimPrefix(text(o, "sourceArchiveUrl"), "gs://"))
	if source == nil {
		return invalid("Failed to retrieve function source code")
	}
	run(o, source)
	return nil
}

func prepareFunction2(r *request, o, old object) error {
	_, noSource := r.findSource(o)
	err := cmp.Or(r.requireService(r.project, "run"), r.requireService(r.project, "cloudbuild"))
	if has(o, "eventTrigger") {
		err = cmp.Or(err, r.requireService(r.project, "eventarc"))
	}
	if err = cmp.Or(err, noSource); err != nil {
		return err
	}
	topic := text(o, "eventTrigger.pubsubTopic")
	if topic != "" && topic != text(old, "eventTrigger.pubsubTopic") && r.find(kindTopic, topic) == nil {
		return invalid("The request has errors: the Pub/Sub topic %s was not found", topic)
	}

	// What the function runs on is named after it, as far as Cloud Run's names allow.
	service := strings.ReplaceAll(strings.ToLower(lastSegment(r.id())), "_", "-")
	location := "projects/" + r.projectID() + "/locations/" + r.location()
	assign(o, object{"serviceConfig.service": location + "/services/" + service,
		"serviceConfig.uri":      "https://" + service + "-" + r.projectNumber() + "." + r.location() + ".run.app",
		"serviceConfig.revision": service + "-" + decimal(integer(old, deployments)+1)})
	if has(o, "eventTrigger") {
		assign(o, object{"eventTrigger.trigger": location + "/triggers/" + service + "-100001",
			"eventTrigger.pubsubTopic": cmp.Or(topic, "projects/"+r.projectID()+"/topics/eventarc-"+r.location()+"-"+service+"-100001")})
	}
	return r.checkAccounts(o, "buildConfig.serviceAccount", "serviceConfig.serviceAccountEmail", "eventTrigger.serviceAccountEmail")
}

// deployFunction2 also makes the function's Cloud Run service, whose policy says who may call it.
func deployFunction2(r *request, o, old object) error {
	err := deployFrom(copySource, "buildConfig.source")(r, o, old)
	if service := text(o, "serviceConfig.service"); err == nil && r.find(kindRunService, service) == nil {
		image := r.location() + "-docker.pkg.dev/" + r.projectID() + "/gcf-artifacts/" + lastSegment(service)
		r.seed(kindRunService, service, object{"name": service, "uri": text(o, "serviceConfig.uri"), "template": object{"containers": []any{object{"image": image}}}})
	}
	return err
}

func deleteFunction2(r *request, o object) error {
	r.forget(&kind{Name: kindRunService}, text(o, "serviceConfig.service"))
	return nil
}

func (r *request) sourcesBucket() string {
	return "gcf-v2-sources-" + r.projectNumber() + "-" + r.location()
}

// findSource returns the object to deploy, or nil when the source is a repository or the function's own copy.
func (r *request) findSource(o object) (object, error) {
	source := child(o, storageSource)
	if source == nil || source["bucket"] == r.sourcesBucket() && has(o, runs) {
		return nil, nil
	}
	id, generation := text(source, "bucket")+"/"+text(source, "object"), text(source, "generation")
	// Clients echo the generation of the copy beside their own object's name, and the API lets that pass.
	if slices.Contains(listOf[string](o, copies), generation) {
		generation = ""
	}
	if found := r.findObject(id, generation); found != nil {
		return found, nil
	}
	return nil, invalid("Could not copy the source code: No such object: %s", id)
}

// copySource points the function at the service's own copy of its source, which is all that reads show from then on.
func copySource(r *request, o object) error {
	if !has(o, storageSource) {
		raw.Set(o, runs, object{"source": raw.CloneValue(raw.Get(o, "buildConfig.source"))})
		return nil
	}
	source, err := r.findSource(o)
	if err != nil {
		return err
	}
	if source != nil {
		run(o, source)
	}
	generation := decimal(r.generation())
	copied := object{"bucket": r.sourcesBucket(), "object": lastSegment(r.id()) + "/function-source.zip", "generation": generation}
	assign(o, object{storageSource: copied, "buildConfig.sourceProvenance.resolvedStorageSource": copied,
		copies: append(as[[]any](o, copies), generation)})
	return nil
}

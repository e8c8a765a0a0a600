package google

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/raw"
)

const (
	storageSource = "buildConfig.source.storageSource"
	// copies lists the generations that the function's own copy of its source has had.
	copies = private + ".copies"
)

var secondGeneration = &functionAPI{
	kindName: kindFunction2, message: "google.cloud.functions.v2.Function",
	// Cloud Run goes on serving the last good revision after a failed update.
	stateField: "state", deploying: "DEPLOYING", deleting: "DELETING", failed: "FAILED", uncertain: "ACTIVE",
	nameForm:     regexp.MustCompile(`^[A-Za-z]([\w-]{0,61}[A-Za-z0-9])?$`),
	sourceFields: []string{"buildConfig.source"},
	locate: func(r *request) string {
		if r.method.verb == "Create" {
			return r.name + "/" + cmp.Or(r.query.Get("functionId"), lastSegment(text(r.body, "name")))
		}
		return r.name
	},
	prepare: prepareFunction2, fetch: copySource,
	leftover: func(o object) {
		messages := []any{object{"severity": "ERROR", "type": "CloudRunServiceNotFound", "message": "Cloud Run service for the function was not found."}}
		if has(o, "eventTrigger") {
			messages = append(messages, object{"severity": "ERROR", "type": "EventarcTriggerNotFound", "message": "Eventarc trigger for the function was not found."})
		}
		assign(o, object{"stateMessages": messages, "serviceConfig": nil, "eventTrigger": nil})
	},
	busy: func(string) *failure { return fail(code.Code_ABORTED, "unable to queue the operation") },
	operation: func(r *request, action string) object {
		metadata := object{"target": r.id(), "verb": strings.ToLower(action), "operationType": action + "_FUNCTION", "apiVersion": "v2", "createTime": now()}
		if action != "DELETE" {
			metadata["requestResource"] = typed("google.cloud.functions.v2.Function", r.body)
			metadata["stages"] = []any{object{"name": "BUILD", "state": "IN_PROGRESS"}, object{"name": "SERVICE", "state": "NOT_STARTED"}}
		}
		return object{"name": r.location() + "/operations/operation-" + decimal(r.next()), "done": false,
			"metadata": typed("google.cloud.functions.v2.OperationMetadata", metadata)}
	},
}

var cpuByMemory = map[string]string{"128M": "0.0833", "256M": "0.1666", "512M": "0.3333", "1024M": "0.5833", "1G": "0.5833", "8G": "2", "16G": "4"}

func (r *request) location() string { return "projects/" + r.projectID() + "/locations/" + r.region() }

func (r *request) sourcesBucket() string {
	return "gcf-v2-sources-" + r.projectNumber() + "-" + r.region()
}

func prepareFunction2(r *request, o, old object) error {
	needed := []string{"run", "cloudbuild"}
	if has(o, "eventTrigger") {
		needed = append(needed, "eventarc")
	}
	for _, service := range needed {
		if err := r.requireService(r.project, service); err != nil {
			return err
		}
	}
	switch {
	case !has(o, "buildConfig.runtime"):
		return invalid("The request has errors: build_config.runtime is required")
	case len(child(o, "buildConfig.source")) != 1:
		return invalid("The request has errors: exactly one source of code is required")
	case has(o, "eventTrigger") && !has(o, "eventTrigger.eventType"):
		return invalid("The request has errors: event_trigger.event_type is required")
	}
	if _, err := r.findSource(o); err != nil {
		return err
	}
	service := strings.ReplaceAll(strings.ToLower(lastSegment(r.id())), "_", "-")
	fill(o, object{"createTime": now(), "buildConfig.dockerRegistry": "ARTIFACT_REGISTRY",
		"buildConfig.dockerRepository":  r.location() + "/repositories/gcf-artifacts",
		"buildConfig.serviceAccount":    "projects/" + r.projectID() + "/serviceAccounts/" + r.computeAccount(),
		"serviceConfig.availableMemory": "256M", "serviceConfig.timeoutSeconds": 60.0, "serviceConfig.ingressSettings": "ALLOW_ALL",
		"serviceConfig.maxInstanceCount": 100.0, "serviceConfig.maxInstanceRequestConcurrency": 1.0,
		"serviceConfig.serviceAccountEmail": r.computeAccount(), "serviceConfig.environmentVariables.LOG_EXECUTION_ID": "true"})
	if !has(r.body, "serviceConfig") && old == nil {
		set(o, "serviceConfig.allTrafficOnLatestRevision", true)
	}
	fill(o, object{"serviceConfig.availableCpu": cmp.Or(cpuByMemory[strings.TrimSuffix(strings.Replace(text(o, "serviceConfig.availableMemory"), "i", "", 1), "B")], "1")})
	assign(o, object{"environment": "GEN_2", "url": r.functionURL(), "buildConfig.build": r.newBuild(), "buildConfig.sourceToken": nil,
		"serviceConfig.service":  r.location() + "/services/" + service,
		"serviceConfig.uri":      "https://" + service + "-" + r.projectNumber() + "." + r.region() + ".run.app",
		"serviceConfig.revision": service + "-" + decimal(integer(old, private+".deployments")+1)})
	if has(o, "eventTrigger") {
		if topic := text(o, "eventTrigger.pubsubTopic"); topic != "" && topic != text(old, "eventTrigger.pubsubTopic") && r.find(kindTopic, topic) == nil {
			return invalid("The request has errors: the Pub/Sub topic %s was not found", topic)
		}
		fill(o, object{"eventTrigger.triggerRegion": r.region(), "eventTrigger.serviceAccountEmail": r.computeAccount(),
			"eventTrigger.retryPolicy": "RETRY_POLICY_DO_NOT_RETRY", "eventTrigger.trigger": r.location() + "/triggers/" + service + "-100001",
			"eventTrigger.pubsubTopic": "projects/" + r.projectID() + "/topics/eventarc-" + r.region() + "-" + service + "-100001"})
	}
	r.settleRuntime(o, old, "serviceConfig.", "buildConfig.")
	return r.checkAccounts(o, "buildConfig.serviceAccount", "serviceConfig.serviceAccountEmail", "eventTrigger.serviceAccountEmail")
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
		set(o, runs, object{"source": raw.CloneValue(get(o, "buildConfig.source"))})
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

package google

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"time"
)

var firstGeneration = &functionAPI{
	kindName: kindFunction, message: "google.cloud.functions.v1.CloudFunction",
	stateField: "status", deploying: "DEPLOY_IN_PROGRESS", deleting: "DELETE_IN_PROGRESS", failed: "OFFLINE", uncertain: "UNKNOWN",
	nameForm:     regexp.MustCompile(`^[A-Za-z]([\w-]{0,61}[A-Za-z0-9])?$`),
	sourceFields: []string{"sourceArchiveUrl", "sourceRepository", "sourceUploadUrl"},
	locate: func(r *request) string {
		if r.method.verb == "Create" {
			return strings.Replace(text(r.body, "name"), "projects/"+r.projectNumber()+"/", "projects/"+r.projectID()+"/", 1)
		}
		return r.name
	},
	prepare: prepareFunction, fetch: fetchArchive,
	busy: func(name string) *failure {
		return unmet("An operation on function %s is already in progress. Please try again later.", name)
	},
	operation: func(r *request, action string) object {
		name := strings.Join([]string{r.projectID(), r.region(), lastSegment(r.id()), decimal(r.next())}, "/")
		metadata := object{"target": r.id(), "type": action + "_FUNCTION", "updateTime": now()}
		if action != "DELETE" {
			metadata["request"] = typed("google.cloud.functions.v1.CloudFunction", r.body)
		}
		return object{"name": "operations/" + base64.RawURLEncoding.EncodeToString([]byte(name)),
			"metadata": typed("google.cloud.functions.v1.OperationMetadataV1", metadata)}
	},
}

var (
	archiveForm   = regexp.MustCompile(`^gs://[^/]+/.+$`)
	memorySizes   = []int64{128, 256, 512, 1024, 2048, 4096, 8192}
	eventServices = []string{"pubsub", "storage", "firestore"}
)

func prepareFunction(r *request, o, old object) error {
	fill(o, object{"availableMemoryMb": 256.0, "timeout": "60s", "ingressSettings": "ALLOW_ALL", "maxInstances": 3000.0,
		"serviceAccountEmail": r.projectID() + "@appspot.gserviceaccount.com", "dockerRegistry": "ARTIFACT_REGISTRY",
		"buildServiceAccount": "projects/" + r.projectID() + "/serviceAccounts/" + r.computeAccount()})
	sources := slices.DeleteFunc([]string{"sourceArchiveUrl", "sourceRepository.url", "sourceUploadUrl"}, func(path string) bool { return !has(o, path) })
	switch {
	case !has(o, "runtime"):
		return invalid("The request has errors: runtime is required")
	case len(sources) != 1:
		return invalid("The request has errors: exactly one source of code is required")
	case has(o, "sourceArchiveUrl") && !archiveForm.MatchString(text(o, "sourceArchiveUrl")):
		return invalid("The request has errors: source_archive_url must look like gs://bucket/object")
	case has(o, "httpsTrigger") == has(o, "eventTrigger"):
		return invalid("The request has errors: exactly one trigger is required")
	case old != nil && has(o, "httpsTrigger") != has(old, "httpsTrigger"):
		return invalid("Change of function trigger type or event provider is not allowed")
	case has(o, "eventTrigger") && !strings.HasPrefix(text(o, "eventTrigger.resource"), "projects/"):
		return invalid("The request has errors: event_trigger.resource must be a full resource name")
	case !slices.Contains(memorySizes, integer(o, "availableMemoryMb")):
		return invalid("The request has errors: available_memory_mb must be one of %v", memorySizes)
	case duration(o, "timeout") > 540*time.Second:
		return invalid("The request has errors: timeout must be at most 540s")
	case integer(o, "minInstances") > integer(o, "maxInstances"):
		return invalid("The request has errors: min_instances must not exceed max_instances")
	}
	if has(o, "httpsTrigger") {
		fill(o, object{"httpsTrigger.securityLevel": "SECURE_OPTIONAL", "httpsTrigger.url": r.functionURL()})
	}
	for _, service := range eventServices {
		if strings.Contains(text(o, "eventTrigger.eventType"), service) {
			fill(o, object{"eventTrigger.service": service + domain, "eventTrigger.failurePolicy": object{}})
		}
	}
	if has(o, "vpcConnector") {
		fill(o, object{"vpcConnectorEgressSettings": "PRIVATE_RANGES_ONLY"})
	}
	if has(o, "sourceRepository.url") {
		set(o, "sourceRepository.deployedUrl", text(o, "sourceRepository.url"))
	}
	r.settleRuntime(o, old, "", "")
	for _, secret := range append(listOf[object](o, "secretEnvironmentVariables"), listOf[object](o, "secretVolumes")...) {
		if project := r.findProject(text(secret, "projectId")); project != nil {
			secret["projectId"] = project["projectNumber"]
		}
	}
	build := r.newBuild()
	assign(o, object{"versionId": decimal(integer(old, "versionId") + 1), "buildName": build, "buildId": lastSegment(build)})
	return r.checkAccounts(o, "serviceAccountEmail", "buildServiceAccount")
}

// fetchArchive takes a repository on trust, as the sandbox holds none.
func fetchArchive(r *request, o object) error {
	if !has(o, "sourceArchiveUrl") {
		set(o, runs, object{"source": text(o, "sourceRepository.url") + text(o, "sourceUploadUrl")})
		return nil
	}
	source := r.find(kindObject, strings.TrimPrefix(text(o, "sourceArchiveUrl"), "gs://"))
	if source == nil {
		return invalid("Failed to retrieve function source code")
	}
	run(o, source)
	return nil
}

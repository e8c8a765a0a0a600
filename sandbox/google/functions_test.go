package google_test

import (
	"testing"
	"time"

	v1 "google.golang.org/api/cloudfunctions/v1"
	v2 "google.golang.org/api/cloudfunctions/v2"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/google"
	"terraform.local/steady/sandbox/sim"
)

const hello = location + "/functions/hello"

type firstGeneration struct {
	*v1.ProjectsLocationsFunctionsService
	tenant     *sandbox.Tenant
	gcs        *storage.Service
	operations *v1.OperationsService
}

func newFirstGeneration(t *testing.T) firstGeneration {
	tenant := shared.NewTenant()
	gcs := withBucket(t, tenant, &storage.Bucket{Name: "code"})
	must(put(gcs, "code", "f.zip", "one"))
	service := client(t, tenant, v1.NewService, "cloudfunctions")
	return firstGeneration{service.Projects.Locations.Functions, tenant, gcs, service.Operations}
}

func (f firstGeneration) create(source string) (*v1.Operation, error) {
	return f.Create(location, &v1.CloudFunction{Name: hello, Runtime: "go122", SourceArchiveUrl: "gs://code/" + source, HttpsTrigger: &v1.HttpsTrigger{}}).Do()
}

// end returns the code and message of an operation that takes no time.
func (f firstGeneration) end(op *v1.Operation, err error) []any {
	if op = must(f.operations.Get(must(op, err).Name).Do()); op.Error != nil {
		return []any{op.Error.Code, op.Error.Message}
	}
	return []any{op.Done}
}

var succeeded = []any{true}

func TestFunctionRunsTheBytesOfItsLastDeployment(t *testing.T) {
	f := newFirstGeneration(t)
	same(t, f.end(f.create("f.zip")), succeeded)
	got := must(f.Get(hello).Do())
	same(t, []any{got.Status, got.AvailableMemoryMb, got.Timeout, got.HttpsTrigger.Url},
		[]any{"ACTIVE", int64(256), "60s", "https://us-central1-sandbox-project.cloudfunctions.net/hello"})

	must(put(f.gcs, "code", "f.zip", "two"))
	got.Description, got.Runtime = "changed", "not in the mask"
	same(t, f.end(f.Patch(hello, got).UpdateMask("description").Do()), succeeded)
	same(t, must(f.Get(hello).Do()).Runtime, "go122")
	same(t, f.tenant.GoogleFunctionCode(hello), digest("one"))

	fault := f.tenant.Inject(sim.Fault{Kind: sim.Operation, Code: "INTERNAL", Message: "no luck", Times: 1})
	same(t, f.end(f.Patch(hello, got).UpdateMask("source_archive_url").Do()), []any{int64(13), "no luck"})
	same(t, []any{fault.Fired(), f.tenant.GoogleFunctionCode(hello)}, []any{1, digest("one")})
	same(t, f.end(f.Patch(hello, got).UpdateMask("source_archive_url").Do()), succeeded)
	same(t, f.tenant.GoogleFunctionCode(hello), digest("two"))
}

func TestFailedFunctionStaysInTheWay(t *testing.T) {
	f := newFirstGeneration(t)
	same(t, f.end(f.create("absent.zip")), []any{int64(3), "Failed to retrieve function source code"})
	same(t, must(f.Get(hello).Do()).Status, "OFFLINE")

	refused(t, errorOf(f.create("f.zip")), 409, "already exists")
	f.tenant.GoogleDuplicatesInOperation(true)
	same(t, f.end(f.create("f.zip"))[0], any(int64(6)))

	same(t, f.end(f.Delete(hello).Do()), succeeded)
	refused(t, errorOf(f.Get(hello).Do()), 404)
	same(t, f.end(f.create("f.zip")), succeeded)
}

func TestFunctionIsBusyWhileItDeploys(t *testing.T) {
	f := newFirstGeneration(t)
	f.tenant.SetTiming(sim.Timing{Named: map[string]time.Duration{"hello": time.Hour}})
	f.tenant.Inject(sim.Fault{Kind: sim.State, State: "WARMING"})
	same(t, f.end(f.create("f.zip")), []any{false})
	same(t, must(f.Get(hello).Do()).Status, "WARMING")
	refused(t, errorOf(f.Delete(hello).Do()), 400, "is already in progress")
}

func TestSecondGenerationReportsItsOwnCopy(t *testing.T) {
	tenant := newFirstGeneration(t).tenant
	locations := client(t, tenant, v2.NewService, "cloudfunctions").Projects.Locations
	create := func(object string) (*v2.Operation, error) {
		source := &v2.Source{StorageSource: &v2.StorageSource{Bucket: "code", Object: object}}
		return locations.Functions.Create(location, &v2.Function{BuildConfig: &v2.BuildConfig{Runtime: "go122", Source: source}}).FunctionId("hello").Do()
	}
	refused(t, errorOf(create("absent.zip")), 400, "No such object")

	tenant.Inject(sim.Fault{Service: "cloudfunctions/v2", Call: "Projects.Locations.Functions.Create", Kind: sim.Operation, Code: "8", Times: 1})
	same(t, must(locations.Operations.Get(must(create("f.zip")).Name).Do()).Error.Code, 8)
	got := must(locations.Functions.Get(hello).Do())
	same(t, []any{got.State, got.StateMessages[0].Type, got.ServiceConfig == nil}, []any{"FAILED", "CloudRunServiceNotFound", true})

	must(locations.Functions.Delete(hello).Do())
	must(create("f.zip"))
	got = must(locations.Functions.Get(hello).Do())
	source := got.BuildConfig.Source.StorageSource
	same(t, []string{got.State, source.Bucket, source.Object, got.ServiceConfig.EnvironmentVariables["LOG_EXECUTION_ID"]},
		[]string{"ACTIVE", "gcf-v2-sources-" + google.ProjectNumber + "-us-central1", "hello/function-source.zip", "true"})

	must(locations.Functions.Patch(hello, got).UpdateMask("buildConfig").Do())
	same(t, tenant.GoogleFunctionCode(hello), digest("one"))
}

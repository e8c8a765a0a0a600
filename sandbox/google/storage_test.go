package google_test

import (
	"bytes"
	"crypto/md5"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"google.golang.org/api/googleapi"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/google"
	"terraform.local/steady/sandbox/sim"
)

func withBucket(t *testing.T, tenant *sandbox.Tenant, bucket *storage.Bucket) *storage.Service {
	gcs := client(t, tenant, storage.NewService, "storage/v1")
	must(gcs.Buckets.Insert(google.ProjectID, bucket).Do())
	return gcs
}

func put(gcs *storage.Service, bucket, name, content string) (*storage.Object, error) {
	return gcs.Objects.Insert(bucket, &storage.Object{Name: name}).Media(strings.NewReader(content)).Do()
}

func TestBucketDefaultsAndMergePatch(t *testing.T) {
	tenant := shared.NewTenant()
	gcs := withBucket(t, tenant, &storage.Bucket{Name: "code", Location: "us-east1", Labels: map[string]string{"a": "1", "b": ""},
		Cors: []*storage.BucketCors{{}}, Logging: &storage.BucketLogging{LogBucket: "logs"}})
	b := must(gcs.Buckets.Get("code").Do())
	same(t, []any{b.Location, b.StorageClass, b.Rpo, b.IamConfiguration.PublicAccessPrevention, b.SoftDeletePolicy.RetentionDurationSeconds, b.Logging.LogObjectPrefix, len(b.Cors)},
		[]any{"US-EAST1", "STANDARD", "", "inherited", int64(604800), "code", 0})

	b = must(gcs.Buckets.Patch("code", &storage.Bucket{Labels: map[string]string{"c": "3"}, NullFields: []string{"Logging", "Labels.a"}}).Do())
	same(t, b.Labels, map[string]string{"b": "", "c": "3"})
	same(t, b.Logging, nil)
	refused(t, errorOf(gcs.Buckets.Patch("code", &storage.Bucket{}).IfMetagenerationMatch(1).Do()), 412, "conditionNotMet")
	refused(t, errorOf(gcs.Buckets.Insert(google.ProjectID, &storage.Bucket{Name: "code"}).Do()), 409, "you already own it")
	refused(t, errorOf(gcs.Buckets.Insert(google.ProjectID, &storage.Bucket{Name: google.ForeignBucket}).Do()), 409, "not available")
	refused(t, errorOf(client(t, shared.NewTenant(), storage.NewService, "storage/v1").Buckets.Get("code").Do()), 404, "notFound")

	check(t, gcs.Buckets.Delete("code").Do())
	same(t, alive(t, tenant), nil)
}

func TestUploadsKeepTheirBytes(t *testing.T) {
	const chunk = googleapi.MinUploadChunkSize
	tenant := shared.NewTenant()
	gcs := withBucket(t, tenant, &storage.Bucket{Name: "code"})
	// Of the chunks, some are stored although their answer is an error, so the client sends them again.
	lost := tenant.Inject(sim.Fault{Call: "Objects.Insert", Target: "upload_id", Kind: sim.Lost, Status: 503, Skip: 1, Times: 1})
	dice := rand.NewChaCha8([32]byte{1})
	for _, size := range []int{0, 1, chunk - 1, chunk, chunk + 1, 2 * chunk, 3*chunk + rand.New(dice).IntN(chunk)} {
		content, name := must(io.ReadAll(io.LimitReader(dice, int64(size)))), fmt.Sprintf("a b/é+%%:%d", size)
		o := must(gcs.Objects.Insert("code", &storage.Object{Name: name}).Media(bytes.NewReader(content), googleapi.ChunkSize(chunk)).Do())
		sum := md5.Sum(content)
		same(t, []any{o.Name, o.Size, o.Md5Hash}, []any{name, uint64(size), base64.StdEncoding.EncodeToString(sum[:])})

		download := must(gcs.Objects.Get("code", name).Download())
		same(t, bytes.Equal(must(io.ReadAll(download.Body)), content), true)
		check(t, download.Body.Close())
	}
	same(t, lost.Fired(), 1)
	refused(t, errorOf(gcs.Objects.Insert("code", &storage.Object{Name: "bad", Md5Hash: "AAAA"}).Media(strings.NewReader("x")).Do()), 400, "doesn't match")
}

func TestUploadIsNotHeldInMemory(t *testing.T) {
	const size = 64 << 20
	gcs := withBucket(t, shared.NewTenant(), &storage.Bucket{Name: "code"})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	o := must(gcs.Objects.Insert("code", &storage.Object{Name: "big"}).Media(io.LimitReader(rand.NewChaCha8([32]byte{}), size), googleapi.ChunkSize(0)).Do())
	runtime.ReadMemStats(&after)
	same(t, o.Size, size)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size/4 {
		t.Errorf("allocated %d bytes for an upload of %d", allocated, size)
	}
}

func TestGenerationsHoldsAndRetention(t *testing.T) {
	tenant := shared.NewTenant()
	gcs := withBucket(t, tenant, &storage.Bucket{Name: "code", Versioning: &storage.BucketVersioning{Enabled: true}})
	first, second := must(put(gcs, "code", "a", "one")), must(put(gcs, "code", "a", "two"))
	same(t, must(gcs.Objects.Get("code", "a").Generation(first.Generation).Do()).Md5Hash, first.Md5Hash)
	same(t, must(gcs.Objects.Get("code", "a").Do()).Generation, second.Generation)
	refused(t, errorOf(gcs.Objects.Insert("code", &storage.Object{Name: "a"}).Media(strings.NewReader("x")).IfGenerationMatch(0).Do()), 412)
	refused(t, gcs.Buckets.Delete("code").Do(), 409, "not empty")

	must(gcs.Objects.Patch("code", "a", &storage.Object{TemporaryHold: true}).Do())
	refused(t, gcs.Objects.Delete("code", "a").Do(), 403, "Temporary hold")
	refused(t, errorOf(put(gcs, "code", "a", "three")), 403, "Temporary hold")
	must(gcs.Objects.Update("code", "a", &storage.Object{}).Do())
	must(gcs.Buckets.Patch("code", &storage.Bucket{RetentionPolicy: &storage.BucketRetentionPolicy{RetentionPeriod: 3600}}).Do())
	refused(t, gcs.Objects.Delete("code", "a").Do(), 403, "retentionPolicyNotMet")
	must(gcs.Buckets.Patch("code", &storage.Bucket{NullFields: []string{"RetentionPolicy"}}).Do())

	must(put(gcs, "code", "b", "one"))
	check(t, gcs.Objects.List("code").Versions(true).MaxResults(1).Pages(t.Context(), func(page *storage.Objects) error {
		return gcs.Objects.Delete("code", page.Items[0].Name).Generation(page.Items[0].Generation).Do()
	}))
	same(t, alive(t, tenant), []string{"code"})

	b := must(gcs.Buckets.Patch("code", &storage.Bucket{RetentionPolicy: &storage.BucketRetentionPolicy{RetentionPeriod: 60}}).Do())
	must(gcs.Buckets.LockRetentionPolicy("code", b.Metageneration).Do())
	refused(t, errorOf(gcs.Buckets.Patch("code", &storage.Bucket{NullFields: []string{"RetentionPolicy"}}).Do()), 403, "locked")
}

package acceptance

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/shirou/gopsutil/v4/process"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	gcsAPI    = "storage/v1"
	gcsBucket = "google_storage_bucket.this"
	gcsObject = "google_storage_bucket_object.this"
)

func gcsUpload(t *testing.T, c *acctest.Case, name, content string) {
	t.Helper()
	_, err := gcsOutsider(t, c).Objects.Insert(c.Name, &storage.Object{Name: name}).Media(strings.NewReader(content)).Do()
	c.Must(err)
}

func gcsBucketConfig(more string) string {
	return fmt.Sprintf(`
resource "google_storage_bucket" "this" {
  name     = var.name
  location = "us-central1"
  %s
}
`, more)
}

func gcsObjectConfig(bucket, object string) string {
	return gcsBucketConfig(bucket) + fmt.Sprintf(`
resource "google_storage_bucket_object" "this" {
  bucket = google_storage_bucket.this.name
  name   = "résumé/a b+c?.txt"
  %s
}
`, object)
}

func TestGoogleObjectIsRestoredUnlessItsHashDecides(t *testing.T) {
	t.Parallel()
	for hash, uploads := range map[string]int{"null": 3, `"constant"`: 2} {
		t.Run(hash, func(t *testing.T) {
			c := acctest.New(t)
			config := gcsObjectConfig("", "content = \"ours\"\nsource_md5hash = "+hash)
			c.Run(resource.TestStep{Config: config}, resource.TestStep{
				PreConfig: func() { gcsUpload(t, c, "résumé/a b+c?.txt", "theirs") },
				Config:    config, Check: c.CheckCalls(gcsAPI, "Objects.Insert", uploads),
			})
		})
	}
}

func TestGoogleObjectIsUploadedOnceDespiteLostReplies(t *testing.T) {
	c := acctest.New(t)
	step := func(kind sim.Kind, content string, older int) resource.TestStep {
		return resource.TestStep{
			PreConfig: func() { c.Inject(sim.Fault{Service: gcsAPI, Call: "Objects.Insert", Kind: kind, Times: 1}) },
			Config:    gcsObjectConfig("force_destroy = true\nversioning { enabled = true }", fmt.Sprintf("content = %q", content)),
			Check:     c.CheckObjects("storage/noncurrent-object", older),
		}
	}
	c.Run(step(sim.Lost, "one", 0), step(sim.Lost, "two", 1), step(sim.Drop, "three", 2))
}

func TestGoogleObjectIsNotMistakenForAnOlderOneWithItsBytes(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: gcsBucketConfig("")}, resource.TestStep{
		PreConfig: func() {
			gcsUpload(t, c, "résumé/a b+c?.txt", "same")
			c.Inject(sim.Fault{Service: gcsAPI, Call: "Objects.Insert", Kind: sim.Refuse, Status: 503, Times: 1})
		},
		Config: gcsObjectConfig("", `content = "same"`),
		Check:  c.CheckCalls(gcsAPI, "Objects.Insert", 3),
	})
}

func TestGoogleObjectResumesALargeUpload(t *testing.T) {
	const size, chunks = 20 << 20, 3
	c := acctest.New(t)
	path := c.File("large.bin", "")
	c.Must(os.Truncate(path, size))
	c.Inject(sim.Fault{Service: gcsAPI, Target: "upload_id", Kind: sim.Refuse, Status: 503, Skip: 1, Times: 1})
	c.Inject(sim.Fault{Service: gcsAPI, Target: "upload_id", Kind: sim.Lost, Skip: 1, Times: 2})
	c.Run(resource.TestStep{
		Config: gcsObjectConfig("", fmt.Sprintf("source = %q", path)),
		Check:  resource.ComposeTestCheckFunc(c.CheckStored("storage/object", "size", fmt.Sprint(size)), c.CheckCalls(gcsAPI, "Objects.Insert", 1+chunks+3)),
	})
}

func TestGoogleObjectKeepsItsKeyAcrossUploads(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ argument, reported string }{
		"kms":      {`kms_key_name = "projects/p/locations/us/keyRings/r/cryptoKeys/k"`, "kmsKeyName"},
		"customer": {`customer_encryption { encryption_key = base64encode("0123456789abcdef0123456789abcdef") }`, "customerEncryption"},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			encrypted := func(*terraform.State) error {
				if object := c.Objects("storage/object")[0]; object.Data[test.reported] == nil {
					return fmt.Errorf("the object has no %s: %v", test.reported, object.Data)
				}
				return nil
			}
			c.Run(
				resource.TestStep{Config: gcsObjectConfig("", "content = \"one\"\n"+test.argument), Check: encrypted},
				resource.TestStep{Config: gcsObjectConfig("", "content = \"two\"\n"+test.argument), Check: encrypted},
			)
		})
	}
}

func TestGoogleObjectChangesHoldsAndContextsWithoutUploading(t *testing.T) {
	c := acctest.New(t)
	entry := func(key string) string { return fmt.Sprintf("custom {\nkey = %q\nvalue = \"yes\"\n}\n", key) }
	step := func(more string) resource.TestStep {
		return resource.TestStep{Config: gcsObjectConfig("", "content = \"\"\n"+more), Check: c.CheckCalls(gcsAPI, "Objects.Insert", 1)}
	}
	c.Run(
		step("temporary_hold = true\ncontexts {\n"+entry("z")+entry("a")+"}"),
		step("event_based_hold = true\ncontexts {\n"+entry("a")+"}"),
		step(""),
		resource.TestStep{
			Config: gcsObjectConfig("", "content = \"new\"\ncontexts {\n"+entry("b")+"}"),
			Check:  resource.ComposeTestCheckFunc(c.CheckCalls(gcsAPI, "Objects.Insert", 2), c.CheckCalls(gcsAPI, "Objects.Update", 2)),
		},
	)
}

func TestGoogleObjectNeedsContent(t *testing.T) {
	c := acctest.New(t)
	c.Run(resource.TestStep{Config: gcsObjectConfig("", ""), ExpectError: says("set source or content")})
}

func TestGoogleBucketDeletesObjectsOnlyWhenForced(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: gcsBucketConfig("versioning { enabled = true }")},
		resource.TestStep{
			PreConfig: func() {
				for i := range 1100 { // more than a page
					gcsUpload(t, c, fmt.Sprint(i%600), "data")
				}
			},
			Config: gcsBucketConfig("versioning { enabled = true }"), Destroy: true, ExpectError: says("not empty.*force_destroy"),
		},
		resource.TestStep{
			PreConfig: func() {
				c.Inject(sim.Fault{Service: gcsAPI, Call: "Objects.Delete", Kind: sim.Refuse, Status: 503, Skip: 50, Times: 2})
			},
			Config: gcsBucketConfig("force_destroy = true"), Check: c.CheckObjects("storage/object", 600),
		},
	)
}

func TestGoogleBucketIsImportedFromItsOwnProject(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{Config: gcsBucketConfig(fmt.Sprintf("project = %q", c.Tenant().Google().OtherProject))},
		resource.TestStep{ResourceName: gcsBucket, ImportState: true, ImportStateId: c.Name, ImportStateVerify: true, ImportStateVerifyIgnore: []string{"location"}},
	)
}

func TestGoogleObjectIsStreamed(t *testing.T) {
	const size, allowed = 256 << 20, 150 << 20
	c := acctest.New(t)
	path := c.File("large.bin", "")
	c.Must(os.Truncate(path, size))
	dir := c.Dir(gcsObjectConfig("", fmt.Sprintf("source = %q", path)))
	var (
		watching sync.WaitGroup
		peak     uint64
	)
	dir.Setenv("GOGC", "100") // as for users
	dir.OnStart = func(pid int) { watching.Go(func() { peak = gcsPeakOfChildren(int32(pid)) }) }
	c.Apply(dir)
	watching.Wait()
	if dir.OnStart = nil; peak == 0 || peak > allowed {
		t.Errorf("the provider held %d MiB", peak>>20)
	}
	if stored := c.Objects("storage/object")[0].Data["size"]; stored != fmt.Sprint(size) {
		t.Errorf("%v bytes were stored", stored)
	}
	c.Destroy(dir)
}

// gcsPeakOfChildren samples the memory of a process's children until it ends.
func gcsPeakOfChildren(pid int32) (peak uint64) {
	for range time.Tick(50 * time.Millisecond) {
		parent, err := process.NewProcess(pid)
		if err != nil {
			break
		}
		children, _ := parent.Children() // none, between the CLI's phases
		for _, child := range children {
			if memory, err := child.MemoryInfo(); err == nil {
				peak = max(peak, memory.RSS)
			}
		}
	}
	return peak
}

func TestGoogleObjectRetentionChangesInPlace(t *testing.T) {
	c := acctest.New(t)
	step := func(until string) resource.TestStep {
		retention := fmt.Sprintf("retention {\nmode = \"Unlocked\"\nretain_until_time = %q\n}", until)
		if until == "" {
			retention = ""
		}
		return resource.TestStep{
			Config: gcsObjectConfig("enable_object_retention = true", "content = \"kept\"\nforce_empty_content_type = true\n"+retention),
			Check: resource.ComposeTestCheckFunc(c.CheckCalls(gcsAPI, "Objects.Insert", 1),
				resource.TestCheckResourceAttr(gcsObject, "content_type", "application/octet-stream")),
		}
	}
	c.Run(step("2100-01-01T00:00:00Z"), step("2090-01-01T01:00:00+01:00"), step(""))
}

// Each chunk takes a small part of the timeout, and all of them take longer than it and the grace of a write.
func TestGoogleObjectOutlastsItsTimeoutWhileItProgresses(t *testing.T) {
	c := acctest.New(t)
	path := c.File("large.bin", "")
	c.Must(os.Truncate(path, 60<<20))
	c.Inject(sim.Fault{Service: gcsAPI, Target: "upload_id", Kind: sim.Delay, Delay: 2500 * time.Millisecond})
	c.Run(resource.TestStep{Config: gcsObjectConfig("", fmt.Sprintf("source = %q\ntimeouts { create = \"12s\" }", path))})
}

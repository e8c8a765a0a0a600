package acceptance

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/sandbox/sim"
)

func TestAZeroIsSentByAStepAfterTheCreate(t *testing.T) {
	c := newLambdaCase(t)
	c.Run(resource.TestStep{Config: c.config("reserved_concurrent_executions = 0"), Check: func(*terraform.State) error {
		held, err := lambdaOutsider(c.Case).GetFunctionConcurrency(t.Context(), &lambda.GetFunctionConcurrencyInput{FunctionName: &c.Name})
		if err == nil && (held.ReservedConcurrentExecutions == nil || *held.ReservedConcurrentExecutions != 0) {
			err = fmt.Errorf("the function reserves %v, want 0", held.ReservedConcurrentExecutions)
		}
		return err
	}})
}

func TestAnEmptyPolicyClearsAndARemovedOneStays(t *testing.T) {
	c := acctest.New(t)
	const policy = `policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Deny", Principal = "*", Action = "sqs:PurgeQueue", Resource = "*" }] })`
	c.Run(
		resource.TestStep{Config: sqsQueue("this", policy)},
		resource.TestStep{Config: sqsQueue("this", ""), PlanOnly: true},
		resource.TestStep{Config: sqsQueue("this", `policy = ""`), Check: c.CheckCalls("sqs", "SetQueueAttributes", 1)},
	)
}

// site is a bucket whose website is the computed block under test.
type site struct {
	*acctest.Case
	t   *testing.T
	dir *tfcli.Dir
}

const (
	bothPages = "website {\nmain_page_suffix = \"index.html\"\nnot_found_page = \"404.html\"\n}\n"
	mainPage  = "website {\nmain_page_suffix = \"index.html\"\n}\n"
	newLabel  = "labels = { a = \"b\" }\n"
)

func newSite(t *testing.T, settings string) *site {
	s := &site{Case: acctest.New(t), t: t}
	s.dir = s.Dir(bucketWith(settings))
	s.Apply(s.dir)
	return s
}

func (s *site) setFromOutside(pages storage.BucketWebsite) {
	_, err := gcsOutsider(s.t, s.Case).Buckets.Patch(s.Name, &storage.Bucket{Website: &pages}).Do()
	s.Must(err)
}

// applyAndExpect compares the pages with those that the cloud holds afterwards.
func (s *site) applyAndExpect(settings, main, notFound string) {
	s.t.Helper()
	s.Rewrite(s.dir, bucketWith(settings))
	s.Apply(s.dir)
	bucket, err := gcsOutsider(s.t, s.Case).Buckets.Get(s.Name).Do()
	s.Must(err)
	if held := value.Val(bucket.Website); held.MainPageSuffix != main || held.NotFoundPage != notFound {
		s.t.Fatalf("the cloud holds the pages %q and %q, want %q and %q", held.MainPageSuffix, held.NotFoundPage, main, notFound)
	}
}

func TestRemovalClearsWhatTheConfigurationSet(t *testing.T) {
	s := newSite(t, bothPages)
	s.applyAndExpect(mainPage, "index.html", "")
	s.applyAndExpect("", "", "")
	s.setFromOutside(storage.BucketWebsite{MainPageSuffix: "index.html"})
	s.Must(s.dir.CheckEmptyPlan(t.Context()))
}

func TestRemovalLeavesWhatCameFromOutside(t *testing.T) {
	s := newSite(t, mainPage)
	s.setFromOutside(storage.BucketWebsite{NotFoundPage: "theirs.html"})
	s.applyAndExpect(mainPage+newLabel, "index.html", "theirs.html")
	s.applyAndExpect("", "", "theirs.html")
	s.Must(s.dir.CheckEmptyPlan(t.Context()))
}

func TestRemovalLeavesWhatIsIgnored(t *testing.T) {
	s := newSite(t, mainPage)
	s.applyAndExpect("lifecycle {\nignore_changes = all\n}", "index.html", "")
	s.setFromOutside(storage.BucketWebsite{NotFoundPage: "theirs.html"})
	s.applyAndExpect(newLabel+"lifecycle {\nignore_changes = [website]\n}", "index.html", "theirs.html")
	s.Rewrite(s.dir, bucketWith(newLabel))
	s.Must(s.dir.CheckEmptyPlan(t.Context()))
}

func TestRemovalLeavesWhatWasImported(t *testing.T) {
	s := newSite(t, bothPages)
	s.dir = s.Dir(bucketWith(""))
	_, err := s.dir.Import(t.Context(), gcsBucket, s.Name)
	s.Must(err)
	s.applyAndExpect(newLabel, "index.html", "404.html")
	s.Must(s.dir.CheckEmptyPlan(t.Context()))
}

func TestAFailedRemovalStaysInThePlan(t *testing.T) {
	s := newSite(t, bothPages)
	s.Inject(sim.Fault{Service: gcsAPI, Call: "Buckets.Patch", Kind: sim.Refuse, Status: 400, Message: "Not now.", Times: 1})
	s.Rewrite(s.dir, bucketWith(""))
	_, err := s.dir.Apply(t.Context())
	expectFailure(t, err, "Not now.")
	s.applyAndExpect("", "", "")
}

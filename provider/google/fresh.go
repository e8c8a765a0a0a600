package google

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/api/cloudbilling/v1"
	"google.golang.org/api/serviceusage/v1"

	"terraform.local/steady/provider/lifecycle"
)

// Google words many errors alike whether a change is still spreading or was never made. The conditions in this file
// tell the two apart, so that a rule waits its full bound only when waiting can help.

const (
	serviceUsageAPI = "serviceusage/v1"
	billingAPI      = "cloudbilling/v1"

	// askAgainAfter keeps the questions of many retrying resources inside the quotas. It outlasts any pause between polls.
	askAgainAfter = 4 * time.Second
)

// news is what this run has changed that takes time to spread.
type news struct {
	access   atomic.Bool  // a project, an API, an account or a grant
	billing  atomic.Bool  // a billing link
	enabling atomic.Int64 // when an API was last seen being switched, in Unix nanoseconds
	answers  lifecycle.Cache[bool]
}

var accessAPIs = []string{billingAPI, "cloudresourcemanager/v1", "iam/v1", serviceUsageAPI}

func (n *news) note(api string, request *http.Request) {
	path := request.URL.Path
	writes := request.Method != http.MethodGet && !strings.HasSuffix(path, ":getIamPolicy") && !strings.HasSuffix(path, ":testIamPermissions")
	if writes && (slices.Contains(accessAPIs, api) || strings.HasSuffix(path, ":setIamPolicy") || strings.HasSuffix(path, "/iam")) {
		n.access.Store(true)
	}
	if writes && api == billingAPI {
		n.billing.Store(true)
	}
	if api == serviceUsageAPI && (writes || strings.Contains(path, "/operations/")) {
		n.enabling.Store(time.Now().UnixNano())
	}
}

func (n *news) ask(question string, find func() bool) bool {
	key := fmt.Sprint(question, " ", n.enabling.Load(), time.Now().Truncate(askAgainAfter).Unix())
	answer, _ := n.answers.Get(key, func() (bool, error) { return find(), nil })
	return answer
}

// Fresh holds once this run has written a project, an enabled API, a service account or a grant.
func Fresh(_ context.Context, d *lifecycle.Data, _ *lifecycle.Fault) bool {
	return cloudOf(d).news.access.Load()
}

// APIMayBeSpreading holds unless Service Usage says that the API is off and this run is enabling none.
func APIMayBeSpreading(ctx context.Context, d *lifecycle.Data, f *lifecycle.Fault) bool {
	news := &cloudOf(d).news
	service, consumer := f.Details["service"], f.Details["consumer"]
	switch {
	case service == "" || consumer == "":
		return true
	case service == "serviceusage.googleapis.com": // nothing can ask it, or enable it
		return news.access.Load()
	case time.Since(time.Unix(0, news.enabling.Load())) < askAgainAfter:
		return true
	}
	name := consumer + "/services/" + service
	return news.ask(name, func() bool {
		client, err := Client(ctx, d, serviceUsageAPI, serviceusage.NewService)
		if err != nil {
			return false
		}
		found, err := client.Services.Get(name).Fields("state").Context(ctx).Do()
		if refusal := d.Fault(err); refusal != nil && slices.Contains(refusal.Aliases, "SERVICE_DISABLED") {
			return news.access.Load()
		}
		return err != nil || found.State == "ENABLED"
	})
}

// BillingMayBeSpreading holds unless Cloud Billing says that the resource's project has no account.
func BillingMayBeSpreading(ctx context.Context, d *lifecycle.Data, _ *lifecycle.Fault) bool {
	c := cloudOf(d)
	own := lastSegment(cmp.Or(d.String("project"), d.String("project_id")))
	if own == "" && c.news.billing.Load() { // an object does not say whose its bucket is
		return true
	}
	name := "projects/" + cmp.Or(own, c.variable("project"))
	return c.news.ask(name, func() bool {
		client, err := Client(ctx, d, billingAPI, cloudbilling.NewService)
		if err != nil {
			return false
		}
		info, err := client.Projects.GetBillingInfo(name).Context(ctx).Do()
		return err != nil || info.BillingEnabled
	})
}

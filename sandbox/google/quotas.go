package google

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"terraform.local/steady/sandbox/sim"
)

// rates is an API's documented limits for reads and for writes.
type rates struct {
	reads, writes int
	per           time.Duration
	// scope is how many leading segments of the resource name share a limit; 0 stands for the caller's quota project.
	scope int
}

var apiRates = map[string]rates{
	"cloudfunctions/v1":       {5000, 80, 100 * time.Second, 2},
	"cloudfunctions/v2":       {1200, 60, time.Minute, 4},
	"cloudresourcemanager/v1": {600, 600, time.Minute, 0},
	"iam/v1":                  {6000, 600, time.Minute, 2},
	"pubsub/v1":               {6000, 6000, time.Minute, 0},
	"secretmanager/v1":        {600, 600, time.Minute, 2},
	"serviceusage/v1":         {240, 60, time.Minute, 0},
}

var callCosts = map[string]int{"serviceusage/v1 Services.BatchEnable": 5, "cloudresourcemanager/v1 Projects.Create": 10}

// quota is the rate limit that the call draws on, or nil.
func (r *request) quota() *sim.Quota {
	if r.api.Name == "storage" {
		return r.storageQuota()
	}
	limits, ok := apiRates[r.api.id()]
	if !ok {
		return nil
	}
	call := r.api.id() + " " + r.call.Call
	consumer := "projects/" + cmp.Or(r.header.Get("X-Goog-User-Project"), ProjectID)
	if segments := strings.Split(r.name, "/"); limits.scope > 0 && len(segments) >= limits.scope && segments[0] == "projects" {
		consumer = strings.Join(segments[:limits.scope], "/")
	}
	metric, limit := "Read requests", limits.reads
	var hint time.Duration
	switch {
	case call == "iam/v1 Projects.ServiceAccounts.Create":
		metric, limit, hint = "Service accounts created", 5, time.Minute
	case call == "cloudresourcemanager/v1 Projects.List":
		metric, limit = "List requests", 240
	case call == "secretmanager/v1 Projects.Secrets.Versions.Access":
		metric, limit = "Access requests", 90000
	case r.api.Name == "pubsub":
		metric = "Administrator operations"
	case r.call.Access == sim.Write:
		metric, limit = "Write requests", limits.writes
	}
	return &sim.Quota{
		Key: r.api.id() + " " + metric + " " + consumer, Limit: limit, Per: limits.per, Cost: callCosts[call],
		Refusal: sim.Error{Status: http.StatusTooManyRequests, Code: "RATE_LIMIT_EXCEEDED", RetryAfter: hint,
			Message: fmt.Sprintf("Quota exceeded for quota metric '%s' and limit '%s per minute per project' of service '%s' for consumer '%s'.",
				metric, metric, r.api.host(), consumer)},
	}
}

// storageQuota allows a short burst, since Storage states its limits as approximate rates.
func (r *request) storageQuota() *sim.Quota {
	const burst = 5
	paced := func(key string, every time.Duration, message string) *sim.Quota {
		return &sim.Quota{Key: "storage " + key, Limit: burst, Per: burst * every,
			Refusal: sim.Error{Status: http.StatusTooManyRequests, Code: "rateLimitExceeded", Message: message}}
	}
	switch call := r.call.Call; {
	case r.call.Access != sim.Write || r.query.Has("upload_id") || r.call.Target == r.name && call == "Objects.Insert":
		return nil
	case call == "Buckets.Insert" || call == "Buckets.Delete":
		return paced("buckets", 2*time.Second, "The project exceeded the rate limit for creating and deleting buckets.")
	case r.method.collection == "Buckets":
		return paced(r.vars[0], time.Second, "The bucket "+r.vars[0]+" exceeded the rate limit for changes to its metadata.")
	}
	return paced(r.call.Target, time.Second, "The object "+r.call.Target+" exceeded the rate limit for object mutation operations.")
}

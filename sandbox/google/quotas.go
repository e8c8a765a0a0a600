package google

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"terraform.local/steady/sandbox/sim"
)

// rates is an API's documented limits.
type rates struct {
	Reads, Writes, Seconds int
	// Scope is how many leading segments of the resource name share a limit; 0 stands for the caller's quota project.
	Scope int
	// Metric, if set, is one limit for reads and writes together.
	Metric string
	Calls  map[string]struct {
		Metric      string
		Limit, Cost int
		RetryAfter  int `json:"retry_after_seconds"`
	}
}

// quota is the rate limit that the call draws on, or nil.
func (r *request) quota() *sim.Quota {
	if r.api.Name == "storage" {
		return r.storageQuota()
	}
	limits := r.api.settings.Quota
	if limits == nil {
		return nil
	}
	consumer := "projects/" + cmp.Or(r.header.Get("X-Goog-User-Project"), ProjectID)
	if segments := strings.Split(r.name, "/"); limits.Scope > 0 && len(segments) >= limits.Scope && segments[0] == "projects" {
		consumer = strings.Join(segments[:limits.Scope], "/")
	}
	metric, limit, own := "Read requests", limits.Reads, limits.Calls[r.call.Call]
	if r.call.Access == sim.Write {
		metric, limit = "Write requests", limits.Writes
	}
	metric = cmp.Or(own.Metric, limits.Metric, metric)
	return &sim.Quota{
		Key: r.api.id() + " " + metric + " " + consumer, Limit: cmp.Or(own.Limit, limit), Per: time.Duration(limits.Seconds) * time.Second, Cost: own.Cost,
		Refusal: sim.Error{Status: http.StatusTooManyRequests, Code: "RATE_LIMIT_EXCEEDED", RetryAfter: time.Duration(own.RetryAfter) * time.Second,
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

// Package retry runs a function until it succeeds or the rules give up, polls, and paces requests to their quotas.
package retry

import "time"

// Quota is a documented request rate of an API, or of some of its calls. The first that fits applies.
type Quota struct {
	API      string
	Calls    []string
	Requests int
	Per      time.Duration
}

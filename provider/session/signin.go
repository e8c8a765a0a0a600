package session

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
)

// SignIn is what a run knows of its access to one cloud.
type SignIn struct {
	// Reached is set once a call has succeeded.
	Reached atomic.Bool

	trying  *semaphore.Weighted // guards tried and refusal
	tried   bool
	refusal error

	reporting sync.Mutex
	reported  map[string]bool // the reasons that an error has given in full; true once one has failed the run too
}

// SignIn returns that of a cloud.
func (s *Session) SignIn(cloud string) *SignIn {
	return s.clouds.Get(cloud, func() *SignIn { return &SignIn{trying: semaphore.NewWeighted(1), reported: map[string]bool{}} })
}

// SignInError is a failure that every resource of the cloud would meet.
type SignInError struct{ error }

func (e SignInError) Unwrap() error { return e.error }

// Once tries the credentials once for all resources.
func (s *SignIn) Once(ctx context.Context, try func() error) error {
	if s.trying.Acquire(ctx, 1) != nil {
		return &fault.Fault{Message: "Still waiting to sign in."}
	}
	defer s.trying.Release(1)
	if !s.tried {
		err := try()
		if ctx.Err() != nil { // the next resource may have more time
			return err
		}
		if s.tried = true; err != nil {
			s.refusal = SignInError{err}
		}
	}
	return s.refusal
}

// Report records a failure of the credentials, and whether its error fails the run. It returns whether the same reason
// was reported before, and whether the run has failed for it already.
func (s *SignIn) Report(reason string, failsRun bool) (repeated, runFailed bool) {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	runFailed, repeated = s.reported[reason]
	s.reported[reason] = runFailed || failsRun
	return repeated, runFailed
}

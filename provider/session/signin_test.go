package session

import (
	"sync"
	"sync/atomic"
	"testing"
)

// The others' errors are dropped, so the run would otherwise fail with no reason given.
func TestTheResourceThatFailsTheRunGivesTheReason(t *testing.T) {
	for range 20000 {
		var (
			s     Session
			group sync.WaitGroup
			first atomic.Int32
		)
		for range 4 {
			group.Go(func() {
				repeated, runFailed := s.SignIn("cloud").Report("the key is wrong", true)
				if repeated != runFailed {
					t.Errorf("another fails the run: %v; another gave the reason: %v", runFailed, repeated)
				}
				if !repeated {
					first.Add(1)
				}
			})
		}
		if group.Wait(); first.Load() != 1 {
			t.Fatalf("%d resources gave the reason", first.Load())
		}
	}
}

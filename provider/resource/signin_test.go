package resource

import (
	"errors"
	"sync"
	"testing"
)

// The others' errors are dropped, so the run would otherwise fail with no reason given.
func TestTheResourceThatFailsTheRunGivesTheReason(t *testing.T) {
	refusal := signInError{errors.New("the key is wrong")}
	for range 20000 {
		c := newFakeCloud()
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				d := &Data{task: &task{session: c.session, resource: c.resource}}
				if failsAnyway, err := d.tellOnce(refusal); failsAnyway == errors.Is(err, refusal) {
					t.Errorf("another fails the run: %v; this one says: %v", failsAnyway, err)
				}
			})
		}
		group.Wait()
	}
}

package session

import (
	"context"
	"crypto/sha256"
	"fmt"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
)

// Key names an object within a session, by its type, id and region.
type Key string

// NewKey returns a digest of the parts, since they may hold secrets and a key goes into private state.
func NewKey(parts []string) Key {
	return Key(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", parts))))
}

// Registry is what a run has done to the objects that its resources hold.
type Registry struct {
	Deleted, Refreshed Table[Key, bool]

	locks   Table[Key, *semaphore.Weighted]
	created Table[Key, *Member]
}

// Lock keeps apart the resources that make or delete the same object. Without it, one could find what another has
// just made, and take that for its own.
func (r *Registry) Lock(ctx context.Context, key Key) (unlock func(), _ error) {
	lock := r.locks.Get(key, func() *semaphore.Weighted { return semaphore.NewWeighted(1) })
	if lock.Acquire(ctx, 1) != nil {
		return nil, &fault.Fault{Message: "Still waiting for another resource that writes the same object."}
	}
	return func() { lock.Release(1) }, nil
}

// Claim records who created an object.
func (r *Registry) Claim(key Key, creator *Member) { r.created.Put(key, creator) }

// Release undoes the creator's own claim.
func (r *Registry) Release(key Key, creator *Member) { r.created.values.CompareAndDelete(key, creator) }

// ClaimedByAnother reports whether someone other than the asker created the object.
func (r *Registry) ClaimedByAnother(key Key, asker *Member) bool {
	creator := r.created.Find(key)
	return key != "" && creator != nil && creator != asker
}

package resource

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// registry is what one run knows of the objects that its resources hold. A session has one account in each cloud.
type registry struct {
	locks     table[objectKey, *semaphore.Weighted]
	created   table[objectKey, *task]
	deleted   table[objectKey, bool]
	refreshed table[objectKey, bool]
	inState   table[objectKey, *priorObject]
}

// objectKey names an object within a session. It is a digest, since it may stand for secrets and go into private state.
type objectKey string

func (d *Data) digestOf(kind string, names []string) objectKey {
	parts := []string{d.resource.Type, kind}
	for _, name := range names {
		parts = append(parts, d.String(name))
	}
	return objectKey(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", parts))))
}

// idKey names the object by its id and by what an id may leave out, such as its region. It is empty until the id is known.
func (d *Data) idKey() objectKey {
	names := slices.Concat(d.resource.ID.Names(), value.First(d.resource.ImportIDs).Names())
	for _, argument := range d.resource.Inherited {
		if d.schema[argument.Name].ForceNew {
			names = append(names, argument.Name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return d.schema[value.RootName(name)] == nil })
	id := cmp.Or(d.Format(d.resource.ID).String(), d.ID())
	return value.If(id != "", d.digestOf(id, names))
}

// argumentsKey names the object by its required and replacing arguments, for when the cloud chooses the id.
func (d *Data) argumentsKey() objectKey {
	return d.digestOf("", slices.DeleteFunc(slices.Sorted(maps.Keys(d.schema)), func(name string) bool {
		return !d.schema[name].ForceNew && !d.schema[name].Required
	}))
}

func (d *Data) keys() []objectKey {
	return slices.DeleteFunc([]objectKey{d.idKey(), d.argumentsKey()}, func(key objectKey) bool { return key == "" })
}

// lockObject keeps apart the resources of this run that make or delete the same object. Without it, one could find
// what another has just made, and take that for its own.
func (d *Data) lockObject(ctx context.Context, key objectKey) (unlock func(), _ error) {
	lock := d.session.registry.locks.get(key, func() *semaphore.Weighted { return semaphore.NewWeighted(1) })
	if lock.Acquire(ctx, 1) != nil {
		return nil, &fault.Fault{Message: "Still waiting for another resource that writes the same object."}
	}
	return func() { lock.Release(1) }, nil
}

// lockName holds the lock from the look until an attempt is known to have made its object.
func (w *writer) lockName(ctx context.Context) (err error) {
	if w.step.makesObject() && w.unlock == nil && w.sends < accepted {
		w.unlock, err = w.lockObject(ctx, cmp.Or(value.If(w.step.Creates, w.idKey()), w.argumentsKey()))
	}
	return err
}

func (w *writer) unlockName() {
	if w.unlock != nil {
		w.unlock()
		w.unlock = nil
	}
}

func (d *Data) claim() { d.session.registry.created.put(d.idKey(), d.task) }

func (d *Data) release() { d.session.registry.created.values.CompareAndDelete(d.idKey(), d.task) }

// HeldByAnother reports whether another resource has created the object of this id in this run.
func (d *Data) HeldByAnother() bool {
	holder, held := d.session.registry.created.find(d.idKey())
	return held && holder != d.task && d.idKey() != ""
}

// replacesOwn reports whether this run has deleted an object of the name that this one will have.
func (d *Data) replacesOwn() bool {
	return slices.ContainsFunc(d.keys(), func(key objectKey) bool {
		deleted, _ := d.session.registry.deleted.find(key)
		return deleted
	})
}

func (d *Data) noteRefreshed() { d.session.registry.refreshed.put(d.idKey(), true) }

// wasRefreshed is false in the plan that Terraform makes again during an apply, and under -refresh=false.
func (d *Data) wasRefreshed() bool {
	refreshed, _ := d.session.registry.refreshed.find(d.asInState().idKey())
	return refreshed && !d.Creating()
}

package engine

import (
	"context"
	"errors"

	"terraform.local/steady/provider/resource"
)

// destroy deletes the object, unless the spec refuses to or keeps it.
func destroy(ctx context.Context, o *object) error {
	if err := refusal(o); err != nil || isKept(o) {
		return err
	}
	keys := o.keys()
	unlock, err := o.Session.Registry.Lock(ctx, keys[0])
	if err != nil {
		return err
	}
	defer unlock()
	if o.HeldByAnother() { // as under create_before_destroy, where the new object has the old one's key
		return runDeleteSteps(ctx, o, true)
	}
	if err := runDeleteSteps(ctx, o, false); err != nil {
		return err
	}
	for _, key := range keys {
		o.Session.Registry.Deleted.Put(key, true)
	}
	return nil
}

func refusal(o *object) error {
	for _, refusal := range o.Resource.Refusals {
		if refusal.When(o.Data) {
			return errors.New(refusal.Message)
		}
	}
	return nil
}

func isKept(o *object) bool { return o.Resource.Keep != nil && o.Resource.Keep(o.Data) }

// runDeleteSteps deletes the object, or what is left of one that is superseded. One that is already gone is no error.
func runDeleteSteps(ctx context.Context, o *object, superseded bool) error {
	for _, step := range o.Resource.Delete {
		if step.Superseded != superseded || !o.allows(step) {
			continue
		}
		if _, err := write(ctx, o, step, resource.ExpectInState); err != nil && !o.IsNotFound(err) {
			return err
		}
	}
	return nil
}

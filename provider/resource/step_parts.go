package resource

import (
	"context"
	"fmt"

	"terraform.local/steady/provider/value"
)

// These are the pieces from which generated code builds a step.

// Setting makes a step's hook of a call that sets one key at a time.
func Setting(key, attribute string, set func(ctx context.Context, d *Data, key, value value.Value) error) Hook {
	return func(ctx context.Context, d *Data) error { return set(ctx, d, value.From(key), d.Get(attribute)) }
}

// ForEach runs a hook with each listed value as the note "item", and passes over those that have gone meanwhile.
// It reads the whole list first, since removing items shifts its pages.
func ForEach(list func(context.Context, *Data) ([]value.Value, error), run Hook) Hook {
	return func(ctx context.Context, d *Data) error {
		items, err := list(ctx, d)
		if err != nil {
			return err
		}
		for _, item := range items {
			one := d.fork()
			one.Set("item", item)
			if err := run(ctx, one); err != nil && !d.IsNotFound(err) {
				return err
			}
		}
		return nil
	}
}

// Need refuses a successful reply that lacks its object. Reading that as "not found" would lose the resource.
func Need[T any](object *T) (*T, error) {
	if object == nil {
		return nil, fmt.Errorf("the reply holds no %T", *new(T))
	}
	return object, nil
}

package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"terraform.local/steady/provider/convert"
)

// Pages reads a list a page at a time. It takes a token, empty at first, and returns the next one, empty at the end.
type Pages[T any] func(token string) (items []T, next string, err error)

// Each visits the items until visit returns false.
func (p Pages[T]) Each(visit func(T) bool) error {
	for token := ""; ; {
		items, next, err := p(token)
		if err != nil {
			return err
		}
		for _, item := range items {
			if !visit(item) {
				return nil
			}
		}
		if next == "" || next == token {
			return nil
		}
		token = next
	}
}

// First returns the first item that is wanted, or NotFound.
func First[T any](pages Pages[T], wanted func(T) bool) (T, error) { return pick(pages, wanted, 1) }

// Only is First for lookups in which several matches would make the choice a guess.
func Only[T any](pages Pages[T], wanted func(T) bool) (T, error) { return pick(pages, wanted, 2) }

func pick[T any](pages Pages[T], wanted func(T) bool, enough int) (item T, err error) {
	var matches []T
	err = pages.Each(func(item T) bool {
		if wanted(item) {
			matches = append(matches, item)
		}
		return len(matches) < enough
	})
	switch {
	case err != nil:
		return item, err
	case len(matches) == 0:
		return item, NotFound("nothing in the list matches")
	case len(matches) > 1:
		return item, errors.New("several objects match where one is needed: narrow the search")
	}
	return matches[0], nil
}

// Gather returns a value for each item that is wanted.
func Gather[T any](pages Pages[T], take func(T) (value convert.Value, wanted bool)) (values []convert.Value, err error) {
	err = pages.Each(func(item T) bool {
		if value, wanted := take(item); wanted {
			values = append(values, value)
		}
		return true
	})
	return values, err
}

// ForEach runs a hook with each listed value as the note "item", and passes over those that have gone meanwhile.
// It reads the whole list first, since removing items shifts its pages.
func ForEach(list func(context.Context, *Data) ([]convert.Value, error), run Hook) Hook {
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

// Fits reports whether a listed item has a wanted value. An empty one accepts any.
func Fits(listed, wanted convert.Value) bool {
	return wanted.IsZero() || listed.String() == wanted.String()
}

// Need refuses a successful reply that lacks its object. Reading that as "not found" would lose the resource.
func Need[T any](object *T) (*T, error) {
	if object == nil {
		return nil, fmt.Errorf("the reply holds no %T", *new(T))
	}
	return object, nil
}

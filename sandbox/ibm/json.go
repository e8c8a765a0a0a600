package ibm

import (
	"maps"
	"time"

	"terraform.local/steady/sandbox/sim"
)

// doc is a JSON object. The readers below give zero for what is absent.
type doc = map[string]any

func at(d doc, path ...string) any {
	var value any = d
	for _, key := range path {
		parent, _ := value.(doc)
		value = parent[key]
	}
	return value
}

func text(d doc, path ...string) string {
	s, _ := at(d, path...).(string)
	return s
}

func flag(d doc, path ...string) bool { return at(d, path...) == true }

func child(d doc, path ...string) doc {
	found, _ := at(d, path...).(doc)
	return found
}

// items returns the members of an array that have type T.
func items[T any](d doc, path ...string) []T {
	all, _ := at(d, path...).([]any)
	var found []T
	for _, item := range all {
		if typed, ok := item.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// array is never nil, so it is never written as null.
func array[T any](values []T) []any {
	all := make([]any, len(values))
	for i, value := range values {
		all[i] = value
	}
	return all
}

func without(d doc, keys ...string) doc {
	rest := maps.Clone(d)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// merged applies a JSON merge patch (RFC 7386) to a copy of d.
func merged(d, patch doc) doc {
	result := sim.Clone(d)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(result, key)
		case doc:
			result[key] = merged(child(result, key), value)
		default:
			result[key] = value
		}
	}
	return result
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

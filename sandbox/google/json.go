package google

import (
	"strconv"
	"strings"
	"time"

	"terraform.local/steady/sandbox/sim"
)

// object is a decoded JSON object. The helpers below address its fields by dotted path.
type object = map[string]any

func get(o object, path string) any {
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		return o[key]
	}
	inner, _ := o[key].(object)
	return get(inner, rest)
}

func as[T any](o object, path string) T {
	value, _ := get(o, path).(T)
	return value
}

func text(o object, path string) string  { return as[string](o, path) }
func flag(o object, path string) bool    { return as[bool](o, path) }
func child(o object, path string) object { return as[object](o, path) }
func has(o object, path string) bool     { return get(o, path) != nil }

func listOf[T any](o object, path string) []T {
	var items []T
	for _, item := range as[[]any](o, path) {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
	}
	return items
}

// integer reads a checked number, which JSON carries as text when it has 64 bits. An absent one is zero.
func integer(o object, path string) int64 {
	if n, err := strconv.ParseInt(text(o, path), 10, 64); err == nil {
		return n
	}
	return int64(as[float64](o, path))
}

// duration reads a checked duration. An absent one is zero.
func duration(o object, path string) time.Duration {
	if d, err := time.ParseDuration(text(o, path)); err == nil {
		return d
	}
	return 0
}

// instant reads a checked time. An absent one lies in the distant past.
func instant(o object, path string) time.Time {
	if t, err := time.Parse(time.RFC3339, text(o, path)); err == nil {
		return t
	}
	return time.Time{}
}

// set writes a field, making its parents as needed. A nil value removes it.
func set(o object, path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	inner, _ := o[key].(object)
	switch {
	case !nested && value == nil:
		delete(o, key)
	case !nested:
		o[key] = value
	case inner != nil:
		set(inner, rest, value)
	case value != nil:
		o[key] = object{}
		set(o, path, value)
	}
}

// fill sets each path of defaults that o lacks.
func fill(o, defaults object) {
	for path, value := range defaults {
		if !has(o, path) {
			set(o, path, clone(value))
		}
	}
}

// assign sets each path of fields.
func assign(o, fields object) {
	for path, value := range fields {
		set(o, path, clone(value))
	}
}

// carry copies the named paths, present or not.
func carry(to, from object, paths ...string) {
	for _, path := range paths {
		set(to, path, clone(get(from, path)))
	}
}

// merge applies a JSON merge patch (RFC 7386).
func merge(o, patch object) object {
	for key, value := range patch {
		switch v := value.(type) {
		case nil:
			delete(o, key)
		case object:
			inner, ok := o[key].(object)
			if !ok {
				inner = object{}
			}
			o[key] = merge(inner, v)
		default:
			o[key] = clone(v)
		}
	}
	return o
}

func clone(value any) any { return sim.Clone(object{"": value})[""] }

func anyList[T any](items []T) []any {
	out := make([]any, len(items))
	for i := range items {
		out[i] = items[i]
	}
	return out
}

func decimal(n int64) string       { return strconv.FormatInt(n, 10) }
func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
func now() string                  { return timestamp(time.Now()) }

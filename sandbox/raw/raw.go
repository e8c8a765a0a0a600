// Package raw works on decoded JSON, which is how the sandbox holds requests, replies and objects. Its readers take a
// path of keys, and give zero for what is absent or of another type.
package raw

import "time"

// Object is a JSON object.
type Object = map[string]any

// At returns the value at a path.
func At(o Object, path ...string) any {
	var value any = o
	for _, key := range path {
		parent, _ := value.(Object)
		value = parent[key]
	}
	return value
}

// As returns a value of one type.
func As[T any](o Object, path ...string) T {
	value, _ := At(o, path...).(T)
	return value
}

// Text returns a string.
func Text(o Object, path ...string) string { return As[string](o, path...) }

// Flag returns a boolean.
func Flag(o Object, path ...string) bool { return As[bool](o, path...) }

// Number returns a number.
func Number(o Object, path ...string) float64 { return As[float64](o, path...) }

// Child returns an object.
func Child(o Object, path ...string) Object { return As[Object](o, path...) }

// Items returns the members of an array that have one type.
func Items[T any](o Object, path ...string) []T { return Only[T](As[[]any](o, path...)) }

// Only returns the values that have one type.
func Only[T any](values []any) (found []T) {
	for _, value := range values {
		if typed, ok := value.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// Array is never nil, so it is never written as null.
func Array[T any](values []T) []any {
	all := make([]any, len(values))
	for i, value := range values {
		all[i] = value
	}
	return all
}

// Blank reports a value that holds nothing but empty objects, arrays and strings.
func Blank(value any) bool {
	switch value := value.(type) {
	case Object:
		for _, member := range value {
			if !Blank(member) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return value == nil || value == ""
}

// DropBlank removes those keys whose value is blank, which is how a setting is cleared.
func DropBlank(o Object, keys ...string) {
	for _, key := range keys {
		if Blank(o[key]) {
			delete(o, key)
		}
	}
}

// Merged applies a JSON merge patch (RFC 7386) to a copy of o.
func Merged(o, patch Object) Object {
	result := Clone(o)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(result, key)
		case Object:
			result[key] = Merged(Child(result, key), value)
		default:
			result[key] = CloneValue(value)
		}
	}
	return result
}

// Clone copies an object deeply.
func Clone(o Object) Object {
	clone := make(Object, len(o))
	for key, value := range o {
		clone[key] = CloneValue(value)
	}
	return clone
}

// CloneValue copies any value deeply.
func CloneValue(value any) any {
	switch value := value.(type) {
	case Object:
		return Clone(value)
	case []any:
		clone := make([]any, len(value))
		for i, item := range value {
			clone[i] = CloneValue(item)
		}
		return clone
	}
	return value
}

// Timestamp writes a time in RFC 3339, to the millisecond.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

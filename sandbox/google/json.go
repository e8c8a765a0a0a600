package google

import (
	"strconv"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
)

// object is a decoded JSON object. The helpers below address its fields by dotted path.
type object = raw.Object

func keys(path string) []string { return strings.Split(path, ".") }

func as[T any](o object, path string) T       { return raw.As[T](o, keys(path)...) }
func text(o object, path string) string       { return as[string](o, path) }
func flag(o object, path string) bool         { return as[bool](o, path) }
func child(o object, path string) object      { return as[object](o, path) }
func has(o object, path string) bool          { return raw.Get(o, path) != nil }
func listOf[T any](o object, path string) []T { return raw.Items[T](o, keys(path)...) }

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

// assign sets each path of fields.
func assign(o, fields object) {
	for path, value := range fields {
		raw.Set(o, path, raw.CloneValue(value))
	}
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
func now() string            { return raw.Timestamp(time.Now()) }

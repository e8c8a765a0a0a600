package spec

import "slices"

// Pos is a place in a file.
type Pos struct {
	File         string `yaml:"-"`
	Line, Column int    `yaml:"-"`
}

// Text is a scalar as it was written, and where.
type Text struct {
	Pos
	Value string
}

// Given reports whether the key was written, if only with an empty value.
func (t Text) Given() bool { return t.Line > 0 }

// List is a sequence. A single item may stand in its place.
type List[T any] []T

// Map is a mapping that keeps its order.
type Map[T any] []Entry[T]

// Entry is one key of a Map.
type Entry[T any] struct {
	Key   Text
	Value T
}

// Get returns a key's value, zero if it is not there.
func (m Map[T]) Get(key string) (value T) {
	if i := slices.IndexFunc(m, func(entry Entry[T]) bool { return entry.Key.Value == key }); i >= 0 {
		return m[i].Value
	}
	return value
}

// Values returns the texts without their places.
func Values(texts []Text) []string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Value
	}
	return values
}

// Contains reports whether one of the texts has the value.
func Contains(texts []Text, value string) bool {
	return slices.ContainsFunc(texts, func(text Text) bool { return text.Value == value })
}

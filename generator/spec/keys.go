package spec

import (
	"reflect"
	"strings"
	"sync"
)

// Key is one key of the language, as the tags of its struct field describe it.
type Key struct {
	Name, Doc string
	Takes     string // the kind of text, if it is not plain
	Enum      string // comma-separated
	Shorthand bool   // plain text in place of the struct is this key
	Type      reflect.Type
	Index     []int
}

var keysByType sync.Map

// Keys lists the keys of one of the language's structs. Callers share the list, so they must not change it.
func Keys(of reflect.Type) (keys []Key) {
	if known, found := keysByType.Load(of); found {
		return known.([]Key)
	}
	for _, field := range reflect.VisibleFields(of) {
		if name := field.Tag.Get("yaml"); !field.Anonymous && name != "-" {
			_, shorthand := field.Tag.Lookup("shorthand")
			keys = append(keys, Key{name, field.Tag.Get("doc"), field.Tag.Get("takes"), field.Tag.Get("enum"), shorthand, field.Type, field.Index})
		}
	}
	keysByType.Store(of, keys)
	return keys
}

// IsMap reports whether a type is a Map.
func IsMap(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && strings.HasPrefix(t.Name(), "Map[")
}

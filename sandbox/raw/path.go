package raw

import (
	"strconv"
	"strings"
)

// Get returns the value at a dotted path, in which a number picks an item of a list.
func Get(o Object, path string) any {
	var value any = o
	for key := range strings.SplitSeq(path, ".") {
		items, _ := value.([]any)
		parent, _ := value.(Object)
		value = parent[key]
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		}
	}
	return value
}

// Set writes the value at a dotted path, making its parents as needed. A nil value removes it.
func Set(o Object, path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	inner, _ := o[key].(Object)
	switch {
	case !nested && value == nil:
		delete(o, key)
	case !nested:
		o[key] = value
	case inner != nil:
		Set(inner, rest, value)
	case value != nil:
		o[key] = Object{}
		Set(o, path, value)
	}
}

// Carry copies the values at dotted paths, present or not.
func Carry(to, from Object, paths ...string) {
	for _, path := range paths {
		Set(to, path, CloneValue(Get(from, path)))
	}
}

package value

import (
	"maps"
	"slices"
	"strings"
)

// filters are the views of a value that a name can ask for after a "|".
var filters map[string]func(o *Object, name string) Value

func init() {
	filters = map[string]func(*Object, string) Value{
		"patch":      patch,
		"changed":    func(o *Object, name string) Value { return From(o.Changed(name)) },
		"configured": func(o *Object, name string) Value { return From(o.Configured(name)) },
		"old":        (*Object).Old,
		"base64":     func(o *Object, name string) Value { return Base64.Encode(o.Get(name)) },
		"last":       func(o *Object, name string) Value { return present(lastSegment(o.String(name))) },
		"added":      func(o *Object, name string) Value { return present(added(o.Old(name).raw, o.Get(name).raw)) },
		"removed":    func(o *Object, name string) Value { return present(removed(o.Old(name).raw, o.Get(name).raw)) },
	}
}

// Filters lists the filters' names.
func Filters() []string { return slices.Sorted(maps.Keys(filters)) }

func present(raw any) Value { return If(!isZero(raw), Value{raw, given}) }

func lastSegment(path string) string { return path[strings.LastIndex(path, "/")+1:] }

// patch returns a map as a merge patch takes it, with a null for each key that left.
func patch(o *Object, name string) Value {
	now := o.Get(name)
	items := map[string]any{}
	for key := range entries(o.Old(name).raw) {
		items[key] = nil
	}
	maps.Copy(items, entries(now.raw))
	return Value{items, now.presence}
}

// added returns a map's new and changed entries, or a list's new items.
func added(before, now any) any {
	if items, isMap := now.(map[string]any); isMap {
		items = maps.Clone(items)
		maps.DeleteFunc(items, func(key string, value any) bool { return entries(before)[key] == value })
		return items
	}
	return without(list(now), list(before))
}

// removed returns the keys that left a map, or the items that left a list.
func removed(before, now any) []any {
	items, isMap := before.(map[string]any)
	if !isMap {
		return without(list(before), list(now))
	}
	var keys []any
	for _, key := range slices.Sorted(maps.Keys(items)) {
		if _, kept := entries(now)[key]; !kept {
			keys = append(keys, key)
		}
	}
	return keys
}

func without(items, unwanted []any) []any {
	drop := make(map[string]bool, len(unwanted))
	for _, item := range unwanted {
		drop[text(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool { return drop[text(item)] })
}

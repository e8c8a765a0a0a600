// Package ecr holds the repositories of the Elastic Container Registry.
package ecr

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// sameLifecyclePolicy ignores how ECR rewrites a policy. No list in one has an order that counts: rules go by their priority.
func sameLifecyclePolicy(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(canonical(first), canonical(second))
}

// canonical sorts lists, and drops the keys of null and of empty lists.
func canonical(part any) any {
	switch part := part.(type) {
	case map[string]any:
		for key, inner := range part {
			part[key] = canonical(inner)
		}
		maps.DeleteFunc(part, func(_ string, inner any) bool { return inner == nil })
	case []any:
		if len(part) == 0 {
			return nil
		}
		for i, item := range part {
			part[i] = canonical(item)
		}
		slices.SortFunc(part, func(a, b any) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	return part
}

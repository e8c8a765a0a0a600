package convert

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Suppress hides a difference between equivalent spellings. A spec names the equivalence with `same`.
func Suppress(same func(old, now string) bool) schema.SchemaDiffSuppressFunc {
	return func(_, old, now string, _ *schema.ResourceData) bool { return same(old, now) }
}

// SameAnyCase ignores letter case.
func SameAnyCase(a, b string) bool { return strings.EqualFold(a, b) }

// SameLastSegment equates a short name with a path that ends in it.
func SameLastSegment(a, b string) bool {
	return a == b || a != "" && b != "" && (strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a))
}

// SameJSON ignores white space and the order of keys.
func SameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil &&
		reflect.DeepEqual(first, second)
}

// SameDuration equates "600s" with "600.000s".
func SameDuration(a, b string) bool {
	first, errA := time.ParseDuration(a)
	second, errB := time.ParseDuration(b)
	return errA == nil && errB == nil && first == second
}

// SameTime equates RFC 3339 timestamps of one instant.
func SameTime(a, b string) bool {
	first, second := Time(From(a)), Time(From(b))
	return first != nil && second != nil && first.Equal(*second)
}

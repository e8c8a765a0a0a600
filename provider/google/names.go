package google

import (
	"regexp"

	"terraform.local/steady/provider/convert"
)

var fullName = regexp.MustCompile(`^projects/([^/]+)(/.+)$`)

// SameProject takes a project's number for any project id. Some APIs answer with the number alone, and calling that a
// change would replace an imported object.
func SameProject(a, b string) bool {
	return a == b || a != "" && b != "" && (convert.ValidInteger(a) == nil) != (convert.ValidInteger(b) == nil)
}

// SameName equates a short name with a full one, and full names that differ as SameProject allows.
func SameName(a, b string) bool {
	if first, second := fullName.FindStringSubmatch(a), fullName.FindStringSubmatch(b); first != nil && second != nil {
		return first[2] == second[2] && SameProject(first[1], second[1])
	}
	return convert.SameLastSegment(a, b)
}

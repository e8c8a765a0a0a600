package main

import (
	"regexp"
	"slices"
	"strings"
)

// Where two providers are compared.
const (
	inPlan     = "planned value"
	inState    = "value in state"
	inIdentity = "identity"
	inCloud    = "object in the cloud"
	inAction   = "planned action"
)

// generated matches the parts of values that are new with each object.
var generated = regexp.MustCompile(strings.Join([]string{
	`202\d-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)`,     // times
	`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, // UUIDs
	`\bA(ROA|NPA|IDA)[A-Z0-9]{16,}`,             // IAM's ids
	`terraform-[0-9a-f]{26}`,                    // names that a provider makes up
}, "|"))

// generatedField matches the paths whose whole value is. They must still be set on both sides or on neither.
var generatedField = regexp.MustCompile(`(?i)(^|\.)(` + strings.Join([]string{
	`date|last-modified|creationTime|(Created|LastModified)Timestamp`,
	`generation|unique_?id|oauth2ClientId`,
}, "|") + `)$`)

// beyondOfficial names blocks that an official resource declares but cannot apply. The examples run without them.
var beyondOfficial = map[string]string{
	"google_cloudfunctions_function_iam_member": "condition", // it reads the policy in a version that hides conditions
}

// difference is one that Steady has on purpose. docs/guides/switching.md tells users of each.
type difference struct {
	checks []string
	// of and path are whole-string patterns: for a type or the sandbox's kind of object, and for a path in it.
	of, path string
	why      string
}

var deliberate = []difference{}

// excuse returns why a difference is deliberate, or "".
func excuse(check, of, path string) string {
	for _, d := range deliberate {
		if slices.Contains(d.checks, check) && matches(d.of, of) && matches(d.path, path) {
			return d.why
		}
	}
	return ""
}

func matches(pattern, text string) bool {
	return regexp.MustCompile("^(" + pattern + ")$").MatchString(text)
}

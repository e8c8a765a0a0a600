package aws

import (
	"regexp"
	"strings"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

// noTagsCodes are the many ways in which services answer for a feature that a partition lacks.
const noTagsCodes = `AccessDenied|AuthorizationError|Internal(Exception|ServiceError)|Invalid(Action|Parameter(Exception|Value)|Request)|` +
	`Operation(DisabledException|NotPermitted)|UnknownOperationException|Unsupported(FeatureException|Operation)|ValidationException`

// RefusesTags implements resource.PartlyTagged. Only the standard partition has tags on every call.
func (c *cloud) RefusesTags(d *resource.Data, f *fault.Fault) bool {
	region, err := Region(d, d.InRole(resource.RoleRegion))
	return err == nil && PartitionOf(region).ID != "aws" && f.Kind == fault.FailedCall && f.Status != 0 &&
		(regexp.MustCompile(noTagsCodes).MatchString(f.Code) || f.Code == "ValidationError" && strings.Contains(f.Message, "not support tagging"))
}

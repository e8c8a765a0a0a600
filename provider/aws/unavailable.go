package aws

import (
	"net/http"
	"slices"

	"terraform.local/steady/provider/fault"
)

var unsupportedCodes = []string{"MethodNotAllowed", "NotImplemented", "XNotImplemented", "UnsupportedOperation", "UnknownOperationException"}

// Unsupported reports a call that this region, or a service that imitates AWS, does not have.
func Unsupported(f *fault.Fault) bool {
	return f != nil && (f.Status == http.StatusMethodNotAllowed || f.Status == http.StatusNotImplemented || slices.Contains(unsupportedCodes, f.Code))
}

// Unavailable reports a call that is unsupported or denied, which AWS does not always tell apart.
func Unavailable(f *fault.Fault) bool { return f.Denied() || Unsupported(f) }

package aws

import (
	"net/http"
	"slices"
	"time"
)

const (
	codeWrongClock = "RequestTimeTooSkewed"
	// toleratedSkew is where the SDK starts to sign by AWS's clock, which it learns from each reply.
	toleratedSkew = 4 * time.Minute
)

// signatureCodes are the refusals that a wrong clock causes. A reply to a HEAD has only its status to go by.
var signatureCodes = []string{"InvalidSignatureException", "SignatureDoesNotMatch", "Forbidden"}

// wrongClock reports a refusal of a request that was signed with another time than AWS's.
// A slow upload has an old signature too, but our clock then agrees with the reply's.
func wrongClock(code string, response *http.Response) bool {
	if !slices.Contains(signatureCodes, code) || response.Request == nil {
		return false
	}
	signed, unsigned := time.Parse("20060102T150405Z", response.Request.Header.Get("X-Amz-Date"))
	answered, undated := http.ParseTime(response.Header.Get("Date"))
	return unsigned == nil && undated == nil && answered.Sub(signed).Abs() > toleratedSkew && time.Since(answered).Abs() > toleratedSkew
}

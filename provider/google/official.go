package google

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/provider/fault"
)

// The ways in which the client library writes a refusal and its reasons, and the official provider a failed operation.
var officialWords = sync.OnceValue(func() (words struct{ call, reason, operation *regexp.Regexp }) {
	words.call = regexp.MustCompile(`(?s)googleapi: (?:Error|got HTTP response code) (\d{3})(?::| with body:) ?(.*?)(?:\nDetails:\n.*?|\nMore details:\n.*?)?(?:, ([a-z]\w+))?\s*$`)
	words.reason = regexp.MustCompile(`"(?:reason|type)": "(\w+)"|(?m)^Reason: (\w+),`)
	words.operation = regexp.MustCompile(`(?s)Error code (\d+), message: (.*)`)
	return words
})

// ParseError finds the fault in an error of the official provider, or returns nil. That text does not name the call.
func ParseError(text string) (*fault.Fault, fault.Site) {
	words := officialWords()
	if parts := words.operation.FindStringSubmatch(text); parts != nil {
		number, _ := strconv.Atoi(parts[1])
		s := status{Status: code.Code(number).String(), Message: strings.TrimSpace(parts[2])}
		f := s.fault(httpStatuses[code.Code(number)])
		f.Kind = fault.FailedOperation
		return f, fault.Site{}
	}
	parts := words.call.FindStringSubmatch(text)
	if parts == nil {
		return fault.Parse(text), fault.Site{}
	}
	httpStatus, _ := strconv.Atoi(parts[1])
	s := status{Status: statusName(httpStatus), Message: strings.TrimSpace(parts[2]), Errors: []struct{ Reason string }{{parts[3]}}}
	for _, reason := range words.reason.FindAllStringSubmatch(text, -1) {
		s.Errors = append(s.Errors, struct{ Reason string }{reason[1] + reason[2]})
	}
	f := s.fault(httpStatus)
	f.Throttled = isRateLimit(f)
	return f, fault.Site{}
}

// statusName returns the name that the text leaves out, or "" if several share the HTTP status.
func statusName(httpStatus int) (name string) {
	for c, status := range httpStatuses {
		if status == httpStatus && name != "" {
			return ""
		} else if status == httpStatus {
			name = c.String()
		}
	}
	return name
}

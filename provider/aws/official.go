package aws

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"terraform.local/steady/provider/fault"
)

// refusedCall is how the SDK writes a failed call, and so how the official provider does.
var refusedCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)operation error ([^:]+): (\w+), .*?StatusCode: ([1-9]\d\d), RequestID: ([^,]*), (?:HostID: [^,]*, )?(?:api error )?([\w.]+): ?(.*)`)
})

// ParseError finds the fault, and its call, in an error of the official provider. It returns nil if there is none.
func ParseError(text string) (*fault.Fault, fault.Site) {
	parts := refusedCall().FindStringSubmatch(text)
	if parts == nil {
		return fault.Parse(text), fault.Site{}
	}
	status, _ := strconv.Atoi(parts[3])
	f := &fault.Fault{Status: status, RequestID: parts[4]}
	describe(f, parts[5], parts[6])
	return f, fault.Site{API: strings.ToLower(strings.ReplaceAll(parts[1], " ", "")), Call: parts[2]}
}

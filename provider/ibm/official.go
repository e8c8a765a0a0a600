package ibm

import (
	"regexp"
	"strconv"

	"terraform.local/steady/provider/fault"
)

// ParseError finds the fault in an error of the official provider, or returns nil. That provider has no one form: it
// appends the SDK's response as JSON, or writes the problem as YAML. So the message is all of the text.
func ParseError(text string) (*fault.Fault, fault.Site) {
	reply := regexp.MustCompile(`(?:"StatusCode"|\bstatus_code"?): ?([45]\d\d)\b`).FindStringSubmatch(text)
	if reply == nil {
		return fault.Parse(text), fault.Site{}
	}
	f := &fault.Fault{Message: text}
	f.Status, _ = strconv.Atoi(reply[1])
	if code := regexp.MustCompile(`\b(?:error_code|errorCode|code)"?: ?"?([A-Za-z][\w.-]*)`).FindStringSubmatch(text); code != nil {
		f.Code = code[1]
	}
	return f, fault.Site{}
}

package fault

import "regexp"

// Another provider gives its faults only as text. These are the parts of that text which all clouds share.
var (
	// The words of SDKv2's waiter, whose last error is the object's reason.
	failedState = regexp.MustCompile(`(?s)unexpected state '([^']*)', wanted target '[^']*'\. last error: (?:(\w+): )?(.*)`)
	lostReply   = regexp.MustCompile(`connection reset by peer|broken pipe|: (unexpected )?EOF|server closed idle connection|client connection lost`)
)

// Parse finds a failed state or a lost reply in a provider's error, or returns nil.
func Parse(text string) *Fault {
	if parts := failedState.FindStringSubmatch(text); parts != nil {
		return &Fault{Kind: FailedState, Code: parts[2], Aliases: []string{parts[1]}, Message: parts[3]}
	}
	if lost := lostReply.FindString(text); lost != "" {
		return &Fault{Code: CodeNoReply, Message: text}
	}
	return nil
}

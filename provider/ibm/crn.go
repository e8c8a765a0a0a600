package ibm

import "strings"

// CRN holds the parts of a cloud resource name that Steady needs.
type CRN struct {
	Service, Location, Account string
	Instance                   string // the CRN of the service instance that the resource lies in
}

// ParseCRN returns a zero CRN for text that is none.
func ParseCRN(text string) CRN {
	parts := strings.SplitN(text, ":", 10)
	if len(parts) != 10 || parts[0] != "crn" {
		return CRN{}
	}
	crn := CRN{Service: parts[4], Location: parts[5], Instance: strings.Join(parts[:8], ":") + "::"}
	if account, isAccount := strings.CutPrefix(parts[6], "a/"); isAccount {
		crn.Account = account
	}
	return crn
}

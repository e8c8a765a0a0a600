package traits

import (
	"regexp"
	"strings"

	"terraform.local/steady/provider/value"
)

// LambdaName reads the plain name of a function or layer out of any of its forms.
var LambdaName = value.Codec{FromAPI: func(text string) string {
	_, name, _ := SplitLambdaName(text)
	return name
}}

// SplitLambdaName takes the name, partial ARN or ARN of a function or layer, each with or without a qualifier.
func SplitLambdaName(text string) (owner, name, qualifier string) {
	parts := regexp.MustCompile(`(?s)^(.*:(?:function|layer):)?([^:]*):?(.*)$`).FindStringSubmatch(text)
	return parts[1], parts[2], parts[3]
}

// SameLambdaName equates a name with an ARN that ends in it.
func SameLambdaName(a, b string) bool {
	ownerA, nameA, qualifierA := SplitLambdaName(a)
	ownerB, nameB, qualifierB := SplitLambdaName(b)
	return nameA == nameB && qualifierA == qualifierB && (strings.HasSuffix(ownerA, ownerB) || strings.HasSuffix(ownerB, ownerA))
}

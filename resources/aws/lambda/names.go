package lambda

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"terraform.local/steady/provider/lifecycle"
)

// splitName takes the name, partial ARN or ARN of a function or layer, each with or without a qualifier.
func splitName(text string) (owner, name, qualifier string) {
	parts := regexp.MustCompile(`(?s)^(.*:(?:function|layer):)?([^:]*):?(.*)$`).FindStringSubmatch(text)
	return parts[1], parts[2], parts[3]
}

// sameName equates a name with an ARN that ends in it.
func sameName(a, b string) bool {
	ownerA, nameA, qualifierA := splitName(a)
	ownerB, nameB, qualifierB := splitName(b)
	return nameA == nameB && qualifierA == qualifierB && (strings.HasSuffix(ownerA, ownerB) || strings.HasSuffix(ownerB, ownerA))
}

// nameParent gives all who write to one policy the same lock, whether they know its owner by name or by ARN.
func nameParent(_ context.Context, d *lifecycle.Data) error {
	_, name, _ := splitName(cmp.Or(d.String("function_name"), d.String("layer_name")))
	d.SetString("parent", name)
	return nil
}

package traits

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	awspolicy "github.com/hashicorp/awspolicyequivalence"

	"terraform.local/steady/provider/value"
)

var (
	// Policy sends a document compact and with Version first: IAM can refuse the sorted keys that jsonencode writes.
	Policy = value.Codec{ToAPI: versionFirst}

	// EscapedPolicy is Policy for IAM itself, which returns documents URL-encoded.
	EscapedPolicy = value.Codec{ToAPI: versionFirst, FromAPI: value.Unescaped.FromAPI}
)

// SamePolicy equates documents that differ only in the ways in which AWS rewrites them.
func SamePolicy(a, b string) bool {
	if ValidPolicy(a) != nil || ValidPolicy(b) != nil { // the library panics on a null statement
		return a == b
	}
	same, err := awspolicy.PoliciesAreEquivalent(withVersion(a), withVersion(b))
	return err == nil && same
}

// ValidPolicy accepts a JSON object that can be a policy, or no text at all. AWS judges what it says.
func ValidPolicy(document string) error {
	if document == "" {
		return nil
	}
	if strings.HasPrefix(document, "\ufeff") {
		return errors.New("starts with a byte order mark; save the file as UTF-8 without one")
	}
	elements, err := elementsOf(document)
	if err != nil {
		return fmt.Errorf("must be a JSON object: %w", err)
	}
	seen := map[string]bool{}
	for _, e := range elements {
		if seen[e.name] {
			return fmt.Errorf("has the key %q twice", e.name)
		}
		seen[e.name] = true
		var statements []*struct{}
		if strings.EqualFold(e.name, "Statement") && json.Unmarshal(e.value, &statements) == nil && slices.Contains(statements, nil) {
			return errors.New("has a statement that is null")
		}
	}
	return nil
}

// element is a top-level key of a document, with its value.
type element struct {
	name  string
	value json.RawMessage
}

func isVersion(e element) bool { return e.name == "Version" }

// elementsOf keeps the order and the repeats that a map would lose.
func elementsOf(document string) (elements []element, err error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(document)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(&compact)
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, errors.New("it does not start with {")
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		e := element{name: fmt.Sprint(name)}
		if err := decoder.Decode(&e.value); err != nil {
			return nil, err
		}
		elements = append(elements, e)
	}
	return elements, nil
}

func documentOf(elements []element) string {
	parts := make([]string, len(elements))
	for i, e := range elements {
		name, _ := json.Marshal(e.name) // text always encodes
		parts[i] = string(name) + ":" + string(e.value)
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func versionFirst(document string) string {
	elements, err := elementsOf(document)
	if err != nil {
		return document
	}
	if i := slices.IndexFunc(elements, isVersion); i > 0 {
		elements = slices.Concat(elements[i:i+1], elements[:i], elements[i+1:])
	}
	return documentOf(elements)
}

// withVersion spells out the version that a document without one has, as AWS does when it stores it.
func withVersion(document string) string {
	elements, err := elementsOf(document)
	if err != nil || len(elements) == 0 || slices.ContainsFunc(elements, isVersion) {
		return document
	}
	return documentOf(append(elements, element{"Version", json.RawMessage(`"2008-10-17"`)}))
}

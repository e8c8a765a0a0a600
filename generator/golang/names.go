package golang

import (
	"regexp"
	"strings"
)

// Exported turns layer_version into LayerVersion.
func Exported(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// Unexported turns layer_version into layerVersion.
func Unexported(name string) string { return name[:1] + Exported(name)[1:] }

var (
	wordBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnd   = regexp.MustCompile(`([A-Z]+)([A-Z][a-z]{2,}|[A-Z][a-rt-z])`) // not at the s of ARNs
)

// Snake turns KMSKeyArn into kms_key_arn.
func Snake(name string) string {
	name = wordBoundary.ReplaceAllString(acronymEnd.ReplaceAllString(name, "${1}_$2"), "${1}_$2")
	return strings.ToLower(strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(name))
}

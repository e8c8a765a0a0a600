package raw

import (
	"regexp"
	"strings"
)

var (
	pluralEnding = regexp.MustCompile(`(?:(ss|[Bb]us|lias|x|ch)es|(ss|[Bb]us|tatus|lias)|s)$`)
	wordStart    = regexp.MustCompile(`([a-z0-9])([A-Z])`)
)

// Singular undoes the regular English plurals in the name of a collection or a call.
func Singular(name string) string {
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return pluralEnding.ReplaceAllString(name, "$1$2")
}

// Dashed turns "EventBus" into "event-bus".
func Dashed(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2")) }

package draft

import (
	"regexp"
	"strings"

	"terraform.local/steady/generator/spec"
)

var leadingWord = regexp.MustCompile(`^[A-Z][a-z]+`)

// splitVerb turns CreateLogGroup into Create and LogGroup.
func splitVerb(call string) (verb, noun string) {
	verb = leadingWord.FindString(call)
	return verb, call[len(verb):]
}

func plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"):
		return noun + "es"
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ey") && !strings.HasSuffix(noun, "ay"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

func singular(noun string) string {
	if stem, found := strings.CutSuffix(noun, "ies"); found {
		return stem + "y"
	}
	if strings.HasSuffix(noun, "sses") || strings.HasSuffix(noun, "iases") || strings.HasSuffix(noun, "xes") {
		return strings.TrimSuffix(noun, "es")
	}
	return strings.TrimSuffix(noun, "s")
}

func sameName(a, b string) bool { return spec.Fold(a) == spec.Fold(b) }

func placeholder(name string) string { return "${" + name + "}" }

// around puts each of the verbs before a noun.
func around(noun string, verbs ...string) (names []string) {
	for _, verb := range verbs {
		names = append(names, verb+noun)
	}
	return names
}

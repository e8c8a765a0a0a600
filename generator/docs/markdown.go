package docs

import (
	"regexp"
	"strings"
)

var (
	backticks = regexp.MustCompile("`+")

	// In a spec's Markdown these stay text: HTML, entities, a lone backtick, and the braces of site generators.
	outsideCode = strings.NewReplacer(`\`, `\\`, "<", `\<`, ">", `\>`, "&", `\&`, "`", "\\`", "{", `\{`, "}", `\}`)
	// Text that is not Markdown also keeps its emphasis marks and brackets. An underscore within a word is no mark.
	marks = regexp.MustCompile(`[*\[\]~]|\b_+|_+\b`)
)

// prose makes a spec's Markdown safe for a page. Code spans, emphasis and links stay what they are.
func prose(markdown string) string {
	var safe strings.Builder
	rest := strings.TrimSpace(markdown)
	for {
		start, end := nextCodeSpan(rest)
		safe.WriteString(outsideCode.Replace(rest[:start]) + rest[start:end])
		if rest = rest[end:]; rest == "" {
			return safe.String()
		}
	}
}

// nextCodeSpan gives an empty span at the end if there is none. A span ends within its paragraph.
func nextCodeSpan(text string) (start, end int) {
	runs := backticks.FindAllStringIndex(text, -1)
	for i, opening := range runs {
		for _, closing := range runs[i+1:] {
			if closing[1]-closing[0] == opening[1]-opening[0] && !strings.Contains(text[opening[1]:closing[0]], "\n\n") {
				return opening[0], closing[1]
			}
		}
	}
	return len(text), len(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// inline is prose for a list item.
func inline(markdown string) string { return prose(oneLine(markdown)) }

// plain makes text that is not Markdown, such as an error's message, show as it is.
func plain(text string) string {
	return marks.ReplaceAllStringFunc(outsideCode.Replace(oneLine(text)), escapeEach)
}

func escapeEach(symbols string) string { return `\` + strings.Join(strings.Split(symbols, ""), `\`) }

// cell keeps Markdown within its column.
func cell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// fence returns a run of at least that many backticks which the text does not hold.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func code(text string) string {
	text = strings.ReplaceAll(text, "\n", " ")
	if text == "" {
		text = `""`
	}
	mark := fence(text, 1)
	if len(mark) > 1 {
		text = " " + text + " "
	}
	return mark + text + mark
}

func codeBlock(language, text string) string {
	mark := fence(text, 3)
	return mark + language + "\n" + strings.TrimSpace(text) + "\n" + mark
}

// either lists values as "`a`, `b` or `c`".
func either(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = code(value)
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
	}
	return strings.Join(quoted, "")
}

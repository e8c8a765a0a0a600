package redact

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"strconv"
	"sync"
)

// reading is a text with some of its escapes undone. Each byte knows where it stood in the original.
type reading struct {
	text    string
	origins []span
}

// escaping is one way to write characters.
type escaping struct {
	pattern *regexp.Regexp
	undo    func(escape string) string
}

var escapings = sync.OnceValue(func() []escaping {
	return []escaping{
		{regexp.MustCompile(`\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\U\w{8}|\\x\w\w|\\.`), undoBackslash},
		{regexp.MustCompile(`%[[:xdigit:]]{2}`), func(escape string) string { text, _ := url.PathUnescape(escape); return text }},
		{regexp.MustCompile(`&#?\w+;`), html.UnescapeString},
	}
})

// whiteSpace matches what strings.Fields splits at.
var whiteSpace = sync.OnceValue(func() escaping {
	return escaping{regexp.MustCompile(`[\s\v\x{85}\pZ]+`), func(string) string { return " " }}
})

// undoBackslash knows JSON's escapes and Go's. Any other stands for its second character.
func undoBackslash(escape string) string {
	var text string
	if json.Unmarshal([]byte(`"`+escape+`"`), &text) == nil {
		return text
	}
	if text, err := strconv.Unquote(`"` + escape + `"`); err == nil {
		return text
	}
	return escape[1:]
}

// readingsOf returns a text as it is and with up to three layers of escapes undone, as when a page quotes JSON that
// quotes JSON. Each has its white space squeezed.
func readingsOf(text string) (all []reading) {
	const deepest = 3
	original := reading{text, make([]span, len(text))}
	for i := range original.origins {
		original.origins[i] = span{i, i + 1}
	}
	seen := map[string]bool{text: true}
	for depth, layer := 0, []reading{original}; len(layer) > 0; depth++ {
		var next []reading
		for _, r := range layer {
			all = append(all, r.without(whiteSpace()))
			for _, e := range escapings() {
				if plainer := r.without(e); depth < deepest && !seen[plainer.text] {
					seen[plainer.text], next = true, append(next, plainer)
				}
			}
		}
		layer = next
	}
	return all
}

// without undoes one escaping.
func (r reading) without(e escaping) reading {
	var (
		text    []byte
		origins []span
		done    int
	)
	for _, match := range e.pattern.FindAllStringIndex(r.text, -1) {
		start, end := match[0], match[1]
		plain := e.undo(r.text[start:end])
		text, origins = append(text, r.text[done:start]+plain...), append(origins, r.origins[done:start]...)
		for range len(plain) {
			origins = append(origins, span{r.origins[start].start, r.origins[end-1].end})
		}
		done = end
	}
	return reading{string(text) + r.text[done:], append(origins, r.origins[done:]...)}
}

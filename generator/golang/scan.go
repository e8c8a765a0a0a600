package golang

import (
	"go/scanner"
	"go/token"
	"strings"
)

// qualifiers returns the identifiers that stand before a dot and follow none. Text in strings is none.
func qualifiers(code string) map[string]bool {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	found := map[string]bool{}
	for previous, name := token.ILLEGAL, ""; previous != token.EOF; {
		_, kind, text := tokens.Scan()
		if kind == token.PERIOD {
			found[name] = true
		}
		if name = ""; kind == token.IDENT && previous != token.PERIOD {
			name = text
		}
		previous = kind
	}
	return found
}

const shortLine = 70

// Tidy drops the blank lines that a template leaves, and puts each short composite literal on one line.
func Tidy(code string) string {
	var lines []string
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		start := len(lines)
		for start > 0 && strings.HasSuffix(lines[start-1], ",") && lines[start-1][0] != '}' {
			start--
		}
		if line[0] == '}' && start > 0 && strings.HasSuffix(lines[start-1], "{") {
			if items := strings.Join(lines[start:], " "); len(items) <= shortLine {
				lines, line = lines[:start-1], lines[start-1]+strings.TrimSuffix(items, ",")+line
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

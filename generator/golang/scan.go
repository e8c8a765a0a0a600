package golang

import (
	"go/scanner"
	"go/token"
	"strings"
)

// Mentions reports whether lines of code use a variable or a package.
func Mentions(lines []string, name string) bool {
	alone, qualifying := identifiers(strings.Join(lines, "\n"))
	return alone[name] || qualifying[name]
}

// identifiers returns the names in code that follow no dot, and those that stand before one. Text in strings is neither.
func identifiers(code string) (alone, qualifying map[string]bool) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	alone, qualifying = map[string]bool{}, map[string]bool{}
	previousKind, previous := token.ILLEGAL, ""
	for {
		_, kind, text := tokens.Scan()
		switch {
		case kind == token.EOF:
			return alone, qualifying
		case kind == token.PERIOD:
			qualifying[previous] = true
		case kind == token.IDENT && previousKind != token.PERIOD:
			alone[text] = true
		}
		previousKind, previous = kind, text
	}
}

package golang

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Mentions reports whether lines of code use a variable.
func Mentions(lines []string, name string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return uses(line, name, false) })
}

// uses reports an identifier that follows no dot and, if it qualifies, stands before one. Text in strings is none.
func uses(code, name string, qualifies bool) bool {
	if qualifies && !strings.Contains(code, name+".") || !strings.Contains(code, name) {
		return false
	}
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for previous, found := token.ILLEGAL, false; previous != token.EOF; {
		_, kind, text := tokens.Scan()
		if found && (!qualifies || kind == token.PERIOD) {
			return true
		}
		previous, found = kind, kind == token.IDENT && text == name && previous != token.PERIOD
	}
	return false
}

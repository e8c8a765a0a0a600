package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/go-multierror"
)

// Problem is a mistake in a spec.
type Problem struct {
	Pos
	Message string
}

// Error prints the place and the message.
func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, p.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

// report prints problems that are sorted by file, each above its source line.
func report(problems []Problem) string {
	var (
		text  strings.Builder
		lines []string
	)
	for i, p := range problems {
		if i == 0 || p.File != problems[i-1].File {
			lines = sourceLines(p.File)
		}
		fmt.Fprintln(&text, p)
		if p.Line > 0 && p.Line <= len(lines) && p.Column < longestShownLine {
			fmt.Fprintf(&text, "    %.*s\n    %*s\n", longestShownLine, strings.TrimRight(lines[p.Line-1], "\r"), p.Column, "^")
		}
	}
	return fmt.Sprintf("%smistakes: %d", text.String(), len(problems))
}

func sourceLines(path string) []string {
	source, _ := readBounded(path) // the line is a courtesy
	return strings.Split(strings.TrimPrefix(string(source), "\ufeff"), "\n")
}

const (
	longestShownLine = 200
	longestList      = 240 // characters of known names, enough for a field's keys
)

// Problems gathers mistakes, so that one run shows them all. Its zero value is ready, for any number of goroutines.
type Problems struct {
	mutex sync.Mutex
	found []Problem
}

// Add records a mistake.
func (p *Problems) Add(at Pos, format string, args ...any) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.found = append(p.found, Problem{at, fmt.Sprintf(format, args...)})
}

// Unknown records a name that is none of the known ones, and suggests the nearest.
func (p *Problems) Unknown(what string, name Text, known []string) {
	p.Add(name.Pos, "unknown %s %q%s", what, name.Value, Suggest(name.Value, known))
}

// Err returns all mistakes in the order of their places, nil if there are none.
func (p *Problems) Err() error {
	slices.SortFunc(p.found, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	p.found = slices.Compact(p.found) // a trait's mistake shows in every spec that uses it
	all := &multierror.Error{ErrorFormat: func([]error) string { return report(p.found) }}
	for _, problem := range p.found {
		all = multierror.Append(all, problem)
	}
	return all.ErrorOrNil()
}

// Suggest completes a message with the known name that is nearest, or with all of them if they are few.
func Suggest(name string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	nearest, sure := Nearest(name, known)
	switch {
	case sure:
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(strings.Join(known, ", ")) <= longestList:
		return "; there are " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("; the nearest is %q", nearest)
}

// Nearest returns the known name that is most like a name, and whether it is close enough to be what was meant.
func Nearest(name string, known []string) (nearest string, sure bool) {
	name, best := Fold(fmt.Sprintf("%.*s", longestShownLine, name)), -1.0
	for _, candidate := range known {
		similarity := levenshtein.Match(name, Fold(candidate), nil)
		if letters(name) == letters(Fold(candidate)) { // swapping two counts as two edits, too many for a short name
			similarity = max(similarity, closeEnough)
		}
		if similarity > best {
			nearest, best = candidate, similarity
		}
	}
	return nearest, best >= closeEnough
}

const closeEnough = 0.6

func letters(name string) string { return string(slices.Sorted(slices.Values([]byte(name)))) }

// Fold makes memory_size and MemorySize the same name.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

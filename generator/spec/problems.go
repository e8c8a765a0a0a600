package spec

import (
	"cmp"
	"fmt"
	"os"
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

// Error prints the place, the message and the source line.
func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, p.Message)
	}
	report := fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
	source, _ := os.ReadFile(p.File) // the line is a courtesy
	if lines := strings.Split(strings.TrimPrefix(string(source), "\ufeff"), "\n"); p.Line <= len(lines) && p.Column < longestShownLine {
		line := fmt.Sprintf("%.*s", longestShownLine, strings.TrimRight(lines[p.Line-1], "\r"))
		report += fmt.Sprintf("\n    %s\n    %*s", line, p.Column, "^")
	}
	return report
}

const longestShownLine = 200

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
	all := &multierror.Error{ErrorFormat: func(problems []error) string {
		var report strings.Builder
		for _, problem := range problems {
			fmt.Fprintln(&report, problem)
		}
		return fmt.Sprintf("%smistakes: %d", report.String(), len(problems))
	}}
	for _, problem := range slices.Compact(p.found) { // a trait's mistake shows in every spec that uses it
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
	similarity := func(candidate string) float64 { return levenshtein.Match(Fold(name), Fold(candidate), nil) }
	nearest := slices.MaxFunc(known, func(a, b string) int { return cmp.Compare(similarity(a), similarity(b)) })
	switch {
	case similarity(nearest) >= 0.6:
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(known) <= 12:
		return "; there are " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("; the nearest is %q", nearest)
}

// Fold makes memory_size and MemorySize the same name.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

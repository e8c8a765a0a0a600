package golang

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Literal is a composite literal with one key on each line.
type Literal struct {
	Type  string
	lines []string
}

// Set adds a key, unless its code is empty.
func (l *Literal) Set(key, code string) *Literal {
	if code != "" {
		l.lines = append(l.lines, key+": "+code+",\n")
	}
	return l
}

// Text adds a string, unless it is empty.
func (l *Literal) Text(key, value string) *Literal {
	if value == "" {
		return l
	}
	return l.Set(key, strconv.Quote(value))
}

// Texts adds a []string, unless it is empty.
func (l *Literal) Texts(key string, values []string) *Literal {
	return l.Set(key, List("[]string", Quote(values)))
}

// Flag adds a bool, unless it is false.
func (l *Literal) Flag(key string, value bool) *Literal {
	if !value {
		return l
	}
	return l.Set(key, "true")
}

// Int adds a number, unless it is 0.
func (l *Literal) Int(key string, value int) *Literal {
	if value == 0 {
		return l
	}
	return l.Set(key, strconv.Itoa(value))
}

// Empty reports whether no key was added.
func (l *Literal) Empty() bool { return len(l.lines) == 0 }

// String prints a short literal on one line.
func (l *Literal) String() string {
	body := strings.Join(l.lines, "")
	if len(body) <= shortLine && strings.Count(body, "\n") == len(l.lines) {
		return l.Type + "{" + strings.TrimSuffix(strings.ReplaceAll(body, "\n", " "), ", ") + "}"
	}
	return l.Type + "{\n" + body + "}"
}

const shortLine = 70

// List prints a slice literal, or "" for no items.
func List(typeName string, items []string) string {
	switch joined := strings.Join(items, ", "); {
	case len(items) == 0:
		return ""
	case len(joined) <= shortLine && !strings.Contains(joined, "\n"):
		return typeName + "{" + joined + "}"
	}
	return typeName + "{\n" + strings.Join(items, ",\n") + ",\n}"
}

// Quote makes string literals.
func Quote(values []string) []string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return quoted
}

// Args prints strings as arguments.
func Args(values ...string) string { return strings.Join(Quote(values), ", ") }

// Duration prints a duration in its largest whole unit.
func Duration(duration time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{time.Minute, "Minute"}, {time.Second, "Second"}} {
		if duration == unit.length {
			return "time." + unit.name
		}
		if duration%unit.length == 0 {
			return fmt.Sprintf("%d * time.%s", duration/unit.length, unit.name)
		}
	}
	return fmt.Sprintf("%d * time.Millisecond", duration.Milliseconds())
}

package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-yaml"

	"terraform.local/steady/sandbox/raw"
)

// Load decodes a YAML file by JSON's tags and types, and refuses unknown keys. A file that is absent sets nothing.
func Load(files fs.FS, name string, into any) error {
	content, err := fs.ReadFile(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		content, err = yaml.YAMLToJSON(content)
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(content))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Pattern is a regular expression for a whole value, or for any item of a list. An absent value counts as "".
type Pattern struct{ *regexp.Regexp }

// UnmarshalJSON also takes a number or a boolean, which YAML does not quote.
func (p *Pattern) UnmarshalJSON(encoded []byte) (err error) {
	var value any
	if err = json.Unmarshal(encoded, &value); err == nil {
		p.Regexp, err = regexp.Compile("^(?s:" + text(value) + ")$")
	}
	return err
}

func (p Pattern) matches(value any) bool {
	return slices.ContainsFunc(listed(value), func(item any) bool { return p.MatchString(text(item)) })
}

// scope is the object that a rule works on, and what the rule can read besides.
type scope struct{ object, outer raw.Object }

func (s scope) get(path string) any {
	if first, _, nested := strings.Cut(path, "."); nested && s.outer[first] != nil {
		return raw.Get(s.outer, path)
	}
	return raw.Get(s.object, path)
}

func (s scope) count(paths []string) (present int) {
	for _, path := range paths {
		if value := s.get(path); value != nil && value != "" {
			present++
		}
	}
	return present
}

var reference = regexp.MustCompile(`\$\{([\w.-]+)\}`)

// Expand returns a copy of value with each ${path} replaced. A string that is one reference keeps the value's type.
func Expand(value any, o, call raw.Object) any {
	return scope{o, raw.Object{"call": call}}.expand(value)
}

func (s scope) expand(value any) any {
	switch value := raw.CloneValue(value).(type) {
	case raw.Object:
		for key := range value {
			value[key] = s.expand(value[key])
		}
		return value
	case []any:
		for i := range value {
			value[i] = s.expand(value[i])
		}
		return value
	case string:
		if found := reference.FindStringSubmatch(value); found != nil && found[0] == value {
			return raw.CloneValue(s.get(found[1]))
		}
		return reference.ReplaceAllStringFunc(value, func(written string) string { return text(s.get(strings.Trim(written, "${}"))) })
	}
	return value
}

func listed(value any) []any {
	if items, ok := value.([]any); ok {
		return items
	}
	return []any{value}
}

func text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func length(value any) int {
	if items, ok := value.([]any); ok {
		return len(items)
	}
	return utf8.RuneCountInString(text(value))
}

// measure reads a number, or a duration as seconds. Anything else lies outside every range.
func measure(value any) float64 {
	if n, err := strconv.ParseFloat(text(value), 64); err == nil {
		return n
	}
	if d, err := time.ParseDuration(text(value)); err == nil {
		return d.Seconds()
	}
	return math.NaN()
}

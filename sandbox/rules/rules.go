// Package rules applies a cloud's server defaults and input checks, which are written as YAML, to decoded JSON.
// docs/guides/sandbox.md describes the keys.
package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// Rule changes an object and then checks it, if all its conditions hold. Paths are dotted.
type Rule struct {
	In []string // nested objects, or lists of them, to work on in place of the whole

	When, Unless map[string]Pattern
	Has, Lacks   []string

	// Defaults fills what is absent. Set overwrites, or with null removes. Update overwrites, but never removes.
	Defaults, Set, Update raw.Object
	DropEmpty             []string `json:"drop_empty"`
	Sort                  []string

	Required     []string
	ExactlyOneOf []string       `json:"exactly_one_of"`
	AtMostOneOf  []string       `json:"at_most_one_of"`
	MaxLength    map[string]int `json:"max_length"`
	Range        map[string][2]any
	Pattern      map[string]Pattern

	// Refuse is the message for a failed check. In a rule with no checks, it refuses whatever meets the conditions.
	Refuse, Code string
}

// List is rules in the order in which they apply.
type List []Rule

// Apply changes o in place, and stops at the first refusal, which is a *sim.Error. Rules read call under "call.".
func (l List) Apply(o, call raw.Object) error {
	for _, rule := range l {
		targets := []raw.Object{o}
		if rule.In != nil {
			targets = nil
		}
		for _, path := range rule.In {
			targets = append(targets, within(o, path)...)
		}
		for _, target := range targets {
			s := scope{target, raw.Object{"call": call, "root": o}}
			if !rule.applies(s) {
				continue
			}
			rule.change(s)
			if problem := rule.check(s); problem != "" {
				return &sim.Error{Code: rule.Code, Message: cmp.Or(text(s.expand(rule.Refuse)), problem)}
			}
		}
	}
	return nil
}

// within returns the objects at a path, through every item of the lists on the way.
func within(o raw.Object, path string) (found []raw.Object) {
	key, rest, nested := strings.Cut(path, ".")
	children := raw.Only[raw.Object](listed(o[key]))
	if !nested {
		return children
	}
	for _, child := range children {
		found = append(found, within(child, rest)...)
	}
	return found
}

func (r Rule) applies(s scope) bool {
	for path, pattern := range r.When {
		if !pattern.matches(s.get(path)) {
			return false
		}
	}
	for path, pattern := range r.Unless {
		if pattern.matches(s.get(path)) {
			return false
		}
	}
	return s.count(r.Has) == len(r.Has) && s.count(r.Lacks) == 0
}

func (r Rule) change(s scope) {
	defaults, values := s.expand(r.Defaults).(raw.Object), s.expand(r.Set).(raw.Object)
	for path, value := range s.expand(r.Update).(raw.Object) {
		if value != nil {
			values[path] = value
		}
	}
	for _, path := range sorted(defaults) {
		if s.get(path) == nil {
			raw.Set(s.object, path, defaults[path])
		}
	}
	for _, path := range sorted(values) {
		raw.Set(s.object, path, values[path])
	}
	for _, path := range r.DropEmpty {
		if raw.Blank(s.get(path)) {
			raw.Set(s.object, path, nil)
		}
	}
	for _, path := range r.Sort {
		if items := raw.Only[string](listed(s.get(path))); items != nil {
			slices.Sort(items)
			raw.Set(s.object, path, raw.Array(slices.Compact(items)))
		}
	}
}

// check describes what is wrong, or returns "". Limits and patterns pass a value that is absent.
func (r Rule) check(s scope) string {
	switch {
	case s.count(r.Required) < len(r.Required):
		return "Required: " + strings.Join(r.Required, ", ")
	case r.ExactlyOneOf != nil && s.count(r.ExactlyOneOf) != 1:
		return "Exactly one is required of: " + strings.Join(r.ExactlyOneOf, ", ")
	case s.count(r.AtMostOneOf) > 1:
		return "At most one is allowed of: " + strings.Join(r.AtMostOneOf, ", ")
	case len(r.Required)+len(r.ExactlyOneOf)+len(r.AtMostOneOf)+len(r.MaxLength)+len(r.Range)+len(r.Pattern) == 0:
		return r.Refuse
	}
	violation := func(path, constraint string, args ...any) string {
		return fmt.Sprintf("Value '%s' at '%s' failed to satisfy constraint: Member must %s",
			text(s.get(path)), strings.TrimPrefix(path, "call."), fmt.Sprintf(constraint, args...))
	}
	for _, path := range sorted(r.MaxLength) {
		if length(s.get(path)) > r.MaxLength[path] {
			return violation(path, "have length less than or equal to %d", r.MaxLength[path])
		}
	}
	for _, path := range sorted(r.Range) {
		low, high := s.expand(r.Range[path][0]), s.expand(r.Range[path][1])
		if n := measure(s.get(path)); s.get(path) != nil && !(n >= measure(low) && n <= measure(high)) {
			return violation(path, "have value between %s and %s", text(low), text(high))
		}
	}
	for _, path := range sorted(r.Pattern) {
		if s.get(path) != nil && !r.Pattern[path].matches(s.get(path)) {
			return violation(path, "satisfy regular expression pattern: %s", r.Pattern[path])
		}
	}
	return ""
}

// sorted puts a parent's path before its children's, and keeps refusals the same from run to run.
func sorted[V any](byPath map[string]V) []string { return slices.Sorted(maps.Keys(byPath)) }

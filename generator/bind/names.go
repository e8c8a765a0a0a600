package bind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// method is the Patch of Projects.Topics.Patch.
func (s *step) method() string {
	return s.spec.Call.Value[strings.LastIndex(s.spec.Call.Value, ".")+1:]
}

var occasions = map[role]string{looksUp: "BeforeCreate", amends: "AfterCreate"}

// goNames lists names for a step's function, the plainest first. The others tell it from a step with the same job.
func (s *step) goNames(job string) []string {
	name := s.prefix + job
	occasion := name + cmp.Or(occasions[s.role], "On"+string(s.role))
	earlier := s.siblings[:max(0, slices.Index(s.siblings, s.spec))]
	switch repeated := slices.ContainsFunc(earlier, func(other *spec.Step) bool { return other.Call.Value == s.spec.Call.Value }); {
	case s.role == looksUp && s.spec.Call.Given(): // it comes first, but the plain name suits a read better
		return []string{occasion}
	case repeated && s.subject() != "":
		return []string{name, name + "For" + s.subject(), occasion + "For" + s.subject()}
	}
	return []string{name, occasion}
}

var word = regexp.MustCompile(`[A-Za-z]\w*`)

// subject returns a word for what the step is about, "" if there is none.
func (s *step) subject() string {
	return goWord(cmp.Or(slices.Concat(s.spec.Fields, s.spec.Triggers, s.spec.When)...).Value)
}

// goWord makes part of a Go name from the first name in any text.
func goWord(text string) string { return golang.Exported(word.FindString(text)) }

// blockNames lists names for a block's function, each with one more of the blocks around it.
func (r *Resource) blockNames(verb string, f *Field) (names []string) {
	for path := ""; f != nil; f = f.Parent {
		path = golang.Exported(f.Name) + path
		names = append(names, r.prefix+verb+path)
	}
	return names
}

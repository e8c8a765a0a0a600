package bind

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/spec"
)

// scope is where code is being printed: a file in a package, for a cloud.
type scope struct {
	*spec.Problems
	project    *Project
	cloud, dir string
	code       *golang.File
}

func (p *Project) scope(cloud, dir string, code *golang.File) scope {
	return scope{p.problems, p, cloud, dir, code}
}

// hookSignature is a hook's type: a context, the resource's data, and then the given parameters.
func hookSignature(params []types.Type, results ...string) string {
	names := []string{"context.Context", "*" + importPath(providerDir("resource")) + ".Data"}
	for _, param := range params {
		names = append(names, param.String())
	}
	return hooks.Signature(names, results...)
}

// variableNames would hide a hook of the same name.
var variableNames = strings.Fields("bytes call changes client content ctx current d err fault in item key o object out release resource retry token traits v value")

// hook checks a reference to hand-written Go and returns it as code, "" if none is given.
func (s scope) hook(name spec.Text, wanted string) string {
	if !name.Given() {
		return ""
	}
	code, traits := name.Value, traitsDir(s.project.Project, s.cloud)
	signature, found := s.project.hooks[s.dir][name.Value]
	if function, shared := strings.CutPrefix(name.Value, s.cloud+"."); shared && token.IsExported(function) {
		if signature, found = s.project.hooks[traits][function]; found {
			code = s.code.Import(importPath(traits), "traits") + "." + function
		} else {
			signature, found = s.project.hooks[providerDir(s.cloud)][function]
		}
	}
	switch {
	case !found:
		s.Add(name.Pos, "no hook %q, which must be a %s%s", name.Value, hooks.Short(wanted), spec.Suggest(name.Value, s.hooksThatFit(wanted)))
	case slices.Contains(variableNames, name.Value):
		s.Add(name.Pos, "generated code has a variable named %s; rename the hook", name.Value)
	case !hooks.Fits(signature, wanted):
		s.Add(name.Pos, "hook %s is a %s, but here it must be a %s", name.Value, hooks.Short(signature), hooks.Short(wanted))
	}
	return code
}

func (s scope) hooksThatFit(wanted string) (names []string) {
	for dir, prefix := range map[string]string{s.dir: "", providerDir(s.cloud): s.cloud + ".", traitsDir(s.project.Project, s.cloud): s.cloud + "."} {
		for function, signature := range s.project.hooks[dir] {
			if (prefix == "" || token.IsExported(function)) && hooks.Fits(signature, wanted) {
				names = append(names, prefix+function)
			}
		}
	}
	return names
}

// builtin is hook for the keys that also take one of package value's own, such as "any_case" for SameAnyCase.
func (s scope) builtin(name spec.Text, prefix, wanted string) string {
	var known []string
	for function, signature := range s.project.hooks[providerDir("value")] {
		if short, fits := strings.CutPrefix(function, prefix); signature == wanted && fits && token.IsExported(function) {
			if spec.Fold(short) == spec.Fold(name.Value) {
				return "value." + function
			}
			known = append(known, short)
		}
	}
	if name.Given() && name.Value == strings.ToLower(name.Value) && s.project.hooks[s.dir][name.Value] == "" {
		s.Unknown("name", name, each(known, golang.Snake))
		return name.Value
	}
	return s.hook(name, wanted)
}

// duration returns code, "" if none is given.
func (s scope) duration(text spec.Text) string {
	if !text.Given() {
		return ""
	}
	duration, err := time.ParseDuration(text.Value)
	if err != nil || duration < time.Millisecond {
		s.Add(text.Pos, "%q is not a duration such as 90s or 5m", text.Value)
	}
	return golang.Duration(duration)
}

func (s scope) pattern(text spec.Text) string {
	if _, err := regexp.Compile(text.Value); err != nil {
		s.Add(text.Pos, "bad pattern: %s; put \\ before a symbol that stands for itself", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return text.Value
}

// need reports a key that is missing.
func (s scope) need(at spec.Pos, given bool, key string) {
	if !given {
		s.Add(at, "%s is missing", key)
	}
}

func each[T any](items []T, code func(T) string) []string {
	result := make([]string, len(items))
	for i, item := range items {
		result[i] = code(item)
	}
	return result
}

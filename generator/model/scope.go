package model

import (
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// scope is a folder of one cloud, with all that its specs can name.
type scope struct {
	*spec.Problems
	specs      *spec.Project
	sdks       map[string]*sdk.Package
	hooks      Hooks
	cloud, dir string
}

// hookSignature is a hook's type: a context, the resource's data, and then the given parameters.
func hookSignature(params []types.Type, results ...string) string {
	names := []string{"context.Context", "*" + golang.ImportPath(providerDir("resource")) + ".Data"}
	return hooks.Signature(append(names, each(params, types.Type.String)...), results...)
}

// variableNames would hide a hook of the same name.
var variableNames = strings.Fields("bytes call changes client content ctx current d err fault in item key now o object old out release resource retry token traits v value")

// hookFolders lists where a hook can lie: how a spec and how Go qualify its name, and the folder.
func (s scope) hookFolders() [][3]string {
	return [][3]string{{"", "", s.dir}, {s.cloud + ".", "traits.", TraitsDir(s.specs.Dir, s.cloud)}, {s.cloud + ".", s.cloud + ".", providerDir(s.cloud)}}
}

// hook checks a reference to hand-written Go and returns its name in Go, "" if none is given.
func (s scope) hook(name spec.Text, wanted string) string {
	if !name.Given() {
		return ""
	}
	var fitting []string
	for _, folder := range s.hookFolders() {
		function, named := strings.CutPrefix(name.Value, folder[0])
		signature, found := s.hooks[folder[2]][function]
		switch {
		case !named || !found || folder[0] != "" && !token.IsExported(function):
			continue
		case slices.Contains(variableNames, function):
			s.Add(name.Pos, "generated code has a variable named %s; rename the hook", function)
		case !hooks.Fits(signature, wanted):
			s.Add(name.Pos, "hook %s is a %s, but here it must be a %s", name.Value, hooks.Short(signature), hooks.Short(wanted))
		}
		return folder[1] + function
	}
	for _, folder := range s.hookFolders() {
		for function, signature := range s.hooks[folder[2]] {
			if (folder[0] == "" || token.IsExported(function)) && hooks.Fits(signature, wanted) {
				fitting = append(fitting, folder[0]+function)
			}
		}
	}
	s.Add(name.Pos, "no hook %q, which must be a %s%s", name.Value, hooks.Short(wanted), spec.Suggest(name.Value, fitting))
	return name.Value
}

// builtin is hook for the keys that also take one of the value package's own, such as any_case for SameAnyCase.
func (s scope) builtin(name spec.Text, prefix, wanted string) string {
	var known []string
	for function, signature := range s.hooks[providerDir("value")] {
		if short, fits := strings.CutPrefix(function, prefix); signature == wanted && fits && token.IsExported(function) {
			if spec.Fold(short) == spec.Fold(name.Value) {
				return "value." + function
			}
			known = append(known, short)
		}
	}
	if name.Value == strings.ToLower(name.Value) && s.hooks[s.dir][name.Value] == "" {
		s.Unknown("name", name, each(known, golang.Snake))
		return name.Value
	}
	return s.hook(name, wanted)
}

// duration is 0 if none is given.
func (s scope) duration(text spec.Text) time.Duration {
	duration, err := time.ParseDuration(text.Value)
	if text.Given() && (err != nil || duration < time.Millisecond) {
		s.Add(text.Pos, "%q is not a duration such as 90s or 5m", text.Value)
	}
	return duration
}

func (s scope) regexp(text spec.Text) string {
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

func each[A, B any](items []A, change func(A) B) (result []B) {
	for _, item := range items {
		result = append(result, change(item))
	}
	return result
}

func sortedKeys[M ~map[string]V, V any](items M) []string { return slices.Sorted(maps.Keys(items)) }

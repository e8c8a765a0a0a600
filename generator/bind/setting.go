package bind

import (
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// settingKey returns a field's key in the API's map of settings, "" if it is not there.
func settingKey(f *Field) string {
	key, inMap := strings.CutPrefix(f.paths()[0], "Attributes.")
	return value.If(inMap, key)
}

// setsOne reports an update step whose call takes a single setting, and whose with does not say which.
func (r *Resource) setsOne(source *spec.Step) bool {
	call := r.lookUp(source)
	if call == nil || source.Hook.Given() || source.Each != nil {
		return false
	}
	name, _, takesOne := call.Setting()
	return takesOne && !slices.ContainsFunc(source.With, func(entry spec.Entry[spec.Text]) bool { return spec.Fold(entry.Key.Value) == spec.Fold(name.Name) })
}

// stepPerSetting turns each such step into one for every field that it can set, so that each change succeeds or fails alone.
func (r *Resource) stepPerSetting(steps []*spec.Step) (all []*spec.Step) {
	for _, source := range steps {
		if !r.setsOne(source) {
			all = append(all, source)
			continue
		}
		before := len(all)
		for _, f := range r.Fields {
			elsewhere := slices.ContainsFunc(steps, func(other *spec.Step) bool { return spec.Contains(other.Fields, f.Name) })
			if settingKey(f) != "" && f.changeable() && (spec.Contains(source.Fields, f.Name) || len(source.Fields) == 0 && !elsewhere) {
				one := *source
				one.Fields = []spec.Text{{Pos: source.Pos, Value: f.Name}}
				all = append(all, &one)
			}
		}
		if len(all) == before {
			r.Add(source.Pos, "%s sets one key of Attributes, but no field that can change has such an api", source.Call.Value)
		}
	}
	return all
}

// setting returns the one field that the step's call sets, nil for any other step.
func (s *step) setting() *Field {
	if s.role == updates && s.setsOne(s.spec) {
		return s.fields[0]
	}
	return nil
}

// placeSetting takes the key and the value as parameters, so that one function serves all the settings.
func (s *step) placeSetting(root *part) {
	name, value, _ := s.call.Setting()
	s.function.Params += ", key, item value.Value"
	root.at([]sdk.Part{name}).code = s.encode("key", name.Type)
	target := root.at([]sdk.Part{value})
	target.code, target.attributes, s.setting().sent = s.encode("item", value.Type), []string{s.setting().Name}, true
}

// withSetting prints the hook that runs such a function for the step's own setting.
func (s *step) withSetting(function string) string {
	return fmt.Sprintf("resource.Setting(%q, %q, %s)", settingKey(s.setting()), s.setting().Name, function)
}

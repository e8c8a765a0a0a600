package bind

import (
	"slices"
	"strings"

	"terraform.local/steady/generator/spec"
)

// oneByOne turns each step that has one_by_one into a step for every field in that map.
func (r *Resource) oneByOne(steps []*spec.Step) (all []*spec.Step) {
	for _, source := range steps {
		if !source.OneByOne.Given() {
			all = append(all, source)
			continue
		}
		before := len(all)
		for _, f := range r.Fields {
			key, inMap := strings.CutPrefix(f.paths()[0], source.OneByOne.Value+".")
			if !inMap || !f.changeable() {
				continue
			}
			one, fill := *source, strings.NewReplacer("{key}", key, "{value}", "{"+f.Name+"}")
			one.OneByOne, one.Fields, one.With = spec.Text{}, []spec.Text{{Pos: source.OneByOne.Pos, Value: f.Name}}, slices.Clone(source.With)
			for i := range one.With {
				one.With[i].Value.Value = fill.Replace(one.With[i].Value.Value)
			}
			all = append(all, &one)
		}
		if len(all) == before {
			r.Add(source.OneByOne.Pos, "no field that can change has an api that starts with %s.", source.OneByOne.Value)
		}
	}
	return all
}

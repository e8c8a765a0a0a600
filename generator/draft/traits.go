package draft

import (
	"maps"
	"slices"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// applyTraits picks the traits that are about the same SDK package or the same kind of object, and takes out of the
// draft all that its traits say. It returns the arguments that they require.
func (d *drafter) applyTraits() (required fields) {
	traits := d.project.Traits[d.pkg.Cloud]
	d.use = slices.DeleteFunc(d.use, func(name string) bool { return traits[name] == nil })
	for _, fits := range []func(*spec.Spec) bool{d.isAboutTheSDK, d.isAboutTheKind} {
		for _, name := range slices.Sorted(maps.Keys(traits)) {
			if traits[name] != nil && fits(traits[name]) && !slices.Contains(d.use, name) {
				d.use = append(d.use, name)
			}
		}
	}
	for _, name := range d.use {
		trait := traits[name]
		d.subtract(trait)
		for _, read := range trait.Read { // the spec names the structs that a trait's calls return
			if call := d.pkg.Call(read.Call.Value); call != nil && call.Reply != nil {
				d.narrow(sdk.Part{Type: call.Reply})
			}
		}
		for _, entry := range trait.Fields {
			if spec.Contains(entry.Value.Is, "required") {
				required.add(&field{name: entry.Key.Value, is: []string{"required"}})
			}
		}
	}
	return required
}

// isAboutTheSDK reports a trait that names the package and has no steps, such as the one for all of Secrets Manager.
func (d *drafter) isAboutTheSDK(trait *spec.Spec) bool {
	return trait.SDK.Value == d.SDK && len(trait.Steps()) == 0
}

// isAboutTheKind reports a trait that deletes as the draft does, and that the package's other specs use.
func (d *drafter) isAboutTheKind(trait *spec.Spec) bool {
	return calls(trait.Delete, d.delete) && slices.ContainsFunc(d.siblings(), func(file *spec.File) bool {
		return slices.Contains(file.Specs[0].Delete, trait.Delete[0])
	})
}

func calls(steps []*spec.Step, drafted *step) bool {
	return drafted != nil && drafted.call != "" && slices.ContainsFunc(steps, func(s *spec.Step) bool { return s.Call.Value == drafted.call })
}

func (d *drafter) subtract(trait *spec.Spec) {
	inTrait := func(name string) bool { return trait.Fields.Get(name) != nil || trait.Outputs.Get(name) != nil }
	d.fields = slices.DeleteFunc(d.fields, func(f *field) bool { return inTrait(f.name) })
	d.outputs = slices.DeleteFunc(d.outputs, func(f *field) bool {
		if inTrait(f.name) && f.constant != "" {
			f.amendment = true
		}
		return inTrait(f.name) && !f.amendment
	})
	for _, s := range d.updates {
		if calls(trait.Update, s) {
			s.fields = slices.DeleteFunc(s.fields, inTrait)
		}
	}
	d.updates = slices.DeleteFunc(d.updates, func(s *step) bool { return len(s.fields) == 0 && !s.oneByOne })
	d.reads = slices.DeleteFunc(d.reads, func(s *step) bool { return calls(trait.Read, s) })
	if calls(trait.Delete, d.delete) {
		d.delete = nil
	}
	if trait.ID.Given() {
		d.id, d.imports = "", nil
	}
	if trait.SDK.Given() {
		d.SDK = ""
	}
	if len(trait.States) > 0 {
		d.state = nil
	}
}

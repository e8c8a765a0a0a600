package bind

import (
	"cmp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// role is what a step is for, which decides the fields that it sends and takes by default.
type role string

const (
	looksUp role = "Lookup" // before the creating step
	creates role = "Create"
	amends  role = "Amend" // after the creating step
	reads   role = "Read"
	updates role = "Update"
	deletes role = "Delete"
	finds   role = "Find"
	fetches role = "Fetch" // for an edit
	lists   role = "List"  // for an each
	plans   role = "Plan"  // no step, but clauses
)

// step is a spec's step while it is being bound.
type step struct {
	*Resource
	spec     *spec.Step
	role     role
	siblings []*spec.Step
	call     *sdk.Call
	function *golang.Function
	fields   []*Field // what it sends or, for a read, fills
	hasToken bool
}

func (r *Resource) describeSteps(literal *golang.Literal) {
	s := r.Spec
	creating := slices.IndexFunc(s.Create, func(step *spec.Step) bool { return step.Creates })
	if creating < 0 {
		creating = max(0, slices.IndexFunc(s.Create, func(step *spec.Step) bool { return step.Call.Given() }))
	}
	r.mergePatch = slices.ContainsFunc(s.Update, func(step *spec.Step) bool {
		call := r.lookUp(step)
		return call != nil && call.Cloud == sdk.Google && step.Edit == nil && !call.TakesMask() && strings.HasSuffix(call.Name, "Patch")
	})
	list := func(steps []*spec.Step, roleOf func(i int) role) string {
		items := make([]string, len(steps))
		for i, source := range steps {
			items[i] = (&step{Resource: r, spec: source, role: roleOf(i), siblings: steps}).describe("")
		}
		return golang.List("[]*resource.Step", items)
	}
	always := func(only role) func(int) role { return func(int) role { return only } }
	literal.Set("Create", list(s.Create, func(i int) role { return []role{looksUp, creates, amends}[cmp.Compare(i, creating)+1] })).
		Set("Read", list(s.Read, always(reads))).Set("Update", list(r.stepPerSetting(s.Update), always(updates))).Set("Delete", list(s.Delete, always(deletes)))

	calls := each(s.Steps(), func(step *spec.Step) string { return step.Call.Value })
	for _, rule := range s.Rules {
		for _, name := range rule.Calls {
			if pkg := r.project.SDKs[cmp.Or(rule.SDK, s.SDK).Value]; !slices.Contains(calls, name.Value) && pkg != nil && pkg.Call(name.Value) == nil {
				r.Unknown("call", name, calls)
			}
		}
	}
}

// SDKOf returns the SDK package that a step calls.
func (r *Resource) SDKOf(step *spec.Step) spec.Text { return cmp.Or(step.SDK, r.Spec.SDK) }

func (r *Resource) lookUp(step *spec.Step) *sdk.Call {
	if pkg := r.project.SDKs[r.SDKOf(step).Value]; pkg != nil {
		return pkg.Call(step.Call.Value)
	}
	return nil
}

func (s *step) nested(source *spec.Step, role role) *step {
	inner := *source
	inner.SDK = cmp.Or(source.SDK, s.spec.SDK)
	return &step{Resource: s.Resource, spec: &inner, role: role}
}

// resolve reports whether there is a call to generate.
func (s *step) resolve() bool {
	s.call = s.lookUp(s.spec)
	switch pkg := s.project.SDKs[s.SDKOf(s.spec).Value]; {
	case !s.spec.Call.Given():
		s.need(s.spec.Pos, s.spec.Hook.Given() || len(s.spec.Then) > 0, "call or hook")
		return false
	case pkg == nil:
		s.need(s.Spec.Pos, s.SDKOf(s.spec).Given(), "sdk")
	case s.call == nil:
		s.Unknown("call", s.spec.Call, pkg.CallNames())
	}
	s.unbound = s.unbound || s.call == nil
	return s.call != nil && !s.spec.Hook.Given()
}

func (s *step) describe(typeName string) string {
	source := s.spec
	run := s.hook(source.Hook, hookSignature(nil, "error"))
	s.fields = s.attributes(source.Fields)
	if s.role == finds {
		s.fields = append(s.fields, s.attributes(source.Compare)...)
	}
	if s.resolve() {
		s.inEach = source.Each != nil
		run = s.generate()
		if s.inEach = false; s.setting() != nil {
			run = s.withSetting(run)
		}
	} else {
		walk(s.fields, func(f *Field) { f.sent, f.read = f.sent || s.role != reads, f.read || s.role == reads })
	}
	if source.Each != nil {
		run = s.forEach(run)
	}
	name, then := cmp.Or(source.Call, source.Hook).Value, s.then()
	if name == "" {
		name, run, then = "checking the values", then, ""
	}
	literal := (&golang.Literal{Type: typeName}).Text("API", apiOf(s.SDKOf(source))).Text("Call", name).
		Set("Run", run).Set("Then", then).Set("When", s.condition(source.When)).Flag("Creates", s.role == creates)
	if s.role != finds && s.role != looksUp && (s.role != reads || s.spec != s.siblings[0]) {
		literal.Texts("Fields", names(s.fields))
	}
	for _, trigger := range source.Triggers {
		s.checkName(trigger)
	}
	literal.Texts("Triggers", spec.Values(source.Triggers)).Texts("Changes", names(s.attributes(source.Changes)))
	if wait := source.Wait.Value; wait != "" {
		literal.Set("Wait", "resource."+golang.Exported(wait))
	}
	literal.Flag("CheckFirst", source.Check.Value == "first").Flag("Overwrites", source.Check.Value == "never").Flag("Superseded", source.Superseded)
	s.describeRecovery(literal)
	s.describeFind(literal)
	s.check()
	return literal.Set("Ignore", s.matches(source.Ignore)).Set("Rules", s.ownRules(source.Rules)).String()
}

func (s *step) check() {
	source := s.spec
	if source.Superseded && s.role != deletes {
		s.Add(source.Pos, "superseded is for a delete step")
	}
	switch s.role {
	case creates:
		s.Creating = source
		if name := s.cloudChosenKey(); name != "" && source.Find == nil && source.Lost.Value != "resend" && !s.hasToken && !s.unbound {
			s.Add(source.Pos, "if this call's reply is lost, nothing can find the object, since the cloud chooses %s; add find, or lost: resend if sending twice is harmless", name)
		}
	case updates:
		for _, name := range append(names(s.fields), spec.Values(source.Triggers)...) {
			s.owned[name] = true
		}
		if len(s.fields)+len(source.Triggers)+len(source.When) == 0 && !s.unbound {
			s.Add(source.Pos, "this step would run on every update; give it fields")
		}
	}
	for _, f := range s.attributes(source.Changes) {
		if !f.Computed() {
			s.Add(source.Pos, "changes lists %s, which is not computed", f.Name)
		}
	}
}

// cloudChosenKey returns an attribute that a read needs and only a create's reply gives, or "".
func (s *step) cloudChosenKey() string {
	form := string(s.template(s.Spec.ID))
	if len(s.ImportIDs) > 0 {
		form = s.ImportIDs[0]
	}
	for _, name := range value.Template(form).Names() {
		if f := find(s.Fields, name); f != nil && f.Output && !f.Spec.Value.Given() && !f.Is("planned") {
			return name
		}
	}
	return ""
}

// listedElsewhere reports whether another step of the same kind lists the field.
func (s *step) listedElsewhere(f *Field) bool {
	return slices.ContainsFunc(s.siblings, func(other *spec.Step) bool { return other != s.spec && spec.Contains(other.Fields, f.Name) })
}

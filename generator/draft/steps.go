package draft

import (
	"cmp"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/sdk"
)

// api is a way of naming calls and objects: Google's, or the one that AWS and IBM share.
type api interface {
	// body is the struct in which the create takes the fields, and object the one in which the read returns them.
	body() types.Type
	object() types.Type
	// method returns the first call that does one of these verbs to the object, nil for none.
	method(verbs ...string) *sdk.Call
	// identify settles the keys and the id, and drafts the reads.
	identify()
	// updateCalls lists the calls that change the object, going by their names.
	updateCalls() []*sdk.Call
	// stepOf drafts a call to the object, and returns the struct in which it takes fields.
	stepOf(call *sdk.Call) (*step, types.Type)
	// finish adds what only this cloud has.
	finish()
}

var creationTime = regexp.MustCompile(`^Creat(e|ed|ion)(At|Date|Time|Timestamp|DateTime)$`)

func (d *drafter) draftSteps() {
	if d.schema == nil {
		d.fields = d.sdkFields(d.api.body(), nil, false)
		d.match(d.fields, d.api.body(), func(*field) {})
		for _, f := range d.sdkFields(d.api.object(), nil, true) {
			if d.fields.get(f.name) == nil {
				d.fields = append(d.fields, f)
			}
		}
		for _, name := range impliedArguments[d.pkg.Cloud] {
			d.fields = append(d.fields.where(func(f *field) bool { return f.name != name }), &field{name: name, typ: cty.String, optional: true})
		}
	}
	d.useTraits()
	for _, part := range sdk.Fields(d.api.object()) {
		if creationTime.MatchString(part.Name) {
			d.createdAt = part.Name
		}
	}
	d.api.identify()
	d.match(d.fields.arguments(), d.api.body(), markSent)
	d.match(d.fields, d.api.object(), markRead)
	d.draftState()
	switches := d.draftSwitches()
	d.draftUpdates()
	d.updates = append(d.updates, switches...)
	d.delete = &step{todo: "found no call that deletes it; name one, or a hook"}
	if call := cmp.Or(d.api.method("Delete", "Remove", "Deregister", "Destroy", "Cancel"), d.pkg.Call(d.deletedBy)); call != nil && !readingCall.MatchString(call.Name) {
		if d.delete, _ = d.api.stepOf(call); d.isSlow(call) {
			d.delete.wait = "gone"
		}
	}
	d.api.finish()
	markLeftOver(d.fields)
}

// impliedArguments are those that a cloud's types have, whatever their API.
var impliedArguments = map[string][]string{sdk.AWS: {"region"}, sdk.Google: {"project", "deletion_policy"}}

// isSlow reports a call after which the object passes through states that no operation stands for.
func (d *drafter) isSlow(call *sdk.Call) bool {
	return d.state != nil && len(d.state.pending) > 0 && !call.StartsOperation()
}

// switchVerbs are the calls that turn a bool of that name on and off.
var switchVerbs = map[string][2]string{"paused": {"Pause", "Resume"}, "enabled": {"Enable", "Disable"}, "disabled": {"Disable", "Enable"}}

// draftSwitches binds each bool that is in no request, shows in the object's state, and has a call for either value.
func (d *drafter) draftSwitches() (steps []*step) {
	state, values := d.statePart()
	for _, f := range d.fields.where(func(f *field) bool { return f.typ == cty.Bool && f.isArgument() && !f.sent }) {
		verbs, known := switchVerbs[f.name]
		i := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, f.name) })
		if !known || i < 0 || d.api.method(verbs[0]) == nil || d.api.method(verbs[1]) == nil {
			continue
		}
		f.flag("unsent").api, f.decode = []string{state.Name}, `self == "`+values[i]+`"`
		for i, when := range []string{f.name, "!" + f.name} {
			s, _ := d.api.stepOf(d.api.method(verbs[i]))
			if s.when = when; verbs[i] != "Resume" && verbs[i] != "Enable" { // a new object runs
				atCreate := *s
				d.creates = append(d.creates, &atCreate)
			}
			s.triggers, steps = []string{f.name}, append(steps, s)
		}
	}
	return steps
}

var clearingCall = regexp.MustCompile(`^(Delete|Remove|Disassociate|Detach)`)

// draftUpdates gives each argument that changes in place to a call: the official provider's, or else the first that takes it.
func (d *drafter) draftUpdates() {
	var calls []*sdk.Call
	changing := d.fields.arguments().where(func(f *field) bool { return !f.forceNew && !f.inherited && !f.has("local") && f.decode == "" })
	for _, f := range changing {
		if f.updatedBy != "" && !readingCall.MatchString(f.updatedBy) {
			calls = append(calls, d.pkg.Call(f.updatedBy))
		}
	}
	calls = append(calls, d.api.updateCalls()...)
	var unowned fields
	for _, f := range changing {
		takes := func(call *sdk.Call) bool {
			_, root := d.api.stepOf(call)
			_, _, takesAnySetting := call.Setting()
			_, takesAnyPatch := sdk.Field(root, "PatchOperations")
			return takesAnySetting && f.part.IsKey || takesAnyPatch && f.sent || len(d.match(fields{f}, root, func(*field) {})) > 0
		}
		call := d.pkg.Call(f.updatedBy)
		if call == nil || readingCall.MatchString(call.Name) {
			if i := slices.IndexFunc(calls, takes); i >= 0 && (f.sent || call == nil) {
				call = calls[i]
			} else {
				unowned = append(unowned, f)
				continue
			}
		}
		s := d.updateStep(call, f)
		if s.fields = append(s.fields, f.name); !takes(call) {
			mark(&s.todo, "the official provider changes %s with this call; say where it goes", f.name)
		} else if !f.sent {
			d.sendAfterCreate(call, f)
		}
	}
	for _, f := range unowned {
		d.draftUnowned(f, calls)
	}
	if len(d.updates) > 0 { // the step that lists no fields owns all that fit
		main := slices.MaxFunc(d.updates, func(a, b *step) int { return cmp.Compare(len(a.fields), len(b.fields)) })
		if main.clear == "" {
			main.fields = nil
		}
	}
}

// updateStep returns the step for a call. An argument that another call clears has one to itself.
func (d *drafter) updateStep(call *sdk.Call, f *field) *step {
	s, _ := d.api.stepOf(call)
	if clearingCall.MatchString(f.clearedBy) {
		s.clear = f.clearedBy
	} else if i := slices.IndexFunc(d.updates, func(other *step) bool { return other.call == s.call && other.clear == "" }); i >= 0 {
		return d.updates[i]
	}
	if at, found := d.find(f, call.Request); found && readingCall.MatchString(f.clearedBy) && d.source.about(at.owner, at.part).required {
		s.when = f.name // the call cannot do without it, and officially its removal changes nothing
	}
	if d.isSlow(call) && d.pkg.Cloud == sdk.AWS {
		s.wait = "ready"
	}
	d.updates = append(d.updates, s)
	return s
}

// sendAfterCreate makes an update call part of the create, for an argument that the creating call does not take.
func (d *drafter) sendAfterCreate(call *sdk.Call, f *field) {
	if last := d.creates[len(d.creates)-1]; len(d.creates) == 1 || last.call != call.Name {
		s, _ := d.api.stepOf(call)
		d.creates = append(d.creates, s)
	}
	last := d.creates[len(d.creates)-1]
	last.fields = append(last.fields, f.name)
}

// draftUnowned settles an argument that no update call was found for.
func (d *drafter) draftUnowned(f *field, calls []*sdk.Call) {
	if !f.sent && f.updatedBy != "" { // officially its change only reads the object, so it steers other calls
		for _, s := range slices.Concat(d.creates, d.updates) {
			if at, found := d.find(f, d.pkg.Call(s.call).Request); found && !at.part.IsKey {
				s.with.add(at.path, placeholder(f.flag("local").name))
			}
		}
		return
	}
	for _, call := range calls { // such as GlobalSecondaryIndexUpdates, for GlobalSecondaryIndexes
		for _, part := range sdk.Fields(call.Request) {
			if f.part.Name != "" && strings.HasPrefix(part.Name, sdk.Singular(f.part.Name)) {
				mark(&f.todo, "%s may change it through %s; write that step, or list it under force_new", call.Name, part.Name)
				return
			}
		}
	}
	if f.forceNew = d.schema == nil; !f.forceNew && f.sent {
		mark(&f.todo, "officially it changes in place, but no call takes it by this name; write that step")
	}
}

// askAboutLostReplies guesses nothing: the generator refuses the spec until a person has decided.
func (d *drafter) askAboutLostReplies() {
	mark(&d.creates[0].todo, "say what to do when its reply is lost: a find, or idempotent: true if a second call makes no second object")
}

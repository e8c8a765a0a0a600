package draft

import (
	"regexp"

	"terraform.local/steady/generator/sdk"
)

// state is the spec's states.
type state struct {
	at, reason                  string
	done, failed, gone, pending []string
}

var (
	pendingState = regexp.MustCompile(`(?i)ing|progress|unspecified|unknown|pre_`)
	workingState = regexp.MustCompile(`(?i)^(running|serving|existing)$`)
	failedState  = regexp.MustCompile(`(?i)fail|error|offline|broken`)
	goneState    = regexp.MustCompile(`(?i)^(deleted|destroyed|removed|terminated)$`)
)

// statePart returns the enum with the object's state, and its values.
func (d *drafter) statePart() (sdk.Part, []string) {
	for _, name := range []string{"State", "Status", "StateDescription", d.noun + "State", d.noun + "Status"} {
		if part, found := sdk.Field(d.api.object(), name); found && len(d.source.about(d.api.object(), part).values) > 0 {
			return part, d.source.about(d.api.object(), part).values
		}
	}
	return sdk.Part{}, nil
}

// draftState sorts the values of the object's state, if it has one that is worth waiting on.
func (d *drafter) draftState() {
	part, values := d.statePart()
	s := &state{at: part.Name}
	for _, value := range values {
		switch {
		case failedState.MatchString(value):
			s.failed = append(s.failed, value)
		case goneState.MatchString(value):
			s.gone = append(s.gone, value)
		case pendingState.MatchString(value) && !workingState.MatchString(value):
			s.pending = append(s.pending, value)
		default:
			s.done = append(s.done, value)
		}
	}
	for _, suffix := range []string{"Reason", "Message", "Details"} {
		if reason, found := sdk.Field(d.api.object(), part.Name+suffix); found && sdk.ShapeOf(reason.Type) == sdk.Scalar && len(s.failed) > 0 {
			s.reason = reason.Name
		}
	}
	if len(s.done) > 0 && len(s.gone)+len(s.pending) > 0 {
		d.state = s
	}
}

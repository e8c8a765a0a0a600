package draft

import (
	"go/types"
	"regexp"
	"slices"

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

// draftState sorts the values of the object's state, if it has one that is worth waiting on.
func (d *drafter) draftState(object types.Type) {
	for _, name := range []string{"State", "Status", "StateDescription", d.noun + "State", d.noun + "Status"} {
		part, found := sdk.Field(object, name)
		if !found {
			continue
		}
		s := &state{at: part.Name}
		for _, value := range d.source.about(object, part).values {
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
		if len(s.done) == 0 || len(slices.Concat(s.failed, s.gone, s.pending)) == 0 {
			continue
		}
		for _, suffix := range []string{"Reason", "Message", "Details"} {
			if reason, found := sdk.Field(object, part.Name+suffix); found && sdk.ShapeOf(reason.Type) == sdk.Scalar && len(s.failed) > 0 {
				s.reason = reason.Name
			}
		}
		d.state = s
		return
	}
}

package model

import (
	"reflect"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// resolveWait takes one of the named waits, or a call to poll.
func (s *step) resolveWait(resolved *Step) {
	switch wait := s.source.Wait; {
	case wait == nil:
	case !reflect.DeepEqual(wait, &spec.Step{Pos: wait.Pos, Call: wait.Call}):
		resolved.Until = s.nested(wait, Poll).resolve()
	case slices.Contains(spec.NamedWaits, wait.Call.Value):
		resolved.Wait = wait.Call.Value
	default:
		s.Add(wait.Pos, "wait takes %s, or a call with states or where", strings.Join(spec.NamedWaits, ", "))
	}
}

// observe adds the statements that tell the engine how the object stands.
func (s *step) observe(states []*spec.State, roots []place) {
	for _, state := range states {
		s.checkState(state)
		statement := s.observation(state, roots)
		if when := s.condition(state.When, names{}); when != nil { // ahead of the statements that overwrite the values
			s.exchange.Effects = slices.Insert(s.exchange.Effects, 0, node("only", when, statement))
		} else {
			s.exchange.Effects = append(s.exchange.Effects, statement)
		}
	}
}

func (s *step) checkState(state *spec.State) {
	s.need(state.Pos, state.At.Given() && len(state.Done) > 0, "at or done")
	all := slices.Concat(state.Done, state.Failed, state.Gone)
	for i, name := range all {
		if spec.Contains(all[:i], name.Value) {
			s.Add(name.Pos, "state %q is listed twice; it is either done, failed or gone, or in no list and so pending", name.Value)
		}
	}
	if s.role == Poll && len(state.Gone) > 0 {
		s.Add(state.Pos, "gone has no effect in a wait; list the state as done or failed")
	}
}

func (s *step) observation(state *spec.State, roots []place) *Node {
	status := node("observe")
	statement, prefix := status, ""
	if list, _, repeated := strings.Cut(state.At.Value, "[*]."); repeated {
		at, found := s.seekPath(spec.Text{Pos: state.At.Pos, Value: list}, roots)
		if !found || sdk.ShapeOf(at.Type) != sdk.Structs {
			s.Add(state.At.Pos, "%s is no list of structs", list)
			return status
		}
		statement, prefix = node("forEach", at.Node, status), list+"[*]."
		roots = []place{{Node: variable("v", sdk.Elem(at.Type))}}
	}
	addPath := func(member string, path spec.Text) {
		if path.Value = strings.TrimPrefix(path.Value, prefix); !path.Given() {
			return
		}
		if at, found := s.seekPath(path, roots); found {
			status.Members = append(status.Members, Member{member, s.decode(at, nil).text()})
		}
	}
	addStates := func(member string, states []spec.Text) {
		if len(states) > 0 {
			status.Members = append(status.Members, Member{member, &Node{Op: "texts", Names: spec.Values(states)}})
		}
	}
	addPath("State", state.At)
	addPath("Code", state.Code)
	addPath("Reason", state.Reason)
	addStates("Done", state.Done)
	addStates("Failed", state.Failed)
	addStates("Gone", state.Gone)
	return statement
}

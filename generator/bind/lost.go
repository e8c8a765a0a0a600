package bind

import (
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// describeRecovery adds what a step says about lost replies.
func (s *step) describeRecovery(literal *golang.Literal) {
	lost := s.spec.Lost
	condition, sometimes := strings.CutPrefix(lost.Value, "resend if ")
	switch {
	case lost.Given() && lost.Value != "resend" && !sometimes:
		s.Add(lost.Pos, "lost is resend, or resend if and a condition")
	case sometimes && s.role != creates:
		s.Add(lost.Pos, "lost is for the creating step; others are always sent again")
	case sometimes:
		literal.Set("ResendWhen", s.condition([]spec.Text{{Pos: lost.Pos, Value: condition}}))
	}
	literal.Flag("Resend", s.role == creates && lost.Value == "resend").Flag("HasToken", s.role == creates && s.hasToken)
	if s.spec.Find != nil {
		literal.Set("Find", s.nested(s.spec.Find, finds).describe("&resource.Step"))
	}
}

// describeFind adds how a find tells the object that was sent from others.
func (s *step) describeFind(literal *golang.Literal) {
	compare, counts := s.spec.Compare, s.spec.Counts
	literal.Texts("Compare", spec.Values(compare))
	switch highest := find(s.notes, highestNote(counts)); {
	case s.role != finds && (len(compare) > 0 || counts.Given()):
		s.Add(s.spec.Pos, "compare and counts are for a find")
	case !counts.Given():
	case len(compare) == 0 || highest == nil:
		s.Add(counts.Pos, "counts names an output in the find of a create, and goes with compare")
	case !highest.lookedUp && !s.unbound:
		s.Add(counts.Pos, "counting starts from the highest %s so far; add a lookup that returns it ahead of the creating step", counts.Value)
	default:
		literal.Text("Counts", counts.Value).Text("Above", highest.Name)
	}
}

func highestNote(counts spec.Text) string { return "highest_" + counts.Value }

// countNotes returns a note for the output that a find counts by, in which a lookup leaves the highest number so far.
func countNotes(s *spec.Spec) (notes spec.Map[*spec.Field]) {
	for _, step := range s.Create {
		if step.Find == nil || s.Outputs.Get(step.Find.Counts.Value) == nil {
			continue
		}
		counts := step.Find.Counts
		output := s.Outputs.Get(counts.Value)
		note := &spec.Field{API: output.API, As: output.As, Is: []spec.Text{{Value: "unread"}}}
		if len(note.API) == 0 {
			note.API = []spec.Text{counts}
		}
		notes = append(notes, spec.Entry[*spec.Field]{Key: spec.Text{Pos: counts.Pos, Value: highestNote(counts)}, Value: note})
	}
	return notes
}

// describeTimes adds the values that say how old an object is.
func (r *Resource) describeTimes(literal *golang.Literal) {
	name := func(text spec.Text) string {
		if text.Given() {
			r.checkName(text)
		}
		return text.Value
	}
	literal.Text("CreatedAt", name(r.Spec.CreatedAt)).Text("ModifiedAt", name(r.Spec.ModifiedAt))
}

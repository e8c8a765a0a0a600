package bind

import (
	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// describeRecovery adds what a step says about lost replies.
func (s *step) describeRecovery(literal *golang.Literal) {
	source := s.spec
	if s.role != finds && (len(source.Compare) > 0 || source.Counts.Given()) {
		s.Add(source.Pos, "compare and counts are for a find")
	}
	if s.role != creates && len(source.ResendWhen) > 0 {
		s.Add(source.Pos, "resend_when is for the creating step")
	}
	if source.Counts.Given() || source.Above.Given() {
		if len(source.Compare) == 0 || !source.Counts.Given() || !source.Above.Given() {
			s.Add(source.Pos, "counts, above and compare go together")
		} else {
			s.attributes([]spec.Text{source.Counts, source.Above})
		}
	}
	literal.Set("ResendWhen", s.condition(source.ResendWhen)).Texts("Compare", spec.Values(source.Compare)).
		Text("Counts", source.Counts.Value).Text("Above", source.Above.Value)
}

package spec

import "slices"

// expand turns each update step with clear or untag into the two plain steps that it stands for.
func (s *Spec) expand(problems *Problems) {
	var steps []*Step
	for _, step := range s.Update {
		switch {
		case step.Untag.Given():
			steps = append(steps, step.tagSteps()...)
		case step.Clear.Given() && len(step.Fields) == 1:
			steps = append(steps, step.clearSteps()...)
		default:
			steps = append(steps, step)
		}
	}
	s.Update = steps
	for _, step := range s.Steps() {
		if step.Clear.Given() || step.Untag.Given() {
			problems.Add(step.Pos, "clear is for an update step with one name in its fields, and untag for an update step with no clear")
		}
	}
}

// clearSteps gives both calls the step's with, and leaves its hooks and rules to the first.
func (s Step) clearSteps() []*Step {
	name := s.Fields[0].Value
	clearing := &Step{Pos: s.Pos, Call: s.Clear, SDK: s.SDK, With: s.With, Wait: s.Wait, Triggers: s.Fields, When: s.whenAlso("!" + name)}
	s.Clear, s.When = Text{}, s.whenAlso(name)
	return []*Step{&s, clearing}
}

// tagSteps removes first, so that the tags never pass the cloud's limit on the way.
func (s Step) tagSteps() []*Step {
	text := func(value string) Text { return Text{s.Untag.Pos, value} }
	with := func(part, template string) Map[Text] {
		return append(slices.Clone(s.With), Entry[Text]{text(part), text(template)})
	}
	tags := List[Text]{text("tags_all")}
	untag := &Step{
		Pos: s.Pos, Call: s.Untag, SDK: s.SDK, Triggers: tags,
		When: s.whenAlso("tags_all|removed"), With: with("TagKeys", "{tags_all|removed}"),
	}
	s.Untag, s.Fields, s.When, s.With = Text{}, tags, s.whenAlso("tags_all|added"), with("Tags", "{tags_all|added}")
	return []*Step{untag, &s}
}

// whenAlso returns the step's conditions, each with one more test.
func (s Step) whenAlso(test string) (conditions List[Text]) {
	for _, condition := range s.When {
		conditions = append(conditions, Text{condition.Pos, test + " && " + condition.Value})
	}
	if conditions == nil {
		return List[Text]{{s.Pos, test}}
	}
	return conditions
}

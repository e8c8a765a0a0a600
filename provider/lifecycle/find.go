package lifecycle

import (
	"context"

	"terraform.local/steady/provider/convert"
)

// find runs the step's Find on a copy of the values, and returns "not found" unless it shows what was sent.
// Numbered objects are tried in turn, since others may have been added before or after ours.
func (w *writer) find(ctx context.Context, onMissing *Rule) (*Data, error) {
	step := w.step.Find
	for number := w.Int(step.Above) + 1; ; number++ {
		candidate := w.fork()
		for _, name := range step.Compare {
			candidate.Set(name, convert.Value{})
		}
		if step.Counts != "" {
			candidate.Set(step.Counts, convert.From(number))
		}
		if err := candidate.run(ctx, step, onMissing); err != nil {
			return nil, err
		}
		if w.Mismatch(candidate.Object, step.Compare, false) == "" && !candidate.madeByAnother() {
			return candidate, nil
		}
		if step.Counts == "" {
			return nil, NotFound("the cloud does not hold what was sent")
		}
	}
}

// madeByAnother reports a numbered object of another resource in this run, which may have sent the same values.
func (d *Data) madeByAnother() bool {
	_, made := d.session.numbered.Load(d.resource.Type + d.Format(d.resource.ID).String())
	return made
}

package resource

import (
	"context"
	"slices"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// findsByReading reports whether looking for the object takes no call beyond the one that reads it back.
func (w *writer) findsByReading() bool {
	return w.step.Find == nil || w.step.Find.Call == w.resource.Read[0].Call
}

// search looks for what the step makes, on a copy of the values, and gives "not found" unless it shows what was sent.
// Numbered objects are tried in turn, since others may have been added before or after ours. Ahead of the first send
// that only finds the last number, in case the lookup lagged.
func (w *writer) search(ctx context.Context, onMissing *fault.Rule, optional bool) (*Data, error) {
	step, read := w.step.Find, func(ctx context.Context, d *Data) error { return d.attempt(ctx, w.step.Find) }
	if step == nil {
		step, read = w.resource.Read[0], func(ctx context.Context, d *Data) error { d.assignID(); return d.readFirst(ctx) }
	}
	baseline, _ := w.Baseline()
	for number := max(w.Int(step.Above), baseline) + 1; ; number++ {
		var candidate *Data
		r := &retrier{Data: w.Data, step: step, onMissing: onMissing, optional: optional}
		if err := r.persist(ctx, func(ctx context.Context) error {
			candidate = w.fork()
			for _, name := range step.Compare {
				candidate.Set(name, value.Value{})
			}
			if step.Counts != "" {
				candidate.Set(step.Counts, value.From(number))
			}
			return read(ctx, candidate)
		}); err != nil {
			return nil, err
		}
		if step.Counts != "" && w.sends == notRun {
			w.SetBaseline(number)
			continue
		}
		if w.Mismatch(candidate.Object, step.Compare, false) == "" && (step.Counts == "" || !candidate.HeldByAnother()) {
			return candidate, nil
		}
		if step.Counts == "" {
			return nil, fault.NotFound("the cloud does not hold what was sent")
		}
	}
}

// readRequired reads the required arguments that the first read step lacks, since they tell whose object this is.
func (d *Data) readRequired(ctx context.Context) error {
	required := func(name string) bool { return d.schema[name] != nil && d.schema[name].Required }
	for _, step := range d.resource.Read[1:] {
		if step.allowed(d) && slices.ContainsFunc(step.Fields, required) {
			if err := d.run(ctx, step, outlastLag); err != nil {
				return err
			}
		}
	}
	return nil
}

// differsIn names a value in which a found object is not what the step sent.
func (w *writer) differsIn(found *Data) string {
	if w.contentDiffers(found) {
		return "content"
	}
	later := w.resource.Create[slices.Index(w.resource.Create, w.step)+1:]
	awaited, failed := found.readiness()
	unfinished := awaited != "" || failed != nil // such an object may show only some of its settings
	return w.Mismatch(found.Object, w.arguments(w.step.Fields, later), unfinished)
}

// arguments lists what a configuration sets or a step sends, less what the steps in except send.
func (d *Data) arguments(sent []string, except []*Step) (names []string) {
	for name, s := range d.schema {
		if (value.IsArgument(s) || slices.Contains(sent, name)) && !d.followsContent(name) &&
			!slices.ContainsFunc(except, func(step *Step) bool { return slices.Contains(step.Fields, name) }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

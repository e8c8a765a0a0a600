package resource

import "context"

// Repeat runs the present step once more, under its rules and while its lock is still held. It is for a hook that finds
// in a reply something to take back. The hook leaves a note, by which the step's hooks know the second run.
func (d *Data) Repeat(ctx context.Context) error {
	step := d.step
	return d.Call(ctx, step.Call, func(ctx context.Context) error { return step.Run(ctx, d) })
}

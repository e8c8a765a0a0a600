package resource

import (
	"context"
	"slices"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// look runs the first read step, which says whether the object exists and how it stands, on a copy of the values.
func (d *Data) look(ctx context.Context, onMissing *fault.Rule) (*Data, error) {
	var found *Data
	err := (&retrier{Data: d, step: d.resource.Read[0], onMissing: onMissing}).persist(ctx, func(ctx context.Context) error {
		found = d.fork()
		return found.readFirst(ctx)
	})
	return value.If(err == nil, found), err
}

func (d *Data) readFirst(ctx context.Context) error {
	step := d.resource.Read[0]
	if !step.allowed(d) {
		return nil
	}
	err := d.attempt(ctx, step)
	for _, s := range d.statuses {
		if err == nil && slices.Contains(s.Gone, s.State) {
			err = fault.NotFound("the object is in state %q", s.State)
		}
	}
	return err
}

func (d *Data) readRest(ctx context.Context, onMissing *fault.Rule) error {
	for _, step := range d.resource.Read[1:] {
		if !step.allowed(d) {
			d.clearIfRead(step)
		} else if err := d.run(ctx, step, onMissing); err != nil {
			return err
		}
	}
	d.complete = true
	return nil
}

// clearIfRead empties the attributes of a read step that has nothing to read.
func (d *Data) clearIfRead(step *Step) {
	if slices.Contains(d.resource.Read, step) && !d.resource.DataSource {
		for _, name := range step.Fields {
			d.Set(name, value.Value{})
		}
	}
}

// awaitShown reads the whole object, until it lacks nothing.
func (d *Data) awaitShown(ctx context.Context, lacking func(found *Data) (awaited string)) error {
	began := time.Now()
	return d.waitFor(ctx, d.resource.Read[0], func(ctx context.Context) (string, error) {
		found, err := d.look(ctx, outlastLag)
		if err != nil {
			return "", err
		}
		d.seen = found
		if err := found.readRest(ctx, outlastLag); err != nil || time.Since(began) > staleReads {
			return "", err
		}
		return lacking(found), nil
	})
}

// refresh empties the id if the object is gone, and only then.
func (d *Data) refresh(ctx context.Context) error {
	if !d.resource.DataSource {
		if err := d.checkOwner(ctx); err != nil {
			return err
		}
	} else if err := d.runHooks(ctx, d.resource.Plan); err != nil { // a data source has no plan of its own
		return err
	}
	d.deriveAhead()
	found, err := d.look(ctx, d.doubtMissing())
	if d.IsNotFound(err) && !d.resource.DataSource {
		d.SetString("id", "")
		return d.checkGone()
	}
	if err == nil {
		err = found.readRest(ctx, d.doubtMissing())
	}
	if err != nil {
		return err
	}
	for _, name := range found.Written() {
		d.Take(name, found.Object)
	}
	for name, s := range d.schema {
		if s.Default != nil { // state from an import or from the official provider may lack it
			d.Take(name, d.Object)
		}
	}
	d.derive()
	d.refreshContent(ctx)
	if d.resource.DataSource {
		d.assignID()
	} else {
		d.noteRefreshed()
		d.fork().noteInState(false)
	}
	return nil
}

// Reread is Call for a read of an object in state, whose "not found" is doubted as that of a refresh is.
func (d *Data) Reread(ctx context.Context, name string, read func(context.Context) error) error {
	return d.call(ctx, name, d.doubtMissing(), read)
}

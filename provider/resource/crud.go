package resource

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

func (d *Data) create(ctx context.Context) error {
	d.generateNames()
	d.deriveAhead()
	var made time.Time
	for _, step := range d.resource.Create {
		var err error
		switch {
		case step.Creates && !step.allowed(d): // what the configuration asks for is there without a call
			d.assignID()
			d.claim()
		case step.Creates:
			if err = d.pinContent(ctx); err == nil {
				_, err = d.write(ctx, step, nil)
			}
			made = time.Now()
		case d.ID() == "" && step.allowed(d):
			err = d.run(ctx, step, nil)
		case step.due(d):
			_, err = d.write(ctx, step, outlastLag)
		}
		if err != nil {
			d.absorb(d.seen)
			return err
		}
	}
	if err := d.readBack(ctx, func(*Data) string { return "" }); err != nil {
		return err
	}
	if c := d.resource.Content; c != nil {
		d.plan.memo.Deployed = d.String(c.Reported)
	}
	sleep(ctx, d.resource.Hold-time.Since(made)) // the object is whole, so an interrupt here is no error
	return nil
}

func (d *Data) update(ctx context.Context) (err error) {
	d.emptyAlternatives()
	planned := d.Clone()
	if err := d.pinContent(ctx); err != nil {
		d.revert(d.resource.Update)
		return err
	}
	var sent, moving []string
	var ran []*Step // or may have
	defer func() { d.noteDeployed(ran, err) }()
	for i, step := range d.resource.Update {
		if !step.due(d) {
			continue
		}
		sends, err := d.write(ctx, step, outlastLag)
		if sends != notRun {
			ran = append(ran, step)
		}
		if err != nil {
			if sends >= accepted && step.Find != nil { // it must not be sent twice
				i++
			}
			d.revert(d.resource.Update[i:])
			d.revertUnowned()
			d.derive()
			return err
		}
		sent = append(sent, step.Fields...)
		if d.sentNewContent(step) && !slices.ContainsFunc(step.Changes, func(name string) bool { return d.replied[name] }) {
			moving = step.Changes
		}
	}
	if len(ran) == 0 && d.seen == nil {
		d.derive()
		return nil // only settings of our own changed
	}
	sent = slices.DeleteFunc(sent, func(name string) bool {
		cloudsOwn := d.resource.changes(name) && !d.Configured(name) // its old value is no measure
		return !planned.Changed(name) || d.followsContent(name) || cloudsOwn
	})
	return d.readBack(ctx, func(found *Data) string { return cmp.Or(d.lagging(found, sent), d.unmoved(found, moving)) })
}

// revert keeps the change in the next plan: SDKv2 would save the planned values although the update failed.
func (d *Data) revert(undone []*Step) {
	for _, step := range undone {
		for _, name := range step.Fields {
			if d.Revert(name); name == ContentHash {
				d.revertContent()
			}
		}
		for _, name := range step.Triggers {
			if name = value.RootName(name); d.schema[name] != nil && value.IsArgument(d.schema[name]) {
				d.Revert(name) // not an attribute that an earlier step has set
			}
		}
	}
}

// revertUnowned takes back what reaches the cloud only through a plan hook, such as labels. The next plan needs their
// old values to know what to remove.
func (d *Data) revertUnowned() {
	for name, s := range d.schema {
		owns := func(step *Step) bool {
			return slices.Contains(step.Fields, name) || slices.Contains(step.Changes, name)
		}
		if s.Type == schema.TypeMap && !slices.ContainsFunc(d.resource.Update, owns) {
			d.Revert(name)
		}
	}
}

// staleReads is how long an update waits for reads to show it. Past that the difference is the cloud's own, and the
// next plan reports it.
const staleReads = 10 * time.Second

// readBack ends a create or update with the object as the cloud has it.
func (d *Data) readBack(ctx context.Context, lacking func(found *Data) (awaited string)) (err error) {
	if d.seen != nil && !d.seen.complete {
		err = d.seen.readRest(ctx, outlastLag)
	}
	if err == nil && (d.seen == nil || lacking(d.seen) != "") {
		err = d.awaitShown(ctx, lacking)
	}
	d.absorb(d.seen)
	return err
}

// absorb takes what a read after a write found. Values that were sent or replied stay, since the read may lag.
func (d *Data) absorb(found *Data) {
	if found != nil {
		for _, name := range found.Written() {
			s := d.schema[name]
			configured := s != nil && d.Configured(name) && !value.IsBlock(s) && !d.followsContent(name)
			if !configured && !d.replied[name] {
				d.Take(name, found.Object)
			}
		}
	}
	if d.ID() != "" {
		d.derive()
		d.announceStored()
	}
}

func (d *Data) refusal() error {
	for _, refusal := range d.resource.Refusals {
		if refusal.When(d) {
			return errors.New(refusal.Message)
		}
	}
	return nil
}

func (d *Data) kept() bool { return d.resource.Keep != nil && d.resource.Keep(d) }

func (d *Data) destroy(ctx context.Context) error {
	if err := d.refusal(); err != nil || d.kept() {
		return err
	}
	keys := d.keys()
	unlock, err := d.lockObject(ctx, keys[0])
	if err != nil {
		return err
	}
	defer unlock()
	if d.HeldByAnother() { // as under create_before_destroy, where the new object has the old one's key
		return d.remove(ctx, true)
	}
	if err := d.remove(ctx, false); err != nil {
		return err
	}
	for _, key := range keys {
		d.session.registry.deleted.put(key, true)
	}
	return nil
}

// remove deletes the object, or what is left of one that is superseded. One that is already gone is no error.
func (d *Data) remove(ctx context.Context, superseded bool) error {
	for _, step := range d.resource.Delete {
		if step.Superseded != superseded || !step.allowed(d) {
			continue
		}
		if _, err := d.write(ctx, step, d.doubtMissing()); err != nil && !d.IsNotFound(err) {
			return err
		}
	}
	return nil
}

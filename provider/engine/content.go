package engine

import (
	"context"
	"slices"
	"time"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/retry"
	"terraform.local/steady/provider/value"
)

// Upload implements resource.Engine.
func (op *operation) Upload(d *resource.Data) content.Upload { return op.of(d).deployment().Upload }

// deployment is for a resource that has content.
func (o *object) deployment() content.Deployment {
	c := o.Resource.Content
	return o.engine.content.Deployment(content.Subject{
		Spec: &c.Spec, Schema: o.Schema, Values: o.Object, Record: &o.Private.Record,
		Creating: o.Creating(), Refreshing: o.Refreshing(), Imported: o.Imported(),
		Stat:   func(ctx context.Context) (string, error) { return statSource(ctx, o) },
		Opaque: func(values *value.Object) bool { return c.OpaqueWhen != nil && c.OpaqueWhen(o.View(values)) },
	})
}

func statSource(ctx context.Context, o *object) (marker string, _ error) {
	step := &resource.Step{Call: "looking at " + o.Content().Object(), Ignore: []fault.Match{{Status: []int{301, 400, 403, 404}}}}
	step.Run = func(ctx context.Context, d *resource.Data) (err error) {
		marker, err = o.Resource.Content.Stat(ctx, d)
		return err
	}
	err := o.run(ctx, step, resource.NotFoundIsFinal)
	return marker, err
}

// followsContent reports an attribute that describes the bytes, and so is not compared with what was sent.
func (op *operation) followsContent(name string) bool {
	c := op.Resource.Content
	return c != nil && (name == content.Hash || name == c.Reported)
}

func uploads(step *resource.Step) bool { return slices.Contains(step.Fields, content.Hash) }

func sentNewContent(o *object, step *resource.Step) bool {
	return uploads(step) && o.String(content.Hash) != o.Old(content.Hash).String()
}

func planContent(ctx context.Context, o *object) error {
	if o.Resource.Content == nil {
		return nil
	}
	due := func(step *resource.Step) bool { return uploads(step) && o.needs(step) }
	return o.deployment().Plan(ctx, content.Plan{
		Title: title(o), Refreshed: o.wasRefreshed(), Unknown: o.PlanUnknown, Unchanged: o.PlanUnchanged,
		UploadDue: func() bool { return slices.ContainsFunc(o.Resource.Update, due) },
	})
}

// pinContent settles which bytes this apply uploads, before it does.
func pinContent(ctx context.Context, o *object) error {
	c := o.Resource.Content
	if c == nil {
		return nil
	}
	deployment := o.deployment()
	deployment.IgnoreMove()
	if deployment.YieldsToOutsideCode() && !o.Resource.MovesID() {
		if err := spareOutsideCode(ctx, o); err != nil {
			return err
		}
	}
	// A call that can take a local file always needs the source. The others take a mask, and need it only to store its new place.
	needsSource := func(step *resource.Step) bool {
		moves := func(name string) bool { return slices.Contains(step.Fields, name) && o.Changed(name) }
		return uploads(step) && o.needs(step) && (c.File != "" || slices.ContainsFunc(c.Arguments(), moves))
	}
	return deployment.Pin(ctx, slices.ContainsFunc(o.Resource.Update, needsSource))
}

// spareOutsideCode drops the deployment if other code has gone live since the last refresh.
// One read proves nothing: it may lag behind our own last deployment, or behind theirs.
func spareOutsideCode(ctx context.Context, o *object) error {
	marker := o.Resource.Content.Reported
	for same, other := 0, 0; ; {
		found, err := o.get(ctx, resource.ExpectInState)
		if err != nil {
			return err
		}
		if same++; found.String(marker) != o.Old(marker).String() {
			same, other = 0, other+1
		}
		switch confirmations {
		case same:
			return nil
		case other:
			o.deployment().Drop()
			o.lastRead = found
			o.Warn("Other code was deployed from outside since the last refresh, so the source's new bytes were not deployed.")
			return nil
		}
		retry.Sleep(ctx, retry.Interval(time.Since(o.Start))) // the next read reports an interrupt
	}
}

// predatesUpload reports a read from before an upload that had no reply of its own: all that the upload changes is as it was.
func predatesUpload(o, found *object, changes []string) (awaited string) {
	moved := slices.ContainsFunc(changes, func(name string) bool { return found.String(name) != o.Old(name).String() })
	return value.If(len(changes) > 0 && !moved, "the new content to read back")
}

// noteUploads records whose code is live after an update, which may have failed.
func noteUploads(o *object, ran []*resource.Step, err error) {
	for _, step := range ran {
		if uploads(step) {
			marker := o.Resource.Content.Reported
			o.deployment().NoteUpload(slices.Contains(step.Changes, marker), err != nil || sentNewContent(o, step) && !o.replied[marker])
		}
	}
}

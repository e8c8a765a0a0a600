package engine

import (
	"context"
	"slices"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// refresh empties the id if the object is gone, and only then.
func refresh(ctx context.Context, o *object) error {
	owner := recordedOwner(o)
	if err := checkOwner(ctx, o, owner); err != nil {
		return err
	}
	deriveAhead(o)
	found, err := o.get(ctx, resource.ExpectInState)
	if o.IsNotFound(err) {
		o.SetString("id", "")
		return checkGone(o, owner)
	}
	if err == nil {
		err = completeRead(ctx, o, found)
	}
	if err != nil {
		return err
	}
	if o.Resource.Content != nil {
		o.deployment().Refresh(ctx)
	}
	o.noteRefreshed()
	noteInState(o.clone(), false)
	return nil
}

// readDataSource signs in only to explain a failure, since some data sources need no credentials.
func readDataSource(ctx context.Context, o *object) (err error) {
	defer func() { err = blameSignIn(ctx, o, err) }()
	if err := loadSettings(ctx, o); err != nil {
		return err
	}
	if err := runHooks(ctx, o, o.Resource.Plan); err != nil { // a data source has no plan of its own
		return err
	}
	deriveAhead(o)
	found, err := o.get(ctx, resource.ExpectInState)
	if err == nil {
		err = completeRead(ctx, o, found)
	}
	if err == nil {
		o.assignID()
	}
	return err
}

// completeRead reads the rest of what was found, and takes all of it into state.
func completeRead(ctx context.Context, o, found *object) error {
	if err := found.readRest(ctx, resource.ExpectInState); err != nil {
		return err
	}
	for _, name := range found.Written() {
		o.Take(name, found.Object)
	}
	for name, s := range o.Schema {
		if s.Default != nil { // state from an import or from the official provider may lack it
			o.Take(name, o.Object)
		}
	}
	derive(o)
	return nil
}

// get runs the first read step, which says whether the object exists and how it stands, on a copy of the values.
func (o *object) get(ctx context.Context, onNotFound resource.OnNotFound) (*object, error) {
	var found *object
	err := o.newCall(o.Resource.Read[0], onNotFound).retry(ctx, func(ctx context.Context) error {
		found = o.clone()
		return found.readFirst(ctx)
	})
	return value.If(err == nil, found), err
}

func (o *object) readFirst(ctx context.Context) error {
	step := o.Resource.Read[0]
	if !o.allows(step) {
		return nil
	}
	err := o.attempt(ctx, step)
	for _, s := range o.Observed {
		if err == nil && slices.Contains(s.Gone, s.State) {
			err = fault.NotFound("the object is in state %q", s.State)
		}
	}
	return err
}

func (o *object) readRest(ctx context.Context, onNotFound resource.OnNotFound) error {
	for _, step := range o.Resource.Read[1:] {
		if !o.allows(step) {
			clearIfRead(o, step)
		} else if err := o.run(ctx, step, onNotFound); err != nil && (!onlyTags(o, step) || !refusesTags(o, err)) {
			return err
		}
	}
	o.complete = true
	return nil
}

// clearIfRead empties the attributes of a read step that has nothing to read.
func clearIfRead(o *object, step *resource.Step) {
	if slices.Contains(o.Resource.Read, step) && !o.Resource.DataSource {
		for _, name := range step.Fields {
			o.Set(name, value.Value{})
		}
	}
}

// readBack ends a create or update with the object as the cloud has it. lacking says what a read has yet to show.
func readBack(ctx context.Context, o *object, lacking func(found *object) (awaited string)) (err error) {
	if o.lastRead != nil && !o.lastRead.complete {
		err = o.lastRead.readRest(ctx, resource.AwaitVisible)
	}
	if err == nil && (o.lastRead == nil || lacking(o.lastRead) != "") {
		err = awaitShown(ctx, o, lacking)
	}
	mergeLastRead(o)
	return err
}

// mergeLastRead takes what a read after a write found. Values that were sent or replied stay, since the read may lag.
func mergeLastRead(o *object) {
	if found := o.lastRead; found != nil {
		for _, name := range found.Written() {
			s := o.Schema[name]
			configured := s != nil && o.Configured(name) && !value.IsBlock(s) && !o.followsContent(name)
			if !configured && !o.replied[name] {
				o.Take(name, found.Object)
			}
		}
	}
	if o.ID() == "" {
		return
	}
	if derive(o); o.Resource.Content != nil {
		o.deployment().Publish()
	}
}

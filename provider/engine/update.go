package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// update runs the steps whose fields changed, and then reads until the cloud shows the changes.
func update(ctx context.Context, o *object) (err error) {
	steps := o.Resource.Update
	planned, err := prepareUpdate(ctx, o)
	if err != nil {
		revert(o, steps)
		return err
	}
	var (
		ran    []*resource.Step // or may have
		sent   []string
		moving []string // what an upload changes, if its reply held none of that
	)
	defer func() { noteUploads(o, ran, err) }()
	for i, step := range steps {
		state, err := writeIfNeeded(ctx, o, step)
		if state != unsent {
			ran = append(ran, step)
		}
		if err != nil {
			if state >= accepted && step.Find != nil { // it must not be sent twice
				i++
			}
			revert(o, steps[i:])
			revertUnowned(o)
			derive(o)
			return err
		}
		if state == unsent {
			continue
		}
		sent = append(sent, step.Fields...)
		if sentNewContent(o, step) && !slices.ContainsFunc(step.Changes, func(name string) bool { return o.replied[name] }) {
			moving = step.Changes
		}
	}
	if len(ran) == 0 && o.lastRead == nil {
		derive(o)
		return nil // only settings of our own changed
	}
	sent = slices.DeleteFunc(sent, func(name string) bool {
		cloudChooses := o.Resource.Changes(name) && !o.Configured(name) // so there is no value to wait for
		return !planned.Changed(name) || o.followsContent(name) || cloudChooses
	})
	return readBack(ctx, o, func(found *object) string { return cmp.Or(lagging(o, found, sent), predatesUpload(o, found, moving)) })
}

// prepareUpdate settles what is to be sent, and returns the values as they were planned.
func prepareUpdate(ctx context.Context, o *object) (planned *value.Object, err error) {
	defer value.Catch(&err)
	unknownMaps := resumePlan(o)
	if err := setUp(ctx, o); err != nil {
		return nil, err
	}
	if err := replanMaps(ctx, o, unknownMaps); err != nil {
		return nil, err
	}
	emptyAlternatives(o)
	planned = o.Clone()
	return planned, pinContent(ctx, o)
}

func writeIfNeeded(ctx context.Context, o *object, step *resource.Step) (_ writeState, err error) {
	defer value.Catch(&err)
	if !o.needs(step) {
		return unsent, nil
	}
	state, err := write(ctx, o, step, resource.AwaitVisible)
	if goesWithoutTags(o, step, err) {
		return unsent, nil
	}
	return state, err
}

// resumePlan picks up what the plan left unknown. Those attributes keep their old values unless the update sets them.
func resumePlan(o *object) (unknownMaps []string) {
	for name, s := range o.Schema {
		if !o.request.Now.GetAttr(name).IsKnown() {
			o.Revert(name)
			o.MarkChanged(name, true)
			if s.Type == schema.TypeMap && !o.Resource.Changes(name) {
				unknownMaps = append(unknownMaps, name)
			}
		}
	}
	for _, name := range o.Private.Assumed {
		o.MarkChanged(name, false)
	}
	return unknownMaps
}

// replanMaps works out the maps that the plan left unknown because of emptiesEntry.
func replanMaps(ctx context.Context, o *object, unknown []string) error {
	if len(unknown) == 0 {
		return nil
	}
	planned := o.clone()
	if err := runHooks(ctx, planned, o.Resource.Plan); err != nil {
		return err
	}
	for _, name := range unknown {
		o.Take(name, planned.Object)
	}
	return nil
}

// revert keeps the change in the next plan: SDKv2 would save the planned values although the update failed.
func revert(o *object, undone []*resource.Step) {
	for _, step := range undone {
		for _, name := range step.Fields {
			if o.Revert(name); name == content.Hash {
				o.deployment().Revert()
			}
		}
		for _, name := range step.Triggers {
			if name = value.RootName(name); o.Schema[name] != nil && value.IsArgument(o.Schema[name]) {
				o.Revert(name) // not an attribute that an earlier step has set
			}
		}
	}
}

// revertUnowned takes back what reaches the cloud only through a plan hook, such as labels. The next plan needs their
// old values to know what to remove.
func revertUnowned(o *object) {
	for name, s := range o.Schema {
		if s.Type == schema.TypeMap && !sentBy(o.Resource.Update, name) && !o.Resource.Changes(name) {
			o.Revert(name)
		}
	}
}

package resource

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// defaultTimeout is SDKv2's own, for the work that has no entry in a timeouts block.
const defaultTimeout = 20 * time.Minute

// binding joins a Resource to SDKv2, whose meta is the Session.
type binding struct {
	*Resource
	schema func() value.Schema
}

// SDK returns the resource as SDKv2 serves it.
func (r *Resource) SDK() *schema.Resource {
	b := binding{r, sync.OnceValue(r.Schema)}
	served := &schema.Resource{
		Description:        r.Description,
		SchemaFunc:         sync.OnceValue(b.servedSchema),
		Timeouts:           r.Timeouts.sdk(),
		ReadWithoutTimeout: b.handler(refreshing, (*Data).refresh),
	}
	if r.DataSource {
		return served
	}
	served.SchemaVersion, served.Identity, served.CustomizeDiff = r.SchemaVersion, r.identity(), b.plan
	served.ResourceBehavior.MutableIdentity = r.Identity != nil // checkOwner has the plainer message
	served.CreateWithoutTimeout = b.handler(creating, (*Data).create)
	served.DeleteWithoutTimeout = b.handler(deleting, (*Data).destroy)
	served.UpdateWithoutTimeout = b.handler(updating, (*Data).update)
	if len(r.ImportIDs) > 0 {
		served.Importer = &schema.ResourceImporter{StateContext: b.importState}
	}
	if len(r.Update) == 0 && !changesInPlace(b.schema()) {
		served.UpdateWithoutTimeout = nil // SDKv2 refuses an update that nothing can cause
	}
	return served
}

func changesInPlace(attributes value.Schema) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(attributes)), func(s *schema.Schema) bool { return value.IsArgument(s) && !s.ForceNew })
}

func (t Timeouts) sdk() *schema.ResourceTimeout {
	declared := func(timeout time.Duration) *time.Duration { return value.If(timeout > 0, &timeout) }
	return value.If(t != Timeouts{}, &schema.ResourceTimeout{
		Create: declared(t.Create), Read: declared(t.Read), Update: declared(t.Update), Delete: declared(t.Delete),
	})
}

func (b binding) begin(ctx context.Context, meta any, phase phase, timeout time.Duration, values *value.Object) (context.Context, *Data, context.CancelFunc) {
	d := &Data{Object: values, task: &task{
		resource: b.Resource, schema: b.schema(), session: meta.(*Session), phase: phase, began: time.Now(), timeout: timeout,
		replied: map[string]bool{}, owner: map[string]string{}, plan: planner{memo: memoOf(ctx)},
	}}
	ctx, cancel := withTimeout(d.replies.attach(ctx), timeout)
	return ctx, d, cancel
}

func (b binding) handler(phase phase, work func(*Data, context.Context) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, state *schema.ResourceData, meta any) diag.Diagnostics {
		before, now, config := state.GetRawState(), state.GetRawPlan(), state.GetRawConfig()
		switch {
		case b.DataSource:
			before, now = cty.NilVal, config
		case phase == refreshing || phase == deleting:
			now, config = before, cty.NilVal
		}
		ctx, d, cancel := b.begin(ctx, meta, phase, state.Timeout(string(phase)), b.values(before, now, config))
		defer cancel()
		var unknownMaps []string
		if phase == updating {
			unknownMaps = d.resumePlan(now)
		}
		d.noteOwner(state)
		err := d.getReady(ctx, unknownMaps)
		if err == nil {
			err = cmp.Or(value.Try(func() error { return work(d, ctx) }), value.Unstored(d.Object))
		} else if phase == updating {
			d.revert(b.Update)
		}
		if phase == creating || phase == updating {
			d.plan.memo.Written = time.Now().UTC().Truncate(time.Second)
		}
		if err != nil && b.DataSource { // not ahead of the read, since some need no credentials
			err = d.blameSignIn(ctx, err)
		}
		runFails, err := d.tellOnce(err)
		if runFails && phase == refreshing {
			d.plan.memo.Skipped = true
			d.noteRefreshed()
		}
		if err == nil || phase != refreshing {
			err = errors.Join(err, d.save(state, now))
		}
		return d.diagnostics(err)
	}
}

func (d *Data) getReady(ctx context.Context, unknownMaps []string) (err error) {
	if !d.resource.DataSource {
		err = d.signIn(ctx)
	}
	if err == nil {
		err = d.prepare(ctx)
	}
	if err == nil {
		err = d.replanMaps(ctx, unknownMaps)
	}
	return err
}

// resumePlan picks up what the plan left unknown. Those attributes keep their old values unless the update sets them.
func (d *Data) resumePlan(planned cty.Value) (unknownMaps []string) {
	for name, s := range d.schema {
		if !planned.GetAttr(name).IsKnown() {
			d.Revert(name)
			d.MarkChanged(name, true)
			if s.Type == schema.TypeMap && !d.resource.changes(name) {
				unknownMaps = append(unknownMaps, name)
			}
		}
	}
	for _, name := range d.plan.memo.Assumed {
		d.MarkChanged(name, false)
	}
	return unknownMaps
}

// save leaves an unset argument null, as generated configuration and the official providers expect.
func (d *Data) save(state *schema.ResourceData, started cty.Value) error {
	state.SetId(d.ID())
	d.saveIdentity(state)
	return value.Save(d.Object, slices.DeleteFunc(d.Written(), func(name string) bool {
		s := d.schema[name]
		return s != nil && !s.Computed && s.Default == nil && !d.Is(name) && (started.IsNull() || started.GetAttr(name).IsNull())
	}), state.Set)
}

func (b binding) plan(ctx context.Context, diff *schema.ResourceDiff, meta any) (err error) {
	defer value.Catch(&err)
	values := b.values(diff.GetRawState(), diff.GetRawPlan(), diff.GetRawConfig())
	ctx, d, cancel := b.begin(ctx, meta, planning, defaultTimeout, values)
	defer cancel()
	runFails, err := d.tellOnce(d.signIn(ctx))
	if err == nil || runFails {
		runFails, err = d.tellOnce(d.blameSignIn(ctx, d.makePlan(ctx)))
	}
	// With no refresh before it, this may be the plan during an apply, which must not differ from the approved one.
	if runFails && d.wasRefreshed() {
		return nil
	} else if err == nil {
		d.noteReplacement()
		err = d.followParents(ctx)
	}
	if err = cmp.Or(err, value.Unstored(d.Object)); err != nil {
		return errors.New(d.explain(err))
	}
	return d.savePlan(diff)
}

func (b binding) importState(ctx context.Context, state *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	ctx, d, cancel := b.begin(ctx, meta, refreshing, defaultTimeout, b.values(cty.NilVal, cty.NilVal, cty.NilVal))
	defer cancel()
	err := d.signIn(ctx)
	if err == nil {
		err = cmp.Or(value.Try(func() error { return d.importObject(ctx, state) }), value.Unstored(d.Object))
	}
	if _, err = d.tellOnce(err); err != nil {
		return nil, errors.New("Cannot import " + b.Type + ": " + d.explain(err))
	}
	return []*schema.ResourceData{state}, d.save(state, cty.NilVal)
}

func (b binding) values(before, now, config cty.Value) *value.Object {
	return value.NewObject(b.schema(), before, now, config, slices.Concat(b.Notes, b.Variables, []string{"item", value.Importing})...)
}

// Scratch returns the value of that type which the hooks of one operation share.
func Scratch[T any](d *Data) *T {
	shared, _ := d.scratch.LoadOrStore((*T)(nil), new(T))
	return shared.(*T)
}

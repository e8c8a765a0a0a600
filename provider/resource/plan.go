package resource

import (
	"context"
	"slices"

	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// planner gathers what a plan decides besides new values.
type planner struct {
	unknown, replace, unchanged []string
	memo                        *Memo
}

// PlanUnknown shows computed attributes as known after apply. It is for plan hooks, which plan known values with Set.
func (d *Data) PlanUnknown(names ...string) {
	for _, name := range names {
		d.MarkChanged(name, true)
	}
	d.plan.unknown = append(d.plan.unknown, names...)
}

// PlanReplace makes the change of an argument replace the object. A name inside a block is written "block.0.name".
func (d *Data) PlanReplace(name string) { d.plan.replace = append(d.plan.replace, name) }

// PlanUnchanged drops the planned change of a top-level argument.
func (d *Data) PlanUnchanged(name string) {
	if d.Revert(name); d.schema[name].Computed {
		d.plan.unchanged = append(d.plan.unchanged, name)
	} else {
		d.plan.memo.Kept = append(d.plan.memo.Kept, name)
	}
}

func (d *Data) runHooks(ctx context.Context, hooks []Hook) error {
	for _, hook := range hooks {
		if err := hook(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

func (d *Data) makePlan(ctx context.Context) error {
	value.MarkProposed(d.Object)
	d.emptyAlternatives()
	checkRestated := d.setAsideRestated()
	if err := d.runHooks(ctx, slices.Concat([]Hook{planInherited, planImported}, d.resource.Plan, []Hook{planContent, planDerived})); err != nil {
		return err
	}
	for _, step := range d.resource.Update {
		if !d.Creating() && step.due(d) {
			d.PlanUnknown(slices.DeleteFunc(slices.Clone(step.Changes), d.Configured)...)
		}
	}
	return checkRestated()
}

// emptyAlternatives drops the old value of a computed argument in whose place the configuration now sets another.
// An official provider's state may hold both, and that alone is no change to plan.
func (d *Data) emptyAlternatives() {
	takesOver := func(name string) bool {
		return d.Configured(name) && (d.phase != planning || d.Changed(name) || d.schema[value.RootName(name)].WriteOnly)
	}
	for name, s := range d.schema {
		if s.Computed && d.Is(name) && !d.Configured(name) && slices.ContainsFunc(s.ExactlyOneOf, takesOver) {
			d.Set(name, value.Value{})
		}
	}
}

func planDerived(ctx context.Context, d *Data) error {
	for _, derived := range d.resource.Derived {
		if !derived.Planned || !d.Creating() || !d.Known(derived.Needs...) {
			continue
		}
		if err := d.loadVariables(ctx); err != nil {
			return err
		}
		d.Fill(derived.Name, derived.Value(d))
	}
	return nil
}

// emptiesEntry reports a change to a computed map that SDKv2 cannot plan: it puts back the old text of an emptied entry.
func (d *Data) emptiesEntry(name string) bool {
	if s := d.schema[name]; s == nil || s.Type != schema.TypeMap || value.IsArgument(s) {
		return false
	}
	before := value.Map[string](d.Old(name))
	for key, value := range d.StringMap(name) {
		if value == "" && before[key] != "" {
			return true
		}
	}
	return false
}

// replanMaps works out, during the apply, the maps that the plan left unknown because of emptiesEntry.
func (d *Data) replanMaps(ctx context.Context, unknown []string) error {
	if len(unknown) == 0 {
		return nil
	}
	planned := d.fork()
	if err := planned.runHooks(ctx, d.resource.Plan); err != nil {
		return err
	}
	for _, name := range unknown {
		d.Take(name, planned.Object)
	}
	return nil
}

func (d *Data) savePlan(diff *schema.ResourceDiff) error {
	d.plan.unknown = append(d.plan.unknown, slices.DeleteFunc(d.Written(), func(name string) bool { return !d.emptiesEntry(name) })...)
	known := slices.DeleteFunc(d.Written(), func(name string) bool {
		s := d.schema[name]
		return s == nil || !s.Computed || slices.Contains(d.plan.unchanged, name) || !d.Creating() && !d.Changed(name) && !diff.HasChange(name)
	})
	problems := multierror.Append(nil, value.Save(d.Object, known, diff.SetNew))
	for _, name := range d.plan.unchanged {
		problems = multierror.Append(problems, diff.Clear(name))
	}
	for _, name := range d.plan.unknown {
		problems = multierror.Append(problems, diff.SetNewComputed(name))
	}
	for _, name := range d.plan.replace {
		if !d.Creating() && diff.HasChange(name) {
			problems = multierror.Append(problems, diff.ForceNew(name))
		}
	}
	return problems.ErrorOrNil()
}

package resource

// Plan is what a plan decides besides new values. Each list names attributes.
type Plan struct {
	Unknown, Replace []string
	// Unchanged and Kept stay as they are in state, whatever the configuration says. Only the first are computed.
	Unchanged, Kept []string
	// Unchecked are the assumed arguments that nothing could be compared with.
	Unchecked []string
	// ReplacedWith names the parent whose replacement replaces this object.
	ReplacedWith string
}

// PlanUnknown shows computed attributes as known after apply. It is for plan hooks, which plan known values with Set.
func (d *Data) PlanUnknown(names ...string) {
	for _, name := range names {
		d.MarkChanged(name, true)
	}
	d.task.Plan.Unknown = append(d.task.Plan.Unknown, names...)
}

// PlanReplace makes the change of an argument replace the object. A name inside a block is written "block.0.name".
func (d *Data) PlanReplace(name string) { d.task.Plan.Replace = append(d.task.Plan.Replace, name) }

// PlanUnchanged drops the planned change of a top-level argument.
func (d *Data) PlanUnchanged(name string) {
	plan := &d.task.Plan
	if d.Revert(name); d.task.Schema[name].Computed {
		plan.Unchanged = append(plan.Unchanged, name)
	} else {
		plan.Kept = append(plan.Kept, name)
	}
}

// Imported reports whether this is the plan of an object that no apply has changed since its import. What a read
// cannot confirm is then taken to be as configured, so that an import never leads to a replacement or a republish.
func (d *Data) Imported() bool { return d.task.Private.Imported && !d.Creating() }

// Assume takes the planned values of an imported object's arguments for what it holds already. They go into state,
// but replace nothing and run no step.
func (d *Data) Assume(names ...string) {
	for _, name := range names {
		if d.Changed(name) {
			d.MarkChanged(name, false)
			d.task.Private.Assumed = append(d.task.Private.Assumed, name)
		}
	}
}

// Trust is Assume for values that nothing can confirm, of which the plan warns.
func (d *Data) Trust(names ...string) {
	for _, name := range names {
		if d.Changed(name) {
			d.Assume(name)
			d.task.Plan.Unchecked = append(d.task.Plan.Unchecked, name)
		}
	}
}

// PlanSuccessor, in the plan of a create, leaves a name for the delete that goes with it, if there is one.
//
// Terraform tells neither the delete nor the create of a replacement that it is part of one. But it hands the delete
// the private state that the create's plan left, and runs both in one process.
func (d *Data) PlanSuccessor(name string) { d.task.Private.Successor = name }

// Successor, in a delete, returns that name. It is empty for a plain destroy, and under create_before_destroy.
func (d *Data) Successor() string { return d.task.Private.Successor }

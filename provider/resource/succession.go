package resource

import "sync"

// Terraform tells neither the delete nor the create of a replacement that it is part of one. But it hands the delete
// the private state that the create's plan left, and runs both in one process.

// PlanSuccessor, in the plan of a create, leaves a name for the delete that goes with it, if there is one.
func (d *Data) PlanSuccessor(name string) { d.plan.memo.Successor = name }

// Successor, in a delete, returns that name. It is empty for a plain destroy, and under create_before_destroy.
func (d *Data) Successor() string { return d.plan.memo.Successor }

// InRun runs use on the value that this run's resources of the type share under a key, one resource at a time.
func InRun[T any](d *Data, key string, use func(shared *T)) {
	entry := d.session.sharedValues.get(d.resource.Type+" "+key, func() *sharedValue { return &sharedValue{value: new(T)} })
	entry.mutex.Lock()
	defer entry.mutex.Unlock()
	use(entry.value.(*T))
}

type sharedValue struct {
	mutex sync.Mutex
	value any
}

// Warn adds a sentence to the warning that ends the apply.
func (d *Data) Warn(format string, args ...any) { d.recovered(format, args...) }

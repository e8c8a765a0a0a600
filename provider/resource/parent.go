package resource

import (
	"context"
	"slices"
	"sync"

	"terraform.local/steady/provider/value"
)

// priorObject is an object that this run found in state.
type priorObject struct {
	*Data
	planned bool // a resource has planned to keep or update it, unless Terraform goes on to plan that one as new
}

// replacements are the objects that this run's plans replace, with their values in state.
type replacements struct {
	mutex  sync.Mutex
	byType map[string][]*Data
}

func (r *replacements) add(d *Data) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.byType[d.resource.Type] = append(r.byType[d.resource.Type], d)
}

func (r *replacements) of(typeName string) []*Data {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.byType[typeName]
}

// asInState returns a copy that has the values from ahead of this change.
func (d *Data) asInState() *Data {
	prior := d.fork()
	for name := range d.schema {
		prior.Revert(name)
	}
	return prior
}

func (d *Data) noteInState(planned bool) {
	for _, key := range d.keys() {
		d.session.registry.inState.put(key, &priorObject{d, planned})
	}
}

// noteReplacement tells children, which Terraform plans later, that this object will be deleted and made again.
//
// Terraform plans a replacement twice: from state, and then as a new object, with the first plan's private state.
// A tainted object gets only the second plan, after its refresh.
func (d *Data) noteReplacement() {
	memo := d.plan.memo
	if !d.Creating() {
		prior := d.asInState()
		prior.noteInState(true)
		memo.Prior = prior.idKey()
		return
	}
	for _, key := range slices.Concat([]objectKey{memo.Prior}, d.keys()) {
		if prior, found := d.session.registry.inState.find(key); found && (key == memo.Prior || !prior.planned) {
			if !prior.kept() && prior.refusal() == nil {
				d.session.replaced.add(prior.Data)
			}
			return
		}
	}
}

// followParents asks for a replacement if an object that this one lives in is replaced.
func (d *Data) followParents(ctx context.Context) error {
	for _, declared := range d.resource.Parents {
		parents := d.session.replaced.of(declared.Type)
		if len(parents) == 0 || d.Creating() || d.asInState().refusal() != nil {
			continue
		}
		named := d.asInState()
		if err := named.loadVariables(ctx); err != nil {
			return err
		}
		for _, form := range declared.Equals {
			name := named.Format(form).String()
			if i := slices.IndexFunc(parents, func(parent *Data) bool { return declared.fits(parent.Object, name) }); i >= 0 {
				d.plan.memo.ReplacedWith = parents[i].title()
				return nil
			}
		}
	}
	return nil
}

func (p Parent) fits(parent *value.Object, name string) bool {
	return name != "" && parent.String(p.Attribute) == name && (p.If == "" || parent.Is(p.If))
}

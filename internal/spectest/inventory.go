package spectest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"terraform.local/steady/sandbox/sim"
)

// inventory is the sandbox's objects at one time, by kind and id.
type inventory map[string]sim.Object

func (r *trial) inventory() inventory {
	r.t.Helper()
	objects, err := r.Tenant().Objects(r.t.Context())
	r.Must(err)
	all := inventory{}
	for _, object := range objects {
		// These are the sandbox's own counters, or move with the clock or with a read.
		for _, name := range []string{"sandbox", "Date", "retrieved_at", "downloaded"} {
			delete(object.Data, name)
		}
		all[object.Kind+" "+object.ID] = object
	}
	return all
}

func (before inventory) addedIn(now inventory) (added []sim.Object) {
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if _, was := before[key]; !was {
			added = append(added, now[key])
		}
	}
	return added
}

// changesIn describes each object that has changed or gone.
func (before inventory) changesIn(now inventory) (changes []string) {
	for _, key := range slices.Sorted(maps.Keys(before)) {
		switch object, stays := now[key]; {
		case !stays:
			changes = append(changes, key+" is gone")
		case !reflect.DeepEqual(object, before[key]):
			changes = append(changes, fmt.Sprintf("%s went from %v to %v", key, before[key].Data, object.Data))
		}
	}
	return changes
}

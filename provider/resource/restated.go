package resource

import (
	"fmt"
	"maps"
	"slices"

	"terraform.local/steady/provider/value"
)

// servedSchema lets a configuration state the outputs that the official schema marks optional, as one that was
// generated from the official provider's state does. To everything else here they remain outputs.
func (b binding) servedSchema() value.Schema {
	served := maps.Clone(b.schema())
	for _, name := range b.Restated {
		optional := *served[name]
		optional.Optional = true
		served[name] = &optional
	}
	return served
}

// setAsideRestated takes stated outputs out of the plan. Once that is made, check refuses any that is untrue.
func (d *Data) setAsideRestated() (check func() error) {
	stated := d.Clone()
	names := slices.DeleteFunc(slices.Clone(d.resource.Restated), func(name string) bool { return !d.Configured(name) || !d.Known(name) })
	for _, name := range names {
		d.Revert(name)
	}
	return func() error {
		for _, name := range names {
			knowable := !slices.Contains(d.plan.unknown, name) && (!d.Creating() || d.Is(name))
			if !knowable || !stated.Is(name) {
				continue
			}
			if stated.Mismatch(d.Object, []string{name}, false) != "" || d.Mismatch(stated, []string{name}, false) != "" {
				return fmt.Errorf("%s follows from the other arguments, and is not what the configuration says: leave it out", name)
			}
		}
		return nil
	}
}

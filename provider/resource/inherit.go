package resource

import (
	"context"
	"fmt"
	"strings"

	"terraform.local/steady/provider/value"
)

// Synonyms is a Cloud in which one provider setting can have several names, as a project has an id and a number.
type Synonyms interface {
	// SameSetting reports whether two different texts name the same thing.
	SameSetting(ctx context.Context, d *Data, variable, a, b string) (bool, error)
}

func (d *Data) sameSetting(ctx context.Context, argument Inherited, a, b string) (same bool, err error) {
	cloud, hasSynonyms := d.Cloud().(Synonyms)
	if a == b || a == "" || b == "" || !hasSynonyms {
		return a == b, nil
	}
	return cloud.SameSetting(ctx, d, argument.Variable, a, b)
}

func planInherited(ctx context.Context, d *Data) error {
	for _, argument := range d.resource.Inherited {
		fromProvider, err := d.resolveInherited(ctx, argument)
		if err == nil && d.schema[argument.Name].ForceNew && !d.Creating() && d.Known(argument.Name) {
			err = d.planMove(ctx, argument, fromProvider)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// resolveInherited takes the argument from the configuration, a longer form or the provider block, in that order.
func (d *Data) resolveInherited(ctx context.Context, argument Inherited) (fromProvider bool, _ error) {
	name := argument.Name
	switch held, holder := d.heldInForm(name); {
	case !d.Known(name):
	case d.Configured(name) && d.Is(name) && held != "":
		same, err := d.sameSetting(ctx, argument, held, d.String(name))
		if err == nil && !same {
			err = fmt.Errorf("%[1]s is %[2]q, but %[3]s names %[1]s %[4]q; leave %[1]s out", name, d.String(name), holder, held)
		}
		return false, err
	case d.Configured(name) && d.Is(name):
	case held != "":
		d.SetString(name, held)
	default:
		v, err := d.inherited(ctx, argument)
		d.Fill(name, value.From(v))
		return true, err
	}
	return false, nil
}

// planMove lets only the resource's own arguments move it, and takes another name of the same place for no move.
func (d *Data) planMove(ctx context.Context, argument Inherited, fromProvider bool) error {
	name, old := argument.Name, d.Old(argument.Name).String()
	if d.Changed(name) && old != "" {
		switch same, err := d.sameSetting(ctx, argument, old, d.String(name)); {
		case err != nil:
			return err
		case same:
			d.PlanUnchanged(name)
		case fromProvider:
			return fmt.Errorf("%[1]s is in %[2]s %[3]q, but the provider block points at %[4]q. "+
				"To keep it there, set %[2]s = %[3]q on the resource or in the provider block; to move it, set %[2]s = %[4]q on the resource",
				d.title(), name, old, d.String(name))
		default:
			return nil
		}
	}
	return d.keepRenamedForm(ctx, argument)
}

// keepRenamedForm drops the change of a longer form that differs only in what it calls the place.
func (d *Data) keepRenamedForm(ctx context.Context, argument Inherited) error {
	held, holder := d.heldInForm(argument.Name)
	if held == "" || !d.Changed(holder) {
		return nil
	}
	earlier := d.fork()
	earlier.Revert(holder)
	before, _ := earlier.heldInForm(argument.Name)
	if before == "" || strings.Replace(earlier.String(holder), "/"+before+"/", "/"+held+"/", 1) != d.String(holder) {
		return nil
	}
	same, err := d.sameSetting(ctx, argument, before, held)
	if same {
		d.PlanUnchanged(holder)
	}
	return err
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// loadSettings fills in what the provider block supplies: inherited arguments that are unset, and variables.
func loadSettings(ctx context.Context, o *object) error {
	for _, argument := range o.Resource.Inherited {
		if o.Is(argument.Name) {
			continue
		}
		setting, err := inheritedValue(ctx, o, argument)
		if err != nil {
			return err
		}
		if setting == "" && o.Schema[argument.Name].ForceNew {
			return fmt.Errorf("%s is not set: set it here, or set %s in the provider block", argument.Name, argument.Variable)
		}
		o.SetString(argument.Name, setting)
	}
	return loadVariables(ctx, o)
}

func inheritedValue(ctx context.Context, o *object, argument resource.Inherited) (string, error) {
	if part, holder := partOfForm(o, argument.Name); holder != "" {
		return part, nil
	}
	setting, err := variable(ctx, o, argument.Variable)
	return cmp.Or(setting, argument.Fallback), err
}

// partOfForm finds an argument's value inside another that the user wrote, as a project in a full name. It is empty
// while that one is unknown.
func partOfForm(o *object, name string) (part, holder string) {
	for _, form := range o.Resource.Forms {
		if !slices.Contains(form.Template.Names(), name) || !o.Configured(form.Name) && !o.Refreshing() {
			continue
		}
		if parts := o.Clone(); !o.Known(form.Name) {
			return "", form.Name
		} else if parts.Parse(form.Template, o.String(form.Name)) {
			return parts.String(name), form.Name
		}
	}
	return "", ""
}

func loadVariables(ctx context.Context, o *object) error {
	for _, name := range o.Resource.Variables {
		setting, err := variable(ctx, o, name)
		if err != nil {
			return err
		}
		o.SetString(name, setting)
	}
	return nil
}

func variable(ctx context.Context, o *object, name string) (setting string, err error) {
	err = consult(ctx, o, "looking up the provider's "+name, func(ctx context.Context) (err error) {
		setting, err = o.Cloud().Variable(ctx, o.Data, name)
		return err
	})
	return setting, err
}

func sameSetting(ctx context.Context, o *object, argument resource.Inherited, a, b string) (same bool, err error) {
	cloud, hasSynonyms := o.Cloud().(resource.Synonyms)
	if a == b || a == "" || b == "" || !hasSynonyms {
		return a == b, nil
	}
	return cloud.SameSetting(ctx, o.Data, argument.Variable, a, b)
}

func planInherited(ctx context.Context, o *object) error {
	for _, argument := range o.Resource.Inherited {
		fromProvider, err := resolveInherited(ctx, o, argument)
		if err == nil && o.Schema[argument.Name].ForceNew && !o.Creating() && o.Known(argument.Name) {
			err = planMove(ctx, o, argument, fromProvider)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// resolveInherited takes the argument from the configuration, a longer form or the provider block, in that order.
func resolveInherited(ctx context.Context, o *object, argument resource.Inherited) (fromProvider bool, _ error) {
	name := argument.Name
	switch held, holder := partOfForm(o, name); {
	case !o.Known(name):
	case o.Configured(name) && o.Is(name) && held != "":
		same, err := sameSetting(ctx, o, argument, held, o.String(name))
		if err == nil && !same {
			err = fmt.Errorf("%[1]s is %[2]q, but %[3]s names %[1]s %[4]q; leave %[1]s out", name, o.String(name), holder, held)
		}
		return false, err
	case o.Configured(name) && o.Is(name):
	case held != "":
		o.SetString(name, held)
	default:
		v, err := inheritedValue(ctx, o, argument)
		o.Fill(name, value.From(v))
		return true, err
	}
	return false, nil
}

// planMove refuses a move that only the provider block asks for. Another name for the same place is no move.
func planMove(ctx context.Context, o *object, argument resource.Inherited, fromProvider bool) error {
	name, old := argument.Name, o.Old(argument.Name).String()
	if o.Changed(name) && old != "" {
		switch same, err := sameSetting(ctx, o, argument, old, o.String(name)); {
		case err != nil:
			return err
		case same:
			o.PlanUnchanged(name)
		case fromProvider:
			return fmt.Errorf("%[1]s is in %[2]s %[3]q, but the provider block points at %[4]q. "+
				"To keep it there, set %[2]s = %[3]q on the resource or in the provider block; to move it, set %[2]s = %[4]q on the resource",
				title(o), name, old, o.String(name))
		default:
			return nil
		}
	}
	return keepRenamedForm(ctx, o, argument)
}

// keepRenamedForm drops the change of a longer form that differs only in what it calls the place.
func keepRenamedForm(ctx context.Context, o *object, argument resource.Inherited) error {
	held, holder := partOfForm(o, argument.Name)
	if held == "" || !o.Changed(holder) {
		return nil
	}
	earlier := o.clone()
	earlier.Revert(holder)
	before, _ := partOfForm(earlier, argument.Name)
	if before == "" || strings.Replace(earlier.String(holder), "/"+before+"/", "/"+held+"/", 1) != o.String(holder) {
		return nil
	}
	same, err := sameSetting(ctx, o, argument, before, held)
	if same {
		o.PlanUnchanged(holder)
	}
	return err
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"terraform.local/steady/provider/resource"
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

package resource

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// prepare fills in what the provider block supplies.
func (d *Data) prepare(ctx context.Context) error {
	for _, argument := range d.resource.Inherited {
		if d.Is(argument.Name) {
			continue
		}
		value, err := d.inherited(ctx, argument)
		if err != nil {
			return err
		}
		if value == "" && d.schema[argument.Name].ForceNew {
			return fmt.Errorf("%s is not set: set it here, or set %s in the provider block", argument.Name, argument.Variable)
		}
		d.SetString(argument.Name, value)
	}
	return d.loadVariables(ctx)
}

func (d *Data) inherited(ctx context.Context, argument Inherited) (string, error) {
	if value, holder := d.heldInForm(argument.Name); holder != "" {
		return value, nil
	}
	value, err := d.variable(ctx, argument.Variable)
	return cmp.Or(value, argument.Fallback), err
}

// heldInForm finds an argument's value inside another that the user wrote. It is empty while that one is unknown.
func (d *Data) heldInForm(name string) (value, holder string) {
	for _, form := range d.resource.Forms {
		if !slices.Contains(form.Template.Names(), name) || !d.Configured(form.Name) && !d.Refreshing() {
			continue
		}
		if parts := d.fork(); !d.Known(form.Name) {
			return "", form.Name
		} else if parts.Parse(form.Template, d.String(form.Name)) {
			return parts.String(name), form.Name
		}
	}
	return "", ""
}

func (d *Data) loadVariables(ctx context.Context) error {
	for _, name := range d.resource.Variables {
		value, err := d.variable(ctx, name)
		if err != nil {
			return err
		}
		d.SetString(name, value)
	}
	return nil
}

func (d *Data) variable(ctx context.Context, name string) (value string, err error) {
	err = d.consult(ctx, "looking up the provider's "+name, func(ctx context.Context) (err error) {
		value, err = d.Cloud().Variable(ctx, d, name)
		return err
	})
	return value, err
}

// consult asks the cloud's package something that it mostly knows without a call, and applies the rules if one fails.
func (d *Data) consult(ctx context.Context, name string, ask func(context.Context) error) error {
	if err := ask(ctx); d.Fault(err) == nil {
		return err
	}
	return d.Call(ctx, name, ask)
}

package resource

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

func (d *Data) importObject(ctx context.Context, state *schema.ResourceData) error {
	typed := strings.TrimSpace(state.Id())
	if typed == "" {
		d.loadIdentity(state)
	} else if !d.parseImportID(typed) {
		forms := make([]string, len(d.resource.ImportIDs))
		for i, form := range d.resource.ImportIDs {
			forms[i] = strings.ReplaceAll(string(form), "...}", "}")
		}
		return fmt.Errorf("%q is not an import id of this resource, which takes %s", typed, strings.Join(forms, " or "))
	}
	if err := d.prepare(ctx); err != nil {
		return err
	}
	d.Set("importing", value.From(true))
	d.assignID()
	d.Set("id", d.Get("id").Or(value.From(typed)).Or(value.From("identity")))
	if err := d.refresh(ctx); err != nil {
		return err
	}
	if d.ID() == "" {
		return fmt.Errorf("there is no such object to import as %s", typed)
	}
	d.assignID()
	return nil
}

// parseImportID also takes "ID@REGION" for a resource whose region is not part of its id.
func (d *Data) parseImportID(id string) bool {
	regional := slices.ContainsFunc(d.resource.Inherited, func(argument Inherited) bool { return argument.Name == "region" })
	if at := strings.LastIndex(id, "@"); at > 0 && regional && value.Matches(`^[a-z]+(-[a-z]+)+-\d+$`)(id[at+1:]) == nil {
		d.SetString("region", id[at+1:])
		id = id[:at]
	}
	return slices.ContainsFunc(d.resource.ImportIDs, func(form value.Template) bool { return d.Parse(form, id) })
}

// Imported reports whether this is the plan of an object that no apply has changed since its import. What a read
// cannot confirm is then taken to be as configured, so that an import never leads to a replacement or a republish.
func (d *Data) Imported() bool { return d.plan.memo.Imported && !d.Creating() }

// Trust is Assume for values that nothing can confirm, of which the plan warns.
func (d *Data) Trust(names ...string) {
	for _, name := range names {
		if d.Changed(name) {
			d.Assume(name)
			d.plan.memo.Unchecked = append(d.plan.memo.Unchecked, name)
		}
	}
}

// Assume takes the planned values of an imported object's arguments for what it holds already. They go into state,
// but replace nothing and run no step.
func (d *Data) Assume(names ...string) {
	for _, name := range names {
		if d.Changed(name) {
			d.MarkChanged(name, false)
			d.plan.memo.Assumed = append(d.plan.memo.Assumed, name)
		}
	}
}

// planImported keeps what an import could not see, or saw under another name, from counting as a change.
func planImported(_ context.Context, d *Data) error {
	if !d.Imported() {
		return nil
	}
	for _, name := range d.resource.Assumed {
		if old := d.Old(name); old.IsZero() || old.String() == fmt.Sprint(d.schema[name].Default) {
			d.Trust(name)
		}
	}
	for name, s := range d.schema {
		if s.Sensitive && !d.Configured(name) && !d.Old(name).IsZero() {
			d.handOver(name)
		}
	}
	return nil
}

// handOver lets a secret that the import read give way to the argument in which the configuration has it.
func (d *Data) handOver(secret string) {
	for _, other := range value.Alternatives(d.schema, secret) {
		switch {
		case !d.Configured(other):
		case d.String(other) == d.Old(secret).String():
			if d.Assume(secret, other); d.schema[other+"_version"] != nil {
				d.Assume(other + "_version")
			}
		case d.schema[other].WriteOnly: // it may be new in each run, so only its version asks for a write
			d.Assume(secret)
			d.plan.memo.Unchecked = append(d.plan.memo.Unchecked, other)
		}
	}
}

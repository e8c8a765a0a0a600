package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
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
	d.Set("importing", convert.From(true))
	d.assignID()
	d.Set("id", d.Get("id").Or(convert.From(typed)).Or(convert.From("identity")))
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
	if at := strings.LastIndex(id, "@"); at > 0 && regional && convert.Matches(`^[a-z]+(-[a-z]+)+-\d+$`)(id[at+1:]) == nil {
		d.SetString("region", id[at+1:])
		id = id[:at]
	}
	return slices.ContainsFunc(d.resource.ImportIDs, func(form convert.Template) bool { return d.Parse(form, id) })
}

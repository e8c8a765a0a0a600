package engine

import (
	"cmp"
	"context"
	"fmt"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// recordedOwner returns the provider variables, such as the account, that state says the object was made under.
func recordedOwner(o *object) map[string]string {
	owner := map[string]string{}
	for _, name := range o.Resource.Variables {
		owner[name] = cmp.Or(o.request.Identity[name], value.If(name == resource.AccountVariable, o.InRole(resource.RoleOwner)))
	}
	return owner
}

// checkOwner keeps a provider that points elsewhere from reading "not found" and planning a second object.
func checkOwner(ctx context.Context, o *object, owner map[string]string) error {
	for name, recorded := range owner {
		if recorded != "" && o.Is(name) && o.String(name) != recorded {
			return resource.WrongOwner(name, recorded, o.String(name))
		}
	}
	return consult(ctx, o, "checking the provider's account", func(ctx context.Context) error { return o.Cloud().CheckOwner(ctx, o.Data) })
}

// checkGone does not believe "not found" for state that should name its owner and does not, as the official providers write it.
func checkGone(o *object, owner map[string]string) error {
	account := o.InRole(resource.AccountVariable)
	ownerUnknown := len(o.NamesIn(resource.RoleOwner)) > 0 && owner[resource.AccountVariable] == "" && !o.OwnerConfirmed
	if !ownerUnknown || account == "" || o.Is(value.Importing) {
		return nil
	}
	return fmt.Errorf("state does not say which %s the object belongs to, and it is not in %q, which the provider block points at. "+
		"State is unchanged: check the credentials or, if the object was deleted, remove it from state", resource.AccountVariable, account)
}

package ibm

import (
	"context"

	"terraform.local/steady/provider/resource"
)

// CheckOwner goes by the object's own account only for an instance, which no other account can make. State that names
// no owner passes: such an object lives in a service instance, which refuses a stranger.
func (c *cloud) CheckOwner(ctx context.Context, d *resource.Data) error {
	if crn := ParseCRN(d.ID()); crn.Account != "" && crn.Instance == d.ID() {
		return CheckAccount(ctx, d, crn.Account)
	}
	return CheckAccount(ctx, d, d.InRole(resource.RoleOwner))
}

// CheckAccount refuses an object whose owner, if known, is not the account that the provider is signed in to.
func CheckAccount(ctx context.Context, d *resource.Data, owner string) error {
	if owner == "" {
		return nil
	}
	account, err := AccountID(ctx, d)
	if err == nil && account != owner {
		return resource.WrongOwner("account", owner, account)
	}
	return err
}

package ibm

import (
	"context"

	"terraform.local/steady/provider/lifecycle"
)

const ownerAttribute = "owner_account_id"

// RecordOwner notes the account that the provider is signed in to.
func RecordOwner(ctx context.Context, d *lifecycle.Data) error {
	account, err := AccountID(ctx, d)
	d.SetString(ownerAttribute, account)
	return err
}

// CheckOwner passes state that names no owner. Such an object lives in a service instance, which refuses a stranger.
func (c *cloud) CheckOwner(ctx context.Context, d *lifecycle.Data) error {
	owner := ownerInState(d)
	if owner == "" {
		return nil
	}
	account, err := c.account(ctx)
	if err == nil && account != owner {
		return lifecycle.WrongOwner("account", owner, account)
	}
	return err
}

// ownerInState goes by the object's own account only for an instance or a policy, which no other account can make.
func ownerInState(d *lifecycle.Data) string {
	if crn := ParseCRN(d.ID()); crn.Account != "" && crn.Instance == d.ID() {
		return crn.Account
	}
	for _, attribute := range d.Blocks("resource_attributes") {
		if attribute.String("name") == "accountId" {
			return attribute.String("value")
		}
	}
	return d.String(ownerAttribute)
}

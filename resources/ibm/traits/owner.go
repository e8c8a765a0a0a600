// Package traits has the hooks of IBM Cloud's traits.
package traits

import (
	"context"

	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/resource"
)

// RecordOwner notes the account that the provider is signed in to.
func RecordOwner(ctx context.Context, d *resource.Data) error {
	account, err := ibm.AccountID(ctx, d)
	d.SetString(OwnerAttr.OwnerAccountId, account)
	return err
}

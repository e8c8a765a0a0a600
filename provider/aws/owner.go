package aws

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"terraform.local/steady/provider/lifecycle"
)

// CheckOwner refuses an object of another region. For state that does not record its caller, the object's ARN stands
// in: its own or, if it has none, that of the function or layer that it goes with.
func (c *cloud) CheckOwner(ctx context.Context, d *lifecycle.Data) error {
	owned := ownARN(d)
	if region := d.String("region"); owned.Region != "" && region != "" && owned.Region != region {
		return lifecycle.WrongOwner("region", owned.Region, region)
	}
	if d.Is("owner_account_id") || owned.AccountID == "" || owned.AccountID == "aws" {
		return nil
	}
	switch account, err := c.account(ctx); {
	case err != nil, account == "":
		return err
	case account == owned.AccountID:
		d.ConfirmOwner("account_id")
	case !addressesAccount(d, owned.AccountID):
		return lifecycle.WrongOwner("account", owned.AccountID, account)
	}
	return nil
}

// LooksForeign is the condition of a rule. It holds in the refresh of state that records no caller, and whose ARN
// names another account than the caller's.
func LooksForeign(_ context.Context, d *lifecycle.Data, _ *lifecycle.Fault) bool {
	owner := ownARN(d).AccountID
	return d.Refreshing() && d.Is("id|old") && !d.Is("owner_account_id|old") && d.Is("account_id") && owner != "" && owner != d.String("account_id")
}

func ownARN(d *lifecycle.Data) arn.ARN { return firstARN(d, "arn", "id", "function_arn", "layer_arn") }

// addresses are the arguments by which requests name an object, and which may be ARNs.
var addresses = []string{"function_name", "layer_name", "name", "bucket", "url"}

// addressesAccount reports whether requests name the account, and so reach the same object whoever sends them.
func addressesAccount(d *lifecycle.Data, account string) bool {
	if d.Is("uuid") { // a mapping's, which is looked up in the caller's account whatever its function_name
		return false
	}
	return firstARN(d, "id").Service == "sns" || slices.ContainsFunc(addresses, func(name string) bool {
		return slices.Contains(strings.FieldsFunc(d.String(name), func(r rune) bool { return r == ':' || r == '/' && name == "url" }), account)
	})
}

// importedRegion returns the region in the ARN by which an import or a data source names its object, if it does.
func importedRegion(d *lifecycle.Data) string {
	if !d.Refreshing() || d.ID() != "" {
		return ""
	}
	return firstARN(d, addresses...).Region
}

func firstARN(d *lifecycle.Data, names ...string) arn.ARN {
	for _, name := range names {
		if parsed, err := arn.Parse(d.String(name)); err == nil {
			return parsed
		}
	}
	return arn.ARN{}
}

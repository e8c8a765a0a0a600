package aws

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

// CheckOwner refuses an object of another region. For state that does not record its caller, the object's ARN stands
// in: its own or, if it has none, that of the function or layer that it goes with.
func (c *cloud) CheckOwner(ctx context.Context, d *resource.Data) error {
	owned := ownARN(d)
	if region := d.InRole(resource.RoleRegion); owned.Region != "" && region != "" && owned.Region != region {
		return resource.WrongOwner("region", owned.Region, region)
	}
	if d.InRole(resource.RoleOwner) != "" || owned.AccountID == "" || owned.AccountID == "aws" {
		return nil
	}
	switch account, err := c.account(ctx); {
	case err != nil, account == "":
		return err
	case account == owned.AccountID:
		d.ConfirmOwner()
	case !addressesAccount(d, owned.AccountID):
		return resource.WrongOwner("account", owned.AccountID, account)
	}
	return nil
}

// LooksForeign is the condition of a rule. It holds in the refresh of state that records no caller, and whose ARN
// names another account than the caller's.
func LooksForeign(_ context.Context, d *resource.Data, _ *fault.Fault) bool {
	owner := ownARN(d).AccountID
	recorded := slices.ContainsFunc(d.NamesIn(resource.RoleOwner), func(name string) bool { return !d.Old(name).IsZero() })
	caller := d.InRole(resource.AccountVariable)
	return d.Refreshing() && !d.Old("id").IsZero() && !recorded && caller != "" && owner != "" && owner != caller
}

// importedRegion returns the region in the ARN by which an import or a data source names its object, if it does.
func importedRegion(d *resource.Data) string {
	if !d.Refreshing() || d.ID() != "" {
		return ""
	}
	return firstARN(d, d.NamesIn(resource.RoleAddress)).Region
}

func ownARN(d *resource.Data) arn.ARN {
	return firstARN(d, slices.Concat(d.NamesIn(resource.RoleARN), []string{"id"}))
}

// addressesAccount reports whether requests name the account, and so reach the same object whoever sends them.
func addressesAccount(d *resource.Data, account string) bool {
	return slices.ContainsFunc(d.NamesIn(resource.RoleAddress), func(name string) bool {
		address := d.String(name)
		isURL := strings.Contains(address, "://")
		return slices.Contains(strings.FieldsFunc(address, func(r rune) bool { return r == ':' || r == '/' && isURL }), account)
	})
}

func firstARN(d *resource.Data, names []string) arn.ARN {
	for _, name := range names {
		if parsed, err := arn.Parse(d.String(name)); err == nil {
			return parsed
		}
	}
	return arn.ARN{}
}

package resourcecontroller

import (
	"context"

	"github.com/IBM/go-sdk-core/v5/core"
	"github.com/IBM/platform-services-go-sdk/resourcemanagerv2"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// findGroup returns the wanted one of the account's resource groups, or an empty group.
func findGroup(ctx context.Context, d *resource.Data, wanted func(resourcemanagerv2.ResourceGroup) bool) (none resourcemanagerv2.ResourceGroup, _ error) {
	client, err := ibm.Client(ctx, d, "resourcemanagerv2", resourcemanagerv2.NewResourceManagerV2)
	if err != nil {
		return none, err
	}
	account, err := ibm.AccountID(ctx, d)
	if err != nil {
		return none, err
	}
	groups, err := ibm.Once(d, "ListResourceGroups", func() (*resourcemanagerv2.ResourceGroupList, error) {
		return ibm.Ask(ctx, d, "ListResourceGroups", func(ctx context.Context) (*resourcemanagerv2.ResourceGroupList, *core.DetailedResponse, error) {
			return client.ListResourceGroupsWithContext(ctx, &resourcemanagerv2.ListResourceGroupsOptions{AccountID: &account})
		})
	})
	for _, group := range value.Val(groups).Resources {
		if wanted(group) {
			return group, nil
		}
	}
	return none, err
}

// fillDefaultGroup sets resource_group_id if it is empty.
func fillDefaultGroup(ctx context.Context, d *resource.Data) error {
	if d.Is(InstanceAttr.ResourceGroupId) {
		return nil
	}
	id, err := ibm.Search(ctx, d, "finding the default resource group", func() (*string, error) {
		group, err := findGroup(ctx, d, func(group resourcemanagerv2.ResourceGroup) bool { return value.Val(group.Default) })
		if err == nil && group.ID == nil {
			return nil, fault.NotFound("these credentials see no default resource group: set resource_group_id")
		}
		return group.ID, err
	})
	d.Set(InstanceAttr.ResourceGroupId, value.FromPtr(id))
	return err
}

// readGroupName leaves the name empty for a group that the credentials may not see.
func readGroupName(ctx context.Context, d *resource.Data) error {
	group, err := findGroup(ctx, d, func(group resourcemanagerv2.ResourceGroup) bool {
		return value.Val(group.ID) == d.String(InstanceAttr.ResourceGroupId)
	})
	d.Set(InstanceAttr.ResourceGroupName, value.FromPtr(group.Name))
	return err
}

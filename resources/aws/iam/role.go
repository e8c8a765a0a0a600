package iam

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// deleteRole removes the policies that are in the way. The step's rule then sends the delete again.
func deleteRole(ctx context.Context, d *resource.Data, client *iam.Client, in *iam.DeleteRoleInput) (*iam.DeleteRoleOutput, error) {
	out, err := client.DeleteRole(ctx, in)
	if _, inTheWay := errors.AsType[*types.DeleteConflictException](err); !inTheWay {
		return out, err
	}
	if err := detachPolicies(ctx, d, client, in.RoleName); err != nil {
		return nil, err
	}
	if err := deleteInlinePolicies(ctx, d, client, in.RoleName); err != nil {
		return nil, err
	}
	return nil, err
}

// detachPolicies takes one page, since it runs again while the conflict lasts. The list is optional, because the
// conflict may be no more than lag.
func detachPolicies(ctx context.Context, d *resource.Data, client *iam.Client, role *string) error {
	var listed *iam.ListAttachedRolePoliciesOutput
	if _, err := d.Optional(ctx, "ListAttachedRolePolicies", func(ctx context.Context) (err error) {
		listed, err = client.ListAttachedRolePolicies(ctx, &iam.ListAttachedRolePoliciesInput{RoleName: role})
		return err
	}); err != nil {
		return err
	}
	for _, policy := range value.Val(listed).AttachedPolicies {
		if err := detach(ctx, d, client, attachment.Roles, role, policy.PolicyArn); err != nil && !d.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func deleteInlinePolicies(ctx context.Context, d *resource.Data, client *iam.Client, role *string) error {
	var listed *iam.ListRolePoliciesOutput
	if _, err := d.Optional(ctx, "ListRolePolicies", func(ctx context.Context) (err error) {
		listed, err = client.ListRolePolicies(ctx, &iam.ListRolePoliciesInput{RoleName: role})
		return err
	}); err != nil {
		return err
	}
	for _, name := range value.Val(listed).PolicyNames {
		if err := deleteInlinePolicy(ctx, d, client, role, name); err != nil {
			return err
		}
	}
	return nil
}

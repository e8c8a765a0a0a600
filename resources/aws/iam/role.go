// Package iam holds roles, policies and what joins them.
package iam

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// distrustUniqueID keeps out of state the unique id that IAM can give in place of a new role's ARN.
func distrustUniqueID(_ context.Context, d *lifecycle.Data, role *types.Role) error {
	switch {
	case arn.IsARN(convert.Val(role.Arn)):
	case d.Old("arn").IsZero():
		return lifecycle.NotFound("the role has no ARN yet")
	default:
		d.Revert("arn")
	}
	return nil
}

func leaveInstanceProfiles(ctx context.Context, d *lifecycle.Data) error {
	role := new(d.String("name"))
	list := func(client *iam.Client, marker *string) ([]types.InstanceProfile, *string, error) {
		out, err := client.ListInstanceProfilesForRole(ctx, &iam.ListInstanceProfilesForRoleInput{RoleName: role, Marker: marker})
		return convert.Val(out).InstanceProfiles, convert.Val(out).Marker, err
	}
	return removeAll(ctx, d, list, func(client *iam.Client, profile types.InstanceProfile) error {
		_, err := client.RemoveRoleFromInstanceProfile(ctx, &iam.RemoveRoleFromInstanceProfileInput{RoleName: role, InstanceProfileName: profile.InstanceProfileName})
		return err
	})
}

func detachPolicies(ctx context.Context, d *lifecycle.Data) error {
	role := new(d.String("name"))
	list := func(client *iam.Client, marker *string) ([]types.AttachedPolicy, *string, error) {
		out, err := client.ListAttachedRolePolicies(ctx, &iam.ListAttachedRolePoliciesInput{RoleName: role, Marker: marker})
		return convert.Val(out).AttachedPolicies, convert.Val(out).Marker, err
	}
	return removeAll(ctx, d, list, func(client *iam.Client, policy types.AttachedPolicy) error {
		_, err := client.DetachRolePolicy(ctx, &iam.DetachRolePolicyInput{RoleName: role, PolicyArn: policy.PolicyArn})
		return err
	})
}

func deleteInlinePolicies(ctx context.Context, d *lifecycle.Data) error {
	role := new(d.String("name"))
	list := func(client *iam.Client, marker *string) ([]string, *string, error) {
		out, err := client.ListRolePolicies(ctx, &iam.ListRolePoliciesInput{RoleName: role, Marker: marker})
		return convert.Val(out).PolicyNames, convert.Val(out).Marker, err
	}
	return removeAll(ctx, d, list, func(client *iam.Client, name string) error {
		_, err := client.DeleteRolePolicy(ctx, &iam.DeleteRolePolicyInput{RoleName: role, PolicyName: &name})
		return err
	})
}

// lister reads the page of a list that starts at a marker, and returns the next marker.
type lister[T any] func(client *iam.Client, marker *string) ([]T, *string, error)

func listAll[T any](client *iam.Client, list lister[T]) (items []T, err error) {
	pages := lifecycle.Pages[T](func(marker string) ([]T, string, error) {
		page, next, err := list(client, convert.If(marker != "", &marker))
		return page, convert.Val(next), err
	})
	err = pages.Each(func(item T) bool {
		items = append(items, item)
		return true
	})
	return items, err
}

// removeAll reads the whole list first, since removing items shifts its pages.
func removeAll[T any](ctx context.Context, d *lifecycle.Data, list lister[T], remove func(*iam.Client, T) error) error {
	client, err := aws.Client(ctx, d, "iam", iam.NewFromConfig)
	if err != nil {
		return err
	}
	items, err := listAll(client, list)
	if err != nil {
		return err
	}
	for _, item := range items {
		if err := remove(client, item); err != nil && !d.IsNotFound(err) {
			return err
		}
	}
	return nil
}

package traits

import (
	"context"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

// grantOf also notes the member in IAM's own spelling, for the id.
func grantOf(d *resource.Data) grant {
	g := grantTo(d, d.String(IamMemberAttr.Member))
	d.SetString(IamMemberAttr.Principal, g.member)
	return g
}

// AddMember puts the resource's grant into a request that sets a policy, with those that wait for the same policy.
func AddMember[R any](_ context.Context, d *resource.Data, request *R) error {
	write := resource.Scratch[policyWrite](d)
	return editPolicy(request, func(p *policy) {
		if write.strays != nil {
			for _, g := range write.strays {
				p.remove(g)
			}
			return
		}
		write.added = policy{}
		for _, member := range d.Write().Batch() {
			p.add(grantOf(member))
			write.added.add(grantOf(member))
		}
		write.sent = *p
	})
}

// RemoveMember takes it out. A policy that lacks it is written all the same: only the etag proves that the read was fresh.
func RemoveMember[R any](_ context.Context, d *resource.Data, request *R) error {
	return editPolicy(request, func(p *policy) {
		for _, member := range d.Write().Batch() {
			p.remove(grantOf(member))
		}
	})
}

// FindMember gives "not found" if a policy lacks the resource's grant.
func FindMember[P any](_ context.Context, d *resource.Data, reply *P) error {
	var p policy
	if err := recode(reply, &p); err != nil {
		return err
	}
	if err := p.completeCondition(d, d.String(IamMemberAttr.Member)); err != nil {
		return err
	}
	if g := grantOf(d); !p.has(g) {
		return fault.NotFound("the policy does not grant %s to %s", g.role, g.member)
	}
	return nil
}

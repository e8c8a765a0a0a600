package traits

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// The hooks of the iam_member trait. Every API declares a Policy type of its own, and all have the same JSON.

// policyVersion is the one that carries conditions. Writing an older one would drop everyone's.
const policyVersion = 3

type policy struct {
	Bindings []binding `json:"bindings"`
	Version  int       `json:"version"`
	Etag     string    `json:"etag,omitempty"`
}

type binding struct {
	Role      string    `json:"role"`
	Members   []string  `json:"members"`
	Condition condition `json:"condition,omitzero"`
}

type condition struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Expression  string `json:"expression"`
	Location    string `json:"location"`
}

// grant is one member of one binding.
type grant struct {
	role, member string
	condition    condition
}

// grantOf also notes the member in IAM's own spelling, for the id.
func grantOf(d *resource.Data) grant {
	g := grant{role: d.String("role"), member: canonicalMember(d.String("member")), condition: condition{
		Title: d.String("condition.title"), Description: d.String("condition.description"), Expression: d.String("condition.expression"),
	}}
	d.SetString("principal", g.member)
	return g
}

func (g grant) belongsIn(b binding) bool {
	b.Condition.Location = "" // where the expression was written, which is no part of it
	return b.Role == g.role && b.Condition == g.condition
}

func (g grant) isMember(member string) bool { return SameMember(member, g.member) }

func (p *policy) has(g grant) bool {
	return slices.ContainsFunc(p.Bindings, func(b binding) bool { return g.belongsIn(b) && slices.ContainsFunc(b.Members, g.isMember) })
}

// without lists the grants that another policy lacks.
func (p *policy) without(other *policy) (grants []grant) {
	for _, b := range p.Bindings {
		b.Condition.Location = ""
		for _, member := range b.Members {
			if g := (grant{b.Role, member, b.Condition}); !other.has(g) {
				grants = append(grants, g)
			}
		}
	}
	return grants
}

func (p *policy) add(g grant) {
	switch i := slices.IndexFunc(p.Bindings, g.belongsIn); {
	case i < 0:
		p.Bindings = append(p.Bindings, binding{Role: g.role, Members: []string{g.member}, Condition: g.condition})
	case !p.has(g):
		p.Bindings[i].Members = append(p.Bindings[i].Members, g.member)
	}
}

func (p *policy) remove(g grant) {
	for i, b := range p.Bindings {
		if g.belongsIn(b) {
			p.Bindings[i].Members = slices.DeleteFunc(b.Members, g.isMember)
		}
	}
	p.Bindings = slices.DeleteFunc(p.Bindings, func(b binding) bool { return len(b.Members) == 0 })
}

// conditionsTitled lists the conditions of the grant's title under which its member has its role.
func (p *policy) conditionsTitled(g grant) (found []condition) {
	for _, b := range p.Bindings {
		if b.Role == g.role && b.Condition.Title == g.condition.Title && slices.ContainsFunc(b.Members, g.isMember) {
			found = append(found, b.Condition)
		}
	}
	return found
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
	g := grantOf(d)
	if imported := g.condition.Title != "" && g.condition.Expression == ""; imported {
		found := p.conditionsTitled(g)
		if len(found) > 1 {
			return fmt.Errorf("%s has %s under %d conditions titled %q, and an import id cannot tell them apart", g.member, g.role, len(found), g.condition.Title)
		}
		g.condition.Description, g.condition.Expression = value.First(found).Description, value.First(found).Expression
		d.SetString("condition.description", g.condition.Description)
		d.SetString("condition.expression", g.condition.Expression)
	}
	if !p.has(g) {
		return fault.NotFound("the policy does not grant %s to %s", g.role, g.member)
	}
	return nil
}

// editPolicy changes the bindings of a request that is a policy or holds one. The rest, its etag above all, stays.
func editPolicy[R any](request *R, edit func(*policy)) error {
	target := reflect.ValueOf(request)
	if held := target.Elem().FieldByName("Policy"); held.IsValid() {
		target = held
	}
	var p policy
	if err := recode(target.Interface(), &p); err != nil {
		return err
	}
	edit(&p)
	p.Version = policyVersion
	target.Elem().FieldByName("Bindings").SetZero() // or decoding would mix new bindings into the old ones
	return recode(p, target.Interface())
}

func recode[From, To any](from From, to To) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, to)
}

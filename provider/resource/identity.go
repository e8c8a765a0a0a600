package resource

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func (r *Resource) identity() *schema.ResourceIdentity {
	if r.Identity == nil {
		return nil
	}
	return &schema.ResourceIdentity{Version: r.Identity.Version, SchemaFunc: func() map[string]*schema.Schema {
		attributes := map[string]*schema.Schema{}
		for _, name := range r.Identity.Names {
			name, optional := identityName(name)
			optional = optional || slices.Contains(r.Variables, name) ||
				slices.ContainsFunc(r.Inherited, func(argument Inherited) bool { return argument.Name == name })
			attributes[name] = &schema.Schema{Type: schema.TypeString, OptionalForImport: optional, RequiredForImport: !optional}
		}
		return attributes
	}}
}

// identityName splits off the "?" that marks a part which an object may lack.
func identityName(name string) (_ string, optional bool) { return strings.CutSuffix(name, "?") }

// eachIdentityPart visits nothing for a resource with no identity.
func (d *Data) eachIdentityPart(state *schema.ResourceData, visit func(identity *schema.IdentityData, name string)) {
	if identity, err := state.Identity(); err == nil {
		for _, name := range d.resource.Identity.Names {
			name, _ = identityName(name)
			visit(identity, name)
		}
	}
}

func (d *Data) loadIdentity(state *schema.ResourceData) {
	d.eachIdentityPart(state, func(identity *schema.IdentityData, name string) {
		if value, isSet := identity.GetOk(name); isSet {
			d.SetString(name, value.(string))
		}
	})
}

func (d *Data) saveIdentity(state *schema.ResourceData) {
	d.eachIdentityPart(state, func(identity *schema.IdentityData, name string) {
		if d.Is(name) {
			_ = identity.Set(name, d.String(name)) // every part is a string
		}
	})
}

// ownerPrefix and a provider variable name the attribute that records it, for CLIs that store no identity.
const ownerPrefix = "owner_"

// noteOwner remembers which provider settings, such as the account, the object in state was made under.
func (d *Data) noteOwner(state *schema.ResourceData) {
	for _, name := range d.resource.Variables {
		if d.Declares(ownerPrefix+name) && d.Is(ownerPrefix+name) {
			d.owner[name] = d.String(ownerPrefix + name)
		}
	}
	d.eachIdentityPart(state, func(identity *schema.IdentityData, name string) {
		if value, isSet := identity.GetOk(name); isSet && slices.Contains(d.resource.Variables, name) {
			d.owner[name] = value.(string)
		}
	})
}

// checkOwner keeps a provider that points elsewhere from reading "not found" and planning a second object.
func (d *Data) checkOwner(ctx context.Context) error {
	for name, value := range d.owner {
		if d.Is(name) && d.String(name) != value {
			return WrongOwner(name, value, d.String(name))
		}
	}
	return d.consult(ctx, "checking the provider's account", func(ctx context.Context) error { return d.Cloud().CheckOwner(ctx, d) })
}

// checkGone doubts "not found" for state that should name its owner and does not, as the official providers write it.
func (d *Data) checkGone() error {
	for _, name := range d.resource.Variables {
		if d.schema[ownerPrefix+name] != nil && d.owner[name] == "" && d.Is(name) && !d.Is("importing") {
			return fmt.Errorf("state does not say which %s the object belongs to, and it is not in %q, which the provider block points at. "+
				"State is unchanged: check the credentials or, if the object was deleted, remove it from state", name, d.String(name))
		}
	}
	return nil
}

// WrongOwner is the error for an object in state that the provider block does not point at.
func WrongOwner(setting, inState, configured string) error {
	return fmt.Errorf("the object in state belongs to %s %q, but the provider block points at %q. "+
		"State is unchanged: give this provider the settings and credentials that made the object", setting, inState, configured)
}

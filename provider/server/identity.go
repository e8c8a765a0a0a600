package server

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func (b binding) identitySchema() *schema.ResourceIdentity {
	if b.Identity == nil {
		return nil
	}
	return &schema.ResourceIdentity{Version: b.Identity.Version, SchemaFunc: func() map[string]*schema.Schema {
		attributes := map[string]*schema.Schema{}
		for _, name := range b.Identity.Names {
			name, optional := strings.CutSuffix(name, "?")
			optional = optional || slices.Contains(b.Variables, name) ||
				slices.ContainsFunc(b.Inherited, func(argument resource.Inherited) bool { return argument.Name == name })
			attributes[name] = &schema.Schema{Type: schema.TypeString, OptionalForImport: optional, RequiredForImport: !optional}
		}
		return attributes
	}}
}

// eachIdentityPart visits nothing for a resource with no identity.
func (b binding) eachIdentityPart(state *schema.ResourceData, visit func(identity *schema.IdentityData, name string)) {
	if identity, err := state.Identity(); err == nil {
		for _, name := range b.Identity.Names {
			visit(identity, strings.TrimSuffix(name, "?"))
		}
	}
}

func (b binding) loadIdentity(state *schema.ResourceData) map[string]string {
	parts := map[string]string{}
	b.eachIdentityPart(state, func(identity *schema.IdentityData, name string) {
		if part, isSet := identity.GetOk(name); isSet {
			parts[name] = part.(string)
		}
	})
	return parts
}

func (b binding) saveIdentity(state *schema.ResourceData, values *value.Object) {
	b.eachIdentityPart(state, func(identity *schema.IdentityData, name string) {
		if values.Is(name) {
			_ = identity.Set(name, values.String(name)) // every part is a string
		}
	})
}

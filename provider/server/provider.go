// Package server serves the engine through SDKv2 and Terraform's protocol, and adds what SDKv2 has no way to say.
package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/engine"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// NewProvider returns the provider for all clouds. Its block is the flat union of theirs.
func NewProvider(version string, resources []*resource.Resource) *schema.Provider {
	return newProvider(version, "", resources, nil)
}

func newProvider(version, cloud string, resources []*resource.Resource, extraRules []*fault.Rule) *schema.Provider {
	p := &schema.Provider{
		Schema:             setting.Of(cloud),
		ProviderMetaSchema: setting.Meta(cloud),
		ResourcesMap:       map[string]*schema.Resource{},
		DataSourcesMap:     map[string]*schema.Resource{},
	}
	for _, r := range resources {
		served := p.ResourcesMap
		if r.DataSource {
			served = p.DataSourcesMap
		}
		served[r.Type] = SDKResource(r)
	}
	p.ConfigureContextFunc = func(_ context.Context, block *schema.ResourceData) (any, diag.Diagnostics) {
		settings := value.NewSettings(p.Schema, block.GetRawConfig())
		rules, err := userRules(settings, p)
		if err != nil {
			return nil, diag.FromErr(err)
		}
		userAgent := p.UserAgent("terraform-provider-steady", version)
		connectors := map[string]func() resource.Cloud{}
		for name, connect := range clouds {
			connectors[name] = func() resource.Cloud { return connect(settings, userAgent) }
		}
		return engine.New(append(rules, extraRules...), connectors), nil
	}
	return p
}

// clouds connect when a resource first needs one. That makes no call: credentials are fetched by the first one.
var clouds = map[string]func(settings *value.Object, userAgent string) resource.Cloud{
	"aws":    aws.Connect,
	"google": google.Connect,
	"ibm":    ibm.Connect,
}

// OfCloud returns one cloud's share of the resources.
func OfCloud(cloud string, resources []*resource.Resource) []*resource.Resource {
	return slices.DeleteFunc(slices.Clone(resources), func(r *resource.Resource) bool { return r.Policy.Cloud != cloud })
}

// WithoutHolds is for a provider that serves all of a cloud. Whatever depends on a new object then retries, so
// nothing need wait ahead.
func WithoutHolds(resources []*resource.Resource) (lifted []*resource.Resource) {
	for _, r := range resources {
		unheld := *r
		unheld.Hold = 0
		lifted = append(lifted, &unheld)
	}
	return lifted
}

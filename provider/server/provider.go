// Package server is the provider block and the protocol server around the generated resources.
package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// NewProvider returns the provider. Its block is the flat union of the clouds' own.
func NewProvider(version string, resources []*resource.Resource) *schema.Provider {
	p := &schema.Provider{
		Schema:         setting.All(),
		ResourcesMap:   map[string]*schema.Resource{},
		DataSourcesMap: map[string]*schema.Resource{},
	}
	for _, resource := range resources {
		served := p.ResourcesMap
		if resource.DataSource {
			served = p.DataSourcesMap
		}
		served[resource.Type] = resource.SDK()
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
		return resource.NewSession(rules, connectors), nil
	}
	return p
}

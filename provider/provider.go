// Package provider is the provider block and the protocol server around the generated resources.
package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// cloud is one cloud's share of the provider block.
type cloud struct {
	settings func() convert.Schema
	// connect runs when a resource first needs the cloud. It makes no call: credentials are fetched by the first one.
	connect func(settings *convert.Object, userAgent string) lifecycle.Cloud
}

// New returns the provider. Its block is the flat union of the clouds' own.
func New(version string, resources []*lifecycle.Resource) *schema.Provider {
	p := &schema.Provider{
		Schema:         sharedSettings(),
		ResourcesMap:   map[string]*schema.Resource{},
		DataSourcesMap: map[string]*schema.Resource{},
	}
	for _, cloud := range clouds {
		maps.Copy(p.Schema, cloud.settings())
	}
	for _, resource := range resources {
		served := p.ResourcesMap
		if resource.DataSource {
			served = p.DataSourcesMap
		}
		for _, name := range append([]string{resource.Type}, resource.Aliases...) {
			served[name] = resource.SDK()
		}
	}
	p.ConfigureContextFunc = func(_ context.Context, block *schema.ResourceData) (any, diag.Diagnostics) {
		settings := convert.NewSettings(p.Schema, block.GetRawConfig())
		rules, err := userRules(settings, p)
		if err != nil {
			return nil, diag.FromErr(err)
		}
		userAgent := p.UserAgent("terraform-provider-steady", version)
		connectors := map[string]func() lifecycle.Cloud{}
		for name, cloud := range clouds {
			connectors[name] = func() lifecycle.Cloud { return cloud.connect(settings, userAgent) }
		}
		return lifecycle.NewSession(rules, connectors), nil
	}
	return p
}

// sharedSettings are the ones that several official blocks have. Each cloud adds its own environment variables.
func sharedSettings() convert.Schema {
	return convert.Schema{
		"region": {
			Type: schema.TypeString, Optional: true,
			Description: "Default region, for whichever cloud a resource belongs to.",
		},
		"zone": {
			Type: schema.TypeString, Optional: true,
			Description: "Default zone. Google resources take their region from it when `region` is unset.",
		},
		"max_retries": {
			Type: schema.TypeInt, Optional: true,
			Description: "Has no effect: each rule has its own bound. Use a `retry` block to change one.",
		},
		"retry": retrySetting(),
	}
}

// CloudSettings returns each cloud's share of the provider block.
func CloudSettings() map[string]convert.Schema {
	shares := map[string]convert.Schema{}
	for name, cloud := range clouds {
		shares[name] = cloud.settings()
	}
	return shares
}

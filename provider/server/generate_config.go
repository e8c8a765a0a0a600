package server

import (
	"context"
	"maps"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// ValidateResourceTypeConfig passes what a CLI writes for an import. The plan judges that, since it has the object.
func (s *server) ValidateResourceTypeConfig(ctx context.Context, request *tfprotov5.ValidateResourceTypeConfigRequest) (_ *tfprotov5.ValidateResourceTypeConfigResponse, err error) {
	defer value.Catch(&err)
	response, err := s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, request)
	t := s.types[request.TypeName]
	if err != nil || t == nil || !HasError(response.Diagnostics) {
		return response, err
	}
	err = t.edit(request.Config, func(config cty.Value, passable map[string]cty.Value) {
		for _, group := range t.withheld(config) {
			passable[group[0]] = cty.UnknownVal(passable[group[0]].Type())
		}
		for name := range t.unsetNumbers(config) {
			passable[name] = cty.NullVal(cty.Number)
		}
		for _, pair := range t.readTogether(config) {
			passable[pair[0]] = cty.NullVal(passable[pair[0]].Type())
		}
	})
	if err != nil {
		return nil, err
	}
	return s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, request)
}

// GenerateResourceConfig gives SDKv2 the schema outright. It overlooks a SchemaFunc here, and would write every
// computed attribute into the configuration.
func (s *server) GenerateResourceConfig(ctx context.Context, request *tfprotov5.GenerateResourceConfigRequest) (_ *tfprotov5.GenerateResourceConfigResponse, err error) {
	defer value.Catch(&err)
	resource := *s.provider.ResourcesMap[request.TypeName]
	resource.Schema, resource.SchemaFunc = maps.Clone(resource.SchemaMap()), nil
	if resource.Schema["id"] == nil {
		resource.Schema["id"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
	}
	alone := &schema.Provider{ResourcesMap: map[string]*schema.Resource{request.TypeName: &resource}}
	shape := resource.CoreConfigSchema().ImpliedType()
	state, err := msgpack.Unmarshal(request.State.MsgPack, shape)
	if err == nil && !state.IsNull() {
		request.State.MsgPack, err = msgpack.Marshal(withoutOutputs(resource.Schema, value.WithoutEmptyAlternatives(resource.Schema, state)), shape)
	}
	if err != nil {
		return nil, err
	}
	return schema.NewGRPCProviderServer(alone).GenerateResourceConfig(ctx, request)
}

// withoutOutputs unsets what no configuration can set. SDKv2 does so itself for all but computed blocks.
func withoutOutputs(attributes value.Schema, object cty.Value) cty.Value {
	values := object.AsValueMap()
	for name, s := range attributes {
		switch v := values[name]; {
		case !value.IsArgument(s):
			values[name] = cty.NullVal(v.Type())
		case value.IsBlock(s) && !v.IsNull() && v.LengthInt() > 0:
			items := v.AsValueSlice()
			for i, item := range items {
				items[i] = withoutOutputs(s.Elem.(*schema.Resource).Schema, item)
			}
			if values[name] = cty.ListVal(items); s.Type == schema.TypeSet {
				values[name] = cty.SetVal(items)
			}
		}
	}
	return cty.ObjectVal(values)
}

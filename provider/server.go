package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// server adds to SDKv2's protocol server what SDKv2 has no way to say.
type server struct {
	*schema.GRPCProviderServer
	provider *schema.Provider
	movingID map[string]bool
}

// NewServer returns the provider as Terraform talks to it.
func NewServer(version string, resources []*lifecycle.Resource) tfprotov5.ProviderServer {
	p := New(version, resources)
	s := &server{schema.NewGRPCProviderServer(p), p, map[string]bool{}}
	for _, resource := range resources {
		if resource.MovesID() {
			s.movingID[resource.Type] = true
		}
	}
	return s
}

// PlanResourceChange lets an update give a new id. SDKv2 takes an unknown id alone for a replacement.
func (s *server) PlanResourceChange(ctx context.Context, request *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	response, err := s.GRPCProviderServer.PlanResourceChange(ctx, request)
	if err == nil && s.movingID[request.TypeName] && len(response.RequiresReplace) == 1 &&
		response.RequiresReplace[0].Equal(tftypes.NewAttributePath().WithAttributeName("id")) {
		response.RequiresReplace = nil
	}
	if err == nil && response.PlannedState != nil && len(response.PlannedState.MsgPack) > 0 {
		err = keepUnknown(s.provider.ResourcesMap[request.TypeName], request.Config, response.PlannedState)
	}
	return response, err
}

func keepUnknown(resource *schema.Resource, configuration, plan *tfprotov5.DynamicValue) error {
	shape := resource.CoreConfigSchema().ImpliedType()
	config, err := msgpack.Unmarshal(configuration.MsgPack, shape)
	if err != nil || config.IsWhollyKnown() {
		return err
	}
	planned, err := msgpack.Unmarshal(plan.MsgPack, shape)
	if err == nil {
		planned, err = convert.KeepUnknown(planned, config)
	}
	if err == nil {
		plan.MsgPack, err = msgpack.Marshal(planned, shape)
	}
	return err
}

// UpgradeResourceState refuses state from before the official schema that we share, rather than guess at its meaning.
func (s *server) UpgradeResourceState(ctx context.Context, request *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	if resource := s.provider.ResourcesMap[request.TypeName]; resource != nil && request.Version < int64(resource.SchemaVersion) {
		return &tfprotov5.UpgradeResourceStateResponse{Diagnostics: problem(
			"State is from an older official provider",
			fmt.Sprintf("This %s has schema version %d, and Steady reads version %d. Switch the resource back, run "+
				"`terraform apply -refresh-only` once with a current official provider, then switch again.",
				request.TypeName, request.Version, resource.SchemaVersion),
		)}, nil
	}
	return s.GRPCProviderServer.UpgradeResourceState(ctx, request)
}

// PrepareProviderConfig checks each retry block as a whole, which a schema cannot.
func (s *server) PrepareProviderConfig(ctx context.Context, request *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	// Given the resources, SDKv2 would check all their schemas again on every run. A test does that once.
	blockAlone := schema.NewGRPCProviderServer(&schema.Provider{Schema: s.provider.Schema})
	response, err := blockAlone.PrepareProviderConfig(ctx, request)
	if err != nil || response.PreparedConfig == nil {
		return response, err
	}
	config, err := msgpack.Unmarshal(request.Config.MsgPack, schema.InternalMap(s.provider.Schema).CoreConfigSchema().ImpliedType())
	if err != nil {
		return nil, err
	}
	if _, err := userRules(convert.NewSettings(s.provider.Schema, config), s.provider); err != nil {
		response.Diagnostics = append(response.Diagnostics, problem("Invalid retry block", err.Error())...)
	}
	return response, nil
}

func problem(summary, detail string) []*tfprotov5.Diagnostic {
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: summary, Detail: detail}}
}

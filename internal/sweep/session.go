package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/server"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources"
)

// session speaks to the provider in this process, as Terraform would. Each listing is a data source that only it has.
type session struct {
	provider *schema.Provider
	server   *schema.GRPCProviderServer
	listed   []string // import ids, from the latest listing
}

const listingPrefix = "listing_of_"

func connect(ctx context.Context, settings map[string]string) (*session, error) {
	s, served := &session{}, resources.All()
	for _, resource := range slices.Clone(served) {
		if lister := sweepers[resource.Type]; lister != nil && !resource.DataSource {
			served = append(served, s.listing(lister, resource.Policy))
		}
	}
	s.provider = server.NewProvider("sweep", served)
	s.server = schema.NewGRPCProviderServer(s.provider)

	values := map[string]cty.Value{}
	for name, value := range settings {
		values[name] = cty.StringVal(value)
	}
	block, err := schema.InternalMap(s.provider.Schema).CoreConfigSchema().CoerceValue(cty.ObjectVal(values))
	if err != nil {
		return nil, err
	}
	config, err := encode(block)
	if err != nil {
		return nil, err
	}
	reply, err := s.server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{Config: config})
	if err != nil {
		return nil, err
	}
	return s, errorIn(reply.Diagnostics)
}

func (s *session) listing(lister *sweeper, policy *resource.Policy) *resource.Resource {
	run := func(ctx context.Context, d *resource.Data) error {
		s.listed = nil
		return lister.List(ctx, d, func(name, id string) {
			if isTests(name) {
				s.listed = append(s.listed, id)
			}
		})
	}
	return &resource.Resource{
		Type: listingPrefix + lister.Type, DataSource: true, ID: "all", Policy: policy, Variables: lister.Variables,
		Schema: func() value.Schema { return value.Schema{} },
		Read:   []*resource.Step{{API: lister.API, Call: lister.Call, Run: run}},
	}
}

func (s *session) list(ctx context.Context, typeName string) ([]string, error) {
	config, err := encode(cty.ObjectVal(map[string]cty.Value{"id": cty.NullVal(cty.String)}))
	if err != nil {
		return nil, err
	}
	reply, err := s.server.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: listingPrefix + typeName, Config: config})
	if err != nil {
		return nil, err
	}
	return s.listed, errorIn(reply.Diagnostics)
}

// errGone is for an object that a list still shows after its deletion, as Google's does a project for 30 days.
var errGone = errors.New("already gone")

func (s *session) find(ctx context.Context, typeName, id string) (cty.Value, error) {
	reply, err := s.server.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: id})
	if err == nil {
		err = errorIn(reply.Diagnostics)
	}
	if err != nil && strings.Contains(err.Error(), "no such object to import") {
		err = errGone
	}
	if err != nil {
		return cty.NilVal, err
	}
	return msgpack.Unmarshal(reply.ImportedResources[0].State.MsgPack, s.provider.ResourcesMap[typeName].CoreConfigSchema().ImpliedType())
}

// unguarded are the values with which a destroy deletes an object, and all that it holds.
var unguarded = map[string]cty.Value{
	"deletion_policy":       cty.StringVal("DELETE"),
	"deletion_protection":   cty.False,
	"force_delete":          cty.True,
	"force_destroy":         cty.True,
	"force_detach_policies": cty.True,
}

func (s *session) destroy(ctx context.Context, typeName string, state cty.Value) error {
	attributes := state.AsValueMap()
	for name, value := range unguarded {
		if _, declared := attributes[name]; declared {
			attributes[name] = value
		}
	}
	prior, err := encode(cty.ObjectVal(attributes))
	if err != nil {
		return err
	}
	nothing, err := encode(cty.NullVal(state.Type()))
	if err != nil {
		return err
	}
	reply, err := s.server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: prior, PlannedState: nothing, Config: nothing})
	if err != nil {
		return err
	}
	return errorIn(reply.Diagnostics)
}

func encode(value cty.Value) (*tfprotov5.DynamicValue, error) {
	packed, err := msgpack.Marshal(value, value.Type())
	return &tfprotov5.DynamicValue{MsgPack: packed}, err
}

func errorIn(diagnostics []*tfprotov5.Diagnostic) error {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov5.DiagnosticSeverityError {
			return fmt.Errorf("%s\n%s", diagnostic.Summary, diagnostic.Detail)
		}
	}
	return nil
}

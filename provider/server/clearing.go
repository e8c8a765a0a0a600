package server

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/provider/value"
)

// clearingServer clears the computed arguments that a configuration removes or empties. To tell a removed value from
// one that came from elsewhere, it keeps digests of what the last applied configuration set in private state.
type clearingServer struct{ *server }

// ReadResource forgets the values that the cloud no longer holds. Should one come back, it came from elsewhere.
func (s clearingServer) ReadResource(ctx context.Context, request *tfprotov5.ReadResourceRequest) (_ *tfprotov5.ReadResourceResponse, err error) {
	defer value.Catch(&err)
	response, err := s.server.ReadResource(ctx, request)
	t, served := s.types[request.TypeName]
	applied := appliedEntry.Read(request.Private)
	if err != nil || !served || len(applied) == 0 || response.NewState == nil {
		return response, err
	}
	state, err := t.decode(response.NewState)
	if err == nil {
		response.Private, err = appliedEntry.Write(response.Private, t.stillHeld(applied, state))
	}
	return response, err
}

// PlanResourceChange shows the clearings to the engine's plan, and puts back those that SDKv2 drops from it.
func (s clearingServer) PlanResourceChange(ctx context.Context, request *tfprotov5.PlanResourceChangeRequest) (_ *tfprotov5.PlanResourceChangeResponse, err error) {
	defer value.Catch(&err)
	t, served := s.types[request.TypeName]
	if !served {
		return s.server.PlanResourceChange(ctx, request)
	}
	applied := appliedEntry.Read(request.PriorPrivate)
	clearings, err := t.clearings(request.Config, request.PriorState, applied)
	if err == nil {
		err = t.amend(request.ProposedNewState, clearings, value.Propose)
	}
	if err != nil {
		return nil, err
	}
	response, err := s.server.PlanResourceChange(ctx, request)
	if err != nil || response.PlannedState == nil {
		return response, err
	}
	response.PlannedState = new(*response.PlannedState) // with no change, SDKv2 returns the prior state itself
	response.PlannedPrivate, err = appliedEntry.Write(response.PlannedPrivate, applied)
	return response, errors.Join(err, t.amend(response.PlannedState, clearings, value.Plan))
}

// ApplyResourceChange records what the configuration set. Only an apply is given it without ignore_changes, which
// copies values from state into the configuration that a plan sees.
func (s clearingServer) ApplyResourceChange(ctx context.Context, request *tfprotov5.ApplyResourceChangeRequest) (_ *tfprotov5.ApplyResourceChangeResponse, err error) {
	defer value.Catch(&err)
	t, served := s.types[request.TypeName]
	if !served {
		return s.server.ApplyResourceChange(ctx, request)
	}
	before := appliedEntry.Read(request.PlannedPrivate)
	config, err := t.decode(request.Config)
	if err != nil {
		return nil, err
	}
	emptied, err := t.resume(request, before)
	if err != nil {
		return nil, err
	}
	response, err := s.server.ApplyResourceChange(ctx, request)
	if err != nil || response.NewState == nil {
		return response, err
	}
	failed := HasError(response.Diagnostics)
	if !failed {
		if err := t.amend(response.NewState, emptied, value.Plan); err != nil {
			return nil, err
		}
	}
	state, err := t.decode(response.NewState)
	if err != nil || state.IsNull() {
		return response, err
	}
	applied := t.Removals.Applied(t.declared(), config, state)
	if failed { // the next plan must try the removal again
		applied = slices.Compact(slices.Sorted(slices.Values(append(applied, t.stillHeld(before, state)...))))
	}
	response.Private, err = appliedEntry.Write(response.Private, applied)
	return response, err
}

// resume picks up the planned clearings of top-level values. One that the cloud will choose again becomes empty and
// unset, so that it is sent and read back. It returns the others, whose old values SDKv2 would leave in state.
func (t *servedType) resume(request *tfprotov5.ApplyResourceChangeRequest, applied []string) (emptied []value.Clearing, _ error) {
	clearings, err := t.clearings(request.Config, request.PriorState, applied)
	if err != nil || len(clearings) == 0 {
		return nil, err
	}
	var reset []string
	err = t.edit(request.PlannedState, func(_ cty.Value, planned map[string]cty.Value) {
		for _, clearing := range clearings {
			switch name := clearing.Path[0]; {
			case value.IsBlock(t.declared()[name]) || clearing.Planned == cty.NilVal || !planned[name].RawEquals(clearing.Planned):
			case planned[name].IsKnown():
				emptied = append(emptied, clearing)
			default:
				planned[name], reset = clearing.Proposed, append(reset, name)
			}
		}
	})
	return emptied, errors.Join(err, t.edit(request.Config, func(_ cty.Value, config map[string]cty.Value) {
		for _, name := range reset {
			config[name] = cty.NullVal(config[name].Type())
		}
	}))
}

func (t *servedType) clearings(encodedConfig, encodedState *tfprotov5.DynamicValue, applied []string) ([]value.Clearing, error) {
	config, configErr := t.decode(encodedConfig)
	state, stateErr := t.decode(encodedState)
	if err := errors.Join(configErr, stateErr); err != nil {
		return nil, err
	}
	return t.Removals.Clearings(t.declared(), config, state, applied), nil
}

func (t *servedType) amend(encoded *tfprotov5.DynamicValue, clearings []value.Clearing, put func(cty.Value, []value.Clearing) cty.Value) error {
	if len(clearings) == 0 {
		return nil
	}
	return t.edit(encoded, func(object cty.Value, values map[string]cty.Value) {
		maps.Copy(values, put(object, clearings).AsValueMap())
	})
}

func (t *servedType) stillHeld(applied []string, state cty.Value) []string {
	return slices.DeleteFunc(t.Removals.Applied(t.declared(), state, state), func(digest string) bool { return !slices.Contains(applied, digest) })
}

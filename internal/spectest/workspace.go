package spectest

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform.local/steady/provider"
)

// workspace is a second state, with room for the subject alone. It speaks to the provider in process, as the CLI would,
// so that a run costs only its calls to the cloud.
type workspace struct {
	*trial
	schemas          *tfprotov5.GetProviderSchemaResponse
	settings, config *tfprotov5.DynamicValue
}

// held is the subject in a workspace's state.
type held struct {
	id       string
	state    *tfprotov5.DynamicValue
	private  []byte
	identity *tfprotov5.ResourceIdentityData
}

var providerSchemas struct {
	once  sync.Once
	reply *tfprotov5.GetProviderSchemaResponse
	err   error
}

// twin returns a workspace that configures the subject as the applied example does, made-up names included.
func (r *trial) twin(moreSettings map[string]any) *workspace {
	r.t.Helper()
	providerSchemas.once.Do(func() {
		providerSchemas.reply, providerSchemas.err = provider.NewServer("test", allResources()).GetProviderSchema(r.t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	})
	r.Must(providerSchemas.err)
	w := &workspace{trial: r, schemas: providerSchemas.reply}

	settings := maps.Clone(moreSettings)
	cloud, _, _ := strings.Cut(r.Type, "_")
	for name, value := range r.Settings(cloud) {
		settings[name] = value
	}
	_, subject := r.parse(r.config)
	state := r.state()
	arguments := written(subject.Body(), state)
	for name := range r.resource.Generated {
		arguments[name] = state[name]
	}
	w.settings, w.config = w.encode(w.schemas.Provider, settings), w.encode(w.schema(), arguments)
	return w
}

func (w *workspace) schema() *tfprotov5.Schema { return w.schemas.ResourceSchemas[w.Type] }

// written takes from state the arguments that a block sets, and so needs to evaluate none.
func written(body *hclwrite.Body, state map[string]any) map[string]any {
	arguments := map[string]any{}
	for name := range body.Attributes() {
		if value, stored := state[name]; stored {
			arguments[name] = value
		}
	}
	for _, block := range body.Blocks() {
		if stored, isList := state[block.Type()].([]any); isList {
			earlier := items(arguments[block.Type()])
			arguments[block.Type()] = append(earlier, written(block.Body(), blockAt(stored, len(earlier))))
		}
	}
	return arguments
}

// fillBlocks makes absent blocks empty, as they are in a configuration.
func fillBlocks(block *tfprotov5.SchemaBlock, values map[string]any) {
	for _, nested := range block.BlockTypes {
		if values[nested.TypeName] == nil && nested.Nesting != tfprotov5.SchemaNestedBlockNestingModeSingle {
			values[nested.TypeName] = []any{}
		}
		blocks := items(values[nested.TypeName])
		for i := range blocks {
			fillBlocks(nested.Block, blockAt(blocks, i))
		}
	}
}

// encode gives null for nil.
func (w *workspace) encode(schema *tfprotov5.Schema, values map[string]any) *tfprotov5.DynamicValue {
	w.t.Helper()
	if values != nil {
		fillBlocks(schema.Block, values)
	}
	text, err := json.Marshal(values)
	w.Must(err)
	value, err := tfprotov5.RawState{JSON: text}.Unmarshal(schema.ValueType())
	w.Must(err)
	encoded, err := tfprotov5.NewDynamicValue(schema.ValueType(), value)
	w.Must(err)
	return &encoded
}

// create returns nil if state stays empty. A create that fails may leave a tainted object there.
func (w *workspace) create() (*held, error) {
	w.t.Helper()
	return w.change(&held{state: w.encode(w.schema(), nil)}, w.config)
}

func (w *workspace) destroy(object *held) error {
	w.t.Helper()
	_, err := w.change(object, w.encode(w.schema(), nil))
	return err
}

// change plans and applies on a provider of its own, which knows nothing of earlier runs.
func (w *workspace) change(prior *held, config *tfprotov5.DynamicValue) (*held, error) {
	w.t.Helper()
	ctx, server := w.t.Context(), provider.NewServer("test", allResources())
	configured, err := server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{Config: w.settings})
	w.Must(err)
	w.Must(errorIn(configured.Diagnostics))
	plan, err := server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName: w.Type, Config: config, ProposedNewState: config,
		PriorState: prior.state, PriorPrivate: prior.private, PriorIdentity: prior.identity,
	})
	w.Must(err)
	if err := errorIn(plan.Diagnostics); err != nil {
		return nil, err
	}
	applied, err := server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: w.Type, Config: config, PriorState: prior.state,
		PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate, PlannedIdentity: plan.PlannedIdentity,
	})
	w.Must(err)
	return w.decode(applied), errorIn(applied.Diagnostics)
}

func (w *workspace) decode(applied *tfprotov5.ApplyResourceChangeResponse) *held {
	w.t.Helper()
	if applied.NewState == nil {
		return nil
	}
	state, err := applied.NewState.Unmarshal(w.schema().ValueType())
	w.Must(err)
	if state.IsNull() {
		return nil
	}
	object := &held{state: applied.NewState, private: applied.Private, identity: applied.NewIdentity}
	var attributes map[string]tftypes.Value
	w.Must(state.As(&attributes))
	w.Must(attributes["id"].As(&object.id))
	return object
}

func errorIn(diagnostics []*tfprotov5.Diagnostic) (err error) {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov5.DiagnosticSeverityError {
			err = errors.Join(err, errors.New(diagnostic.Summary+": "+diagnostic.Detail))
		}
	}
	return err
}

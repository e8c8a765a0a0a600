package tfcli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
)

// planHasChanges is the exit code of "plan -detailed-exitcode" for a plan that is not empty.
const planHasChanges = 2

// Plan is a saved plan.
type Plan struct {
	*Result
	// Empty is true when applying the plan would change no resource and no output.
	Empty bool

	dir  *Dir
	file string
}

// Plan makes and saves a plan. Flags are the CLI's own, such as "-refresh=false".
func (d *Dir) Plan(ctx context.Context, flags ...string) (*Plan, error) {
	d.plans++
	file := fmt.Sprintf("%d.tfplan", d.plans)
	result, err := d.stream(ctx, "plan", append([]string{"-detailed-exitcode", "-out=" + file}, flags...)...)
	plan := &Plan{Result: result, Empty: err == nil, dir: d, file: file}
	if result.ExitCode == planHasChanges && len(result.Errors()) == 0 && result.Summary() != "" {
		return plan, nil
	}
	return plan, err
}

// JSON returns the plan's changes in full.
func (p *Plan) JSON(ctx context.Context) (*tfjson.Plan, error) {
	return decode[tfjson.Plan](ctx, p.dir, "show", "-json", p.file)
}

// Diff returns the plan as the CLI prints it for people.
func (p *Plan) Diff(ctx context.Context) (string, error) {
	result, err := p.dir.Run(ctx, "show", "-no-color", p.file)
	return result.Stdout, err
}

// Apply applies exactly this plan.
func (p *Plan) Apply(ctx context.Context, flags ...string) (*Result, error) {
	return p.dir.stream(ctx, "apply", slices.Concat(flags, []string{p.file})...)
}

// CheckEmptyPlan plans, and returns an error that shows the diff if there is one.
func (d *Dir) CheckEmptyPlan(ctx context.Context, flags ...string) error {
	plan, err := d.Plan(ctx, flags...)
	if err != nil || plan.Empty {
		return err
	}
	diff, err := plan.Diff(ctx)
	if err != nil {
		return err
	}
	return fmt.Errorf("the plan is not empty:\n%s", diff)
}

// Apply plans and applies. Ending ctx interrupts it as Ctrl-C does.
func (d *Dir) Apply(ctx context.Context, flags ...string) (*Result, error) {
	return d.stream(ctx, "apply", append([]string{"-auto-approve"}, flags...)...)
}

// Destroy destroys everything in the state.
func (d *Dir) Destroy(ctx context.Context, flags ...string) (*Result, error) {
	return d.stream(ctx, "destroy", append([]string{"-auto-approve"}, flags...)...)
}

// Import brings an existing object into the state.
func (d *Dir) Import(ctx context.Context, address, id string) (*Result, error) {
	return d.Run(ctx, "import", "-no-color", address, id)
}

// Schemas returns the schemas of the providers that the configuration requires.
func (d *Dir) Schemas(ctx context.Context) (*tfjson.ProviderSchemas, error) {
	return decode[tfjson.ProviderSchemas](ctx, d, "providers", "schema", "-json")
}

// State returns the state as "show -json" prints it. Resources is much cheaper.
func (d *Dir) State(ctx context.Context) (*tfjson.State, error) {
	return decode[tfjson.State](ctx, d, "show", "-json")
}

func decode[T any](ctx context.Context, d *Dir, args ...string) (*T, error) {
	result, err := d.Run(ctx, args...)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal([]byte(result.Stdout), value); err != nil {
		return nil, fmt.Errorf("reading the output of %s %s: %w", d.cli.Name, args[0], err)
	}
	return value, nil
}

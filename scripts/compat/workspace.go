package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

// noRefresh keeps the calls of a refresh out of another step.
const noRefresh = "-refresh=false"

// otherCodeFile is the archive that someone else deploys.
const otherCodeFile = "deployed.zip"

// workspace runs many variants at once in one tenant. A variant that fails does not stop the others.
type workspace struct {
	cloud     string
	tenant    *sandbox.Tenant
	state     state
	cli       *tfcli.CLI
	providers []string
	account   scenario.Account
	// parents holds what the subjects refer to. It is a state of its own, so that a step makes only the subjects' calls.
	parents state
}

// failures holds the errors of a command, by the name of the variant.
type failures map[string]string

func (f failures) without(variants []*variant) []*variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool { return f[v.name] != "" })
}

// command is what a workspace runs in a folder that is ready.
type command func(context.Context, *tfcli.Dir) (*tfcli.Result, error)

func apply(flags ...string) command {
	return func(ctx context.Context, dir *tfcli.Dir) (*tfcli.Result, error) {
		return dir.Apply(ctx, append([]string{wide}, flags...)...)
	}
}

func planOnly(ctx context.Context, dir *tfcli.Dir) (*tfcli.Result, error) {
	plan, err := dir.Plan(ctx, wide)
	return plan.Result, err
}

func (t *trial) newWorkspace(providers ...string) *workspace {
	tenant := t.newTenant()
	return &workspace{cloud: t.cloud, tenant: tenant, cli: t.cli, providers: providers, account: scenario.AccountFrom(tenant.Env())}
}

// parentsPerState bounds the variants whose parents share an apply. The CLI's work grows with the square of a state's size.
const parentsPerState = 50

// withParents returns a workspace for the provider, in which Steady has made the variants' parents.
func (t *trial) withParents(ctx context.Context, provider string, variants []*variant) (*workspace, error) {
	w := t.newWorkspace(steady)
	children := slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool { return len(v.parents) == 0 })
	var parts []*workspace
	var group errgroup.Group
	group.SetLimit(4)
	for some := range slices.Chunk(children, parentsPerState) {
		part := new(*w)
		parts = append(parts, part)
		group.Go(func() error {
			failed, err := part.run(ctx, some, apply(), func(v *variant) string { return v.render(steady, w.account, v.parents...) })
			for _, name := range slices.Sorted(maps.Keys(failed)) {
				err = errors.Join(err, fmt.Errorf("making a parent: %s", failed[name]))
			}
			return err
		})
	}
	err := group.Wait()
	for _, part := range parts {
		w.parents.Resources = append(w.parents.Resources, part.state.Resources...)
	}
	w.providers = []string{provider}
	return w, err
}

// runSubjects runs the subjects alone, each with the arguments that choose returns.
func (w *workspace) runSubjects(ctx context.Context, variants []*variant, do command, choose func(*variant) arguments) (failures, error) {
	return w.run(ctx, variants, do, func(v *variant) string {
		own := choose(v).with(nil, argumentPath{"depends_on"})
		for _, parent := range v.parents {
			own = own.rewritten(w.valuesFor(v, parent))
		}
		return v.render(w.providers[0], w.account, v.subjectWith(own))
	})
}

func first(v *variant) arguments { return v.first }
func next(v *variant) arguments  { return v.next }

// valuesFor returns a function that replaces each reference to an attribute of the parent with its value.
func (w *workspace) valuesFor(v *variant, parent block) func(string) string {
	var attributes map[string]any
	label := v.relabelled(parent).label
	for _, r := range w.parents.Resources {
		if r.Type == parent.typeName && r.Name == label && (r.Mode == "data") == (parent.keyword == "data") {
			attributes = r.Instances[0].Attributes
		}
	}
	references := parent.references()
	return func(expression string) string {
		return references.ReplaceAllStringFunc(expression, func(reference string) string {
			parts := references.FindStringSubmatch(reference)
			value, _ := json.Marshal(attributes[strings.TrimPrefix(parts[2], ".")]) // it came from JSON
			return parts[1] + string(value)
		})
	}
}

// run runs a command on the variants' part of the state. If some of them stop the plan, it runs again without those.
func (w *workspace) run(ctx context.Context, variants []*variant, do command, configOf func(*variant) string) (failures, error) {
	failed := failures{}
	for len(variants) > 0 {
		result, err := w.runOnce(ctx, variants, do, configOf)
		if result == nil || len(result.Errors()) == 0 {
			return failed, err
		}
		for _, d := range result.Errors() {
			name := cmp.Or(anyName.FindString(d.String()), unexplained(result, failed))
			if !slices.ContainsFunc(variants, func(v *variant) bool { return v.name == name }) {
				return failed, err
			}
			// Without its name and request id, an error that many variants share is reported once.
			reason, _, _ := strings.Cut(d.Detail, "\n\n")
			failed[name] = anyName.ReplaceAllString(strings.TrimSuffix(d.Summary+": "+reason, ": "), "NAME")
		}
		if slices.ContainsFunc(result.Events, func(e tfcli.Event) bool { return e.Type == "apply_start" && e.Hook.Action != "read" }) {
			break
		}
		variants = failed.without(variants)
	}
	return failed, nil
}

// unexplained returns a variant whose apply failed and that no error names. The error of a destroy has no address.
func unexplained(result *tfcli.Result, known failures) string {
	for _, event := range result.Events {
		name := anyName.FindString(event.Hook.Resource.Address)
		named := slices.ContainsFunc(result.Errors(), func(d tfcli.Diagnostic) bool { return strings.Contains(d.String(), name) })
		if event.Type == "apply_errored" && !named && known[name] == "" {
			return name
		}
	}
	return ""
}

func (w *workspace) runOnce(ctx context.Context, variants []*variant, do command, configOf func(*variant) string) (*tfcli.Result, error) {
	dir, err := w.cli.NewDir(w.tenant.Env())
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"main.tf": []byte(providerBlocks(w.cloud, w.providers...))}
	for revision, name := range []string{example.CodeFile, otherCodeFile} {
		if files[name], err = example.Code(revision + 1); err != nil {
			return nil, err
		}
	}
	for _, v := range variants {
		files[v.name+".tf"] = []byte(configOf(v))
	}
	for name, content := range files {
		err = errors.Join(err, dir.WriteFile(name, content))
	}
	takesPart := func(r stateResource) bool { return files[anyName.FindString(r.Name)+".tf"] != nil }
	part, rest := w.state.split(takesPart)
	if err = errors.Join(err, part.write(dir), dir.Init(ctx)); err != nil {
		return nil, err
	}
	result, err := do(ctx, dir)
	after, readErr := readState(dir)
	if readErr != nil {
		return nil, errors.Join(err, readErr)
	}
	after.Resources = append(after.Resources, rest.Resources...)
	w.state = after
	return result, err
}

// record returns the calls that work makes.
func (w *workspace) record(work func()) []sim.Call {
	earlier := len(w.tenant.Calls())
	work()
	return w.tenant.Calls()[earlier:]
}

// ownerOfCall returns the name of the variant that a call is about, or "" if the call names none.
func ownerOfCall(c sim.Call) string { return anyName.FindString(c.Target + " " + c.Query.Encode()) }

// dropInvalid leaves out the variants that the official provider fails on. An example as written must pass.
func (t *trial) dropInvalid(check string, variants []*variant, failed failures) []*variant {
	for _, v := range variants {
		if reason := failed[v.name]; reason != "" && v.derived {
			t.report.note(check, v.title, "left out: "+reason)
		} else if reason != "" {
			t.report.judge(check, v.String(), v.title, "the official provider fails: "+reason)
		}
	}
	return failed.without(variants)
}

package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

const (
	commandScene = "command"
	commandTitle = "The steady command: one configuration for hashicorp/google, with no edit"
)

//go:embed command.tf
var uneditedConfig string

// playCommand applies one configuration under the same fault in two accounts: with the plain CLI, and with steady.
func playCommand(ctx context.Context, cli *tfcli.CLI, cloud *sandbox.Sandbox, tell func(string)) error {
	if _, atHand := cli.Official("google"); !atHand {
		tell(line("skipped", "It needs hashicorp/google, which is not installed. scripts/tools.sh providers fetches it."))
		return nil
	}
	for _, program := range []string{cli.Name, "steady"} {
		tenant := cloud.NewTenant()
		dir, err := cli.NewDir(tenant.Env())
		if err != nil {
			return err
		}
		code, err := example.Code(1)
		if err := errors.Join(err, dir.WriteFile(example.CodeFile, code), dir.WriteConfig(uneditedConfig), dir.Init(ctx)); err != nil {
			return err
		}
		fault := tenant.Inject(sim.Fault{
			Service: "cloudfunctions/v1", Call: "Projects.Locations.Functions.Create", Kind: sim.Operation,
			Code: "3", Message: "Failed to retrieve function source code", Times: 1,
		})
		dir.Steady = program == "steady"
		result, applyErr := dir.Apply(ctx)
		if err := scenario.CheckFired(fault); err != nil {
			return errors.Join(applyErr, err)
		}
		text := "  " + program + " apply\n" + line("fault", strings.Join(faults(tenant.Calls()), "\n"))
		switch {
		case dir.Steady && applyErr != nil:
			return applyErr
		case !dir.Steady && len(result.Errors()) == 0:
			return errors.Join(applyErr, fmt.Errorf("%s did not fail as the official provider does", program))
		case !dir.Steady:
			tell(text + line("error", result.Errors()[0].String()))
			continue
		}
		dir.Steady = false
		if err := dir.CheckEmptyPlan(ctx); err != nil {
			return err
		}
		// The CLI's own warning about overrides names no resource.
		for _, warning := range slices.DeleteFunc(result.Warnings(), func(d tfcli.Diagnostic) bool { return d.Address == "" }) {
			text += line("warning", warning.String())
		}
		tell(text + line("result", result.Summary()) + line("checked", "the next plan with plain "+cli.Name+" is empty"))
	}
	return nil
}

package main

import (
	"context"
	"slices"
	"strings"

	"terraform.local/steady/internal/tfcli"
)

// wrongPlace is an environment that points the provider block away from the objects.
type wrongPlace struct {
	what string
	env  []string
}

func (t *trial) wrongPlaces(s *side) []wrongPlace {
	if t.cloud == "aws" {
		return []wrongPlace{
			{"account", t.sandbox.NewTenant().Env()},
			{"region", append(s.tenant.Env(), "AWS_REGION=eu-north-1", "AWS_DEFAULT_REGION=eu-north-1")},
		}
	}
	return []wrongPlace{
		{"project", append(s.tenant.Env(), "GOOGLE_PROJECT="+s.tenant.Google().OtherProject)},
		{"region", append(s.tenant.Env(), "GOOGLE_REGION=europe-west1")},
	}
}

// checkElsewhere switches with a provider block that points at the wrong place. Each object must either still be
// found, or stop the run with an error that says so.
func (t *trial) checkElsewhere(ctx context.Context, s *side) error {
	for _, place := range t.wrongPlaces(s) {
		check := "switch in another " + place.what
		dir, err := t.open(ctx, t.cli, s.tenant.Env(), steady, t.samples, s.state)
		if err != nil {
			return err
		}
		dir.Env = place.env // the configuration stays as it was written for the right place
		plan, err := t.planElsewhere(ctx, check, dir, place)
		if err != nil {
			return err
		}
		for address, action := range actionsOf(plan, "planned_change") {
			if action != "read" && action != "update" {
				t.report.fail(check, address, "plans to "+action)
			}
		}
		// An error hides the resources that depend on it. Without a configuration, each is refreshed by itself.
		if dir, err = t.open(ctx, t.cli, place.env, steady, nil, s.state.handedToSteady()); err != nil {
			return err
		}
		if _, err := t.planElsewhere(ctx, check, dir, place); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) planElsewhere(ctx context.Context, check string, dir *tfcli.Dir, place wrongPlace) (*tfcli.Plan, error) {
	plan, err := dir.Plan(ctx, wide)
	refusals := plan.Errors()
	if len(refusals) == 0 && err != nil {
		return nil, err
	}
	for _, refusal := range slices.DeleteFunc(refusals, func(d tfcli.Diagnostic) bool { return strings.Contains(d.String(), place.what+" ") }) {
		t.report.fail(check, t.String(), "the error does not name the cause: "+refusal.String())
	}
	for address, action := range actionsOf(plan, "resource_drift") {
		if action == "delete" {
			t.report.fail(check, address, "is forgotten")
		}
	}
	return plan, nil
}

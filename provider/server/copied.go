package server

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// readTogether returns the conflicting arguments that a configuration sets, where a read may well return both: one is
// empty, or the cloud computes each. OpenTofu copies such pairs from state into the configuration that it generates.
func (t *servedType) readTogether(config cty.Value) (pairs [][2]string) {
	attributes := t.schema()
	stated := func(name string) bool {
		return attributes[name] != nil && !value.IsBlock(attributes[name]) && !config.GetAttr(name).IsNull() && config.GetAttr(name).IsKnown()
	}
	for name, s := range attributes {
		for _, other := range s.ConflictsWith {
			if stated(name) && stated(other) && (!value.NewSettings(attributes, config).Is(name) || s.Computed && attributes[other].Computed) {
				pairs = append(pairs, [2]string{name, other})
			}
		}
	}
	return pairs
}

// checkCopied refuses such pairs and numbers after all, unless they only repeat what state holds.
func (t *servedType) checkCopied(prior, config cty.Value) []*tfprotov5.Diagnostic {
	repeats := func(name string) bool { return !prior.IsNull() && prior.GetAttr(name).RawEquals(config.GetAttr(name)) }
	for _, pair := range t.readTogether(config) {
		if !repeats(pair[0]) || !repeats(pair[1]) {
			return problem("Conflicting configuration arguments", fmt.Sprintf("%q: conflicts with %s", pair[0], pair[1]))
		}
	}
	for name, complaint := range t.unsetNumbers(config) {
		if !repeats(name) {
			return problem(complaint.Error(), "")
		}
	}
	return nil
}

// unsetNumbers returns the computed numbers that a configuration gives a zero which they do not take, each with the
// complaint. State holds that zero where the cloud has no value, and OpenTofu copies it too.
func (t *servedType) unsetNumbers(config cty.Value) map[string]error {
	refused := map[string]error{}
	for name, s := range t.schema() {
		if s.Type == schema.TypeInt && s.Computed && s.ValidateFunc != nil && config.GetAttr(name).RawEquals(cty.Zero) {
			if _, problems := s.ValidateFunc(0, name); len(problems) > 0 {
				refused[name] = problems[0]
			}
		}
	}
	return refused
}

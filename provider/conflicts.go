package provider

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/provider/convert"
)

// readTogether returns the conflicting arguments that a configuration sets, where a read may well return both: one is
// empty, or the cloud computes each. OpenTofu copies such pairs from state into the configuration that it generates.
func (t *servedType) readTogether(config cty.Value) (pairs [][2]string) {
	attributes := t.schema()
	stated := func(name string) bool {
		return attributes[name] != nil && !convert.IsBlock(attributes[name]) && !config.GetAttr(name).IsNull() && config.GetAttr(name).IsKnown()
	}
	for name, s := range attributes {
		for _, rival := range s.ConflictsWith {
			if stated(name) && stated(rival) && (!convert.NewSettings(attributes, config).Is(name) || s.Computed && attributes[rival].Computed) {
				pairs = append(pairs, [2]string{name, rival})
			}
		}
	}
	return pairs
}

// checkConflicts refuses those pairs after all, unless they only repeat what state holds.
func (t *servedType) checkConflicts(prior, config cty.Value) []*tfprotov5.Diagnostic {
	repeats := func(name string) bool { return !prior.IsNull() && prior.GetAttr(name).RawEquals(config.GetAttr(name)) }
	for _, pair := range t.readTogether(config) {
		if !repeats(pair[0]) || !repeats(pair[1]) {
			return problem("Conflicting configuration arguments", fmt.Sprintf("%q: conflicts with %s", pair[0], pair[1]))
		}
	}
	return nil
}

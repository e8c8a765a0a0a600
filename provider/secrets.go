package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// neededSecrets lists the sensitive arguments that an object cannot be made without, each ahead of those that can
// stand in for it. A CLI writes null for them in a generated configuration.
func neededSecrets(attributes convert.Schema) (groups [][]string) {
	for name, s := range attributes {
		rivals := lifecycle.Rivals(attributes, name)
		hasWriteOnlyForm := slices.ContainsFunc(rivals, func(rival string) bool { return attributes[rival].WriteOnly })
		if s.Sensitive && !s.WriteOnly && (s.Required || hasWriteOnlyForm) {
			groups = append(groups, append([]string{name}, rivals...))
		}
	}
	return groups
}

// withheld returns the groups of which a configuration sets nothing.
func (t *servedType) withheld(config map[string]cty.Value) [][]string {
	return slices.DeleteFunc(slices.Clone(t.secrets()), func(group []string) bool {
		return slices.ContainsFunc(group, func(name string) bool { return !config[name].IsNull() })
	})
}

// restoreSecrets lets an object that exists keep the secret that its configuration withholds. A new one is refused,
// also as a replacement, which is planned before anything is destroyed.
func (t *servedType) restoreSecrets(state, configuration, proposed *tfprotov5.DynamicValue) (lacking []*tfprotov5.Diagnostic, _ error) {
	if len(t.secrets()) == 0 {
		return nil, nil
	}
	config, err := msgpack.Unmarshal(configuration.MsgPack, t.shape())
	if err != nil || config.IsNull() {
		return nil, err
	}
	prior, err := msgpack.Unmarshal(state.MsgPack, t.shape())
	for _, group := range t.withheld(config.AsValueMap()) {
		switch {
		case err != nil:
		case prior.IsNull():
			return problem("Missing required argument", fmt.Sprintf("A new object needs %s.", strings.Join(group, " or "))), nil
		default:
			err = t.copyArguments(group, state, proposed)
		}
	}
	return nil, err
}

package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform.local/steady/provider/value"
)

// neededSecrets lists the sensitive arguments that an object cannot be made without, each ahead of those that can
// stand in for it. A CLI writes null for them in a generated configuration.
func neededSecrets(attributes value.Schema) (groups [][]string) {
	for name, s := range attributes {
		others := value.Alternatives(attributes, name)
		hasWriteOnlyForm := slices.ContainsFunc(others, func(other string) bool { return attributes[other].WriteOnly })
		if s.Sensitive && !s.WriteOnly && (s.Required || hasWriteOnlyForm) {
			groups = append(groups, append([]string{name}, others...))
		}
	}
	return groups
}

// withheld returns the groups of which a configuration sets nothing.
func (t *servedType) withheld(config cty.Value) [][]string {
	return slices.DeleteFunc(slices.Clone(t.secrets()), func(group []string) bool {
		return slices.ContainsFunc(group, func(name string) bool { return !config.GetAttr(name).IsNull() })
	})
}

// checkSecrets lets only an object that exists keep a secret that its configuration withholds. A replacement is
// planned as a new object too, and so is refused before anything is destroyed.
func checkSecrets(prior cty.Value, withheld [][]string) []*tfprotov5.Diagnostic {
	if !prior.IsNull() || len(withheld) == 0 {
		return nil
	}
	return problem("Missing required argument", fmt.Sprintf("A new object needs %s.", strings.Join(withheld[0], " or ")))
}

// unstatedSecrets lists the optional secrets that an imported object has and its configuration lacks. Clearing them
// is not what a generated null means.
func (t *servedType) unstatedSecrets(prior, config cty.Value) (names []string) {
	for name, s := range t.schema() {
		optional := s.Sensitive && s.Optional && !s.Computed && len(value.Alternatives(t.schema(), name)) == 0
		if optional && config.GetAttr(name).IsNull() && value.NewSettings(t.schema(), prior).Is(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func keptForNow(names []string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{
		Severity: tfprotov5.DiagnosticSeverityWarning,
		Summary:  "Imported object keeps a secret that its configuration lacks",
		Detail: fmt.Sprintf("Set %s. Steady leaves it alone only until an apply changes this resource, and then plans to clear it.",
			strings.Join(names, " and ")),
	}
}

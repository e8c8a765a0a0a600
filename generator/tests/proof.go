package tests

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// claim is a rule that names a hand-written test, and the places in which it stands.
type claim struct {
	rule  *spec.Rule
	sites []string
}

func (p *planner) claim(rule *spec.Rule, place string, at site) {
	if !p.tested[rule] {
		p.tested[rule], p.claims = true, append(p.claims, &claim{rule: rule})
	}
	literal := new(golang.Literal)
	list, _, _ := strings.Cut(place, " ")
	if list != "cloud" {
		literal.Text("Type", at.resource.Spec.Type().Value)
	}
	if list == "step" && at.phases[0] == "read" { // a read step runs in every phase
		literal.Text("Call", at.call)
	} else if list == "step" {
		literal.Text("Phase", at.phases[0])
	}
	c := p.claims[slices.IndexFunc(p.claims, func(c *claim) bool { return c.rule == rule })]
	c.sites = append(c.sites, literal.Text("Place", place).String())
}

// addProofs runs each named test once, for all the rules that name it.
func (p *planner) addProofs(file *golang.File) {
	byTest := map[string][]string{}
	for _, c := range p.claims {
		test := c.rule.Sample.Test
		if !token.IsIdentifier(test.Value) || !strings.HasPrefix(test.Value, "Test") {
			p.problems.Add(test.Pos, "sample.test is the name of a test function in %s", Dir)
			continue
		}
		byTest[test.Value] = append(byTest[test.Value], (&golang.Literal{Type: "spectest.Claim"}).Text("Action", cmp.Or(c.rule.Action.Value, "retry")).
			Set("Sites", golang.List("[]spectest.Site", c.sites)).Text("Because", c.rule.Because.Value).String())
	}
	for _, test := range slices.Sorted(maps.Keys(byTest)) {
		addTest(file, "Proof", "Rules_provedBy"+strings.TrimPrefix(test, "Test"), test+", "+strings.Join(slices.Sorted(slices.Values(byTest[test])), ", "))
	}
}

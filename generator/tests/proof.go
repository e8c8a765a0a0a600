package tests

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/generator/spec"
)

// Claim is a rule that names a hand-written test, and the places in which it stands.
type Claim struct {
	rule            *spec.Rule
	Action, Because string
	Sites           []Site
}

// Site is one such place.
type Site struct{ Type, Call, Phase, Place string }

func (p *planner) claim(rule *spec.Rule, place string, at site) {
	if !p.tested[rule] {
		p.tested[rule], p.claims = true, append(p.claims, &Claim{rule: rule, Action: rule.Does(), Because: rule.Because.Value})
	}
	site := Site{Place: place}
	list, _, _ := strings.Cut(place, " ")
	if list != "cloud" {
		site.Type = at.resource.Type
	}
	if list == "step" && at.phases[0] == "read" { // a read step runs in every phase
		site.Call = at.call
	} else if list == "step" {
		site.Phase = at.phases[0]
	}
	c := p.claims[slices.IndexFunc(p.claims, func(c *Claim) bool { return c.rule == rule })]
	c.Sites = append(c.Sites, site)
}

// proofs runs each named test once, for all the rules that name it.
func (p *planner) proofs() (tests []Test) {
	byTest := map[string][]Claim{}
	for _, c := range p.claims {
		if test := c.rule.Sample.Test; token.IsIdentifier(test.Value) && strings.HasPrefix(test.Value, "Test") {
			byTest[test.Value] = append(byTest[test.Value], *c)
		} else {
			p.problems.Add(test.Pos, "sample.test is the name of a test function in %s", Dir)
		}
	}
	for _, test := range slices.Sorted(maps.Keys(byTest)) {
		tests = append(tests, Test{Name: "Rules_provedBy" + strings.TrimPrefix(test, "Test"), Runner: "Proof", Proof: test, Claims: byTest[test]})
	}
	return tests
}

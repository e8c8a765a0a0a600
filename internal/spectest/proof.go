package spectest

import (
	"slices"
	"testing"

	"terraform.local/steady/internal/acctest"
)

// Claim is a rule that a hand-written test is said to prove.
type Claim struct {
	Action, Because string
	// Sites are where the rule stands. A trait's rule has one in each type that uses the trait.
	Sites []Site
}

// Site is a rule's place, as the provider's log names it. An empty part stands for any.
type Site struct{ Type, Phase, Call, Place string }

func (c Claim) provedBy(decision acctest.Decision) bool {
	return decision.Action == c.Action && slices.ContainsFunc(c.Sites, func(site Site) bool {
		return site.Place == decision.Rule && fits(site.Type, decision.Type) && fits(site.Phase, decision.Phase) && fits(site.Call, decision.Call)
	})
}

func fits(wanted, got string) bool { return wanted == "" || wanted == got }

// Proof runs a hand-written test, in which each of the rules must decide at least once.
func Proof(t *testing.T, test func(*testing.T), claims ...Claim) {
	t.Helper()
	decisions := acctest.Watch(t)
	t.Cleanup(func() { // the test is parallel, and so ends after this function
		seen := decisions()
		for _, claim := range claims {
			if !slices.ContainsFunc(seen, claim.provedBy) {
				t.Errorf("the rule's sample.test does not prove it: %v never decided (%s). Rules that did:%s", claim.Sites, claim.Because, lines(seen))
			}
		}
	})
	t.Run("run", test)
}

package spectest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/sweep"
	"terraform.local/steady/internal/tfcli"
)

// Sweep makes a type's minimal example twice, once under a name that is no test's. The sweeper must remove all of the
// one, and touch nothing of the other.
func Sweep(t *testing.T, typeName string) {
	t.Helper()
	r := begin(t, typeName, false)
	r.Tenant() // a live run would sweep the other tests' objects
	r.applyNeighbours()
	for _, parent := range r.inventory() {
		delete(parent.Data, "Description")
		if !strings.Contains(fmt.Sprint(parent), r.Name) { // it has no name to sweep by, as with a KMS key
			r.Keep(parent.Kind)
		}
	}
	r.apply()

	r.Name = "our-" + r.Name // holds the prefix, but does not start with it
	r.newDir()
	r.apply()

	root, err := tfcli.Root()
	r.Must(err)
	cloud, _, _ := strings.Cut(typeName, "_")
	var removed []string
	r.Must(sweep.Run(t.Context(), sweep.Options{
		Root: root, Clouds: []string{cloud}, Settings: r.Settings(cloud),
		Report: func(swept, _ string) { removed = append(removed, swept) },
	}))
	if !slices.Contains(removed, typeName) {
		t.Errorf("no %s was swept, only %v; see the spec's list key", typeName, removed)
	}
	r.Must(r.dir.CheckEmptyPlan(t.Context()))
	r.Destroy(r.dir)
}

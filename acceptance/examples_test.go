package acceptance

import (
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/scenario"
)

// TestExamples plays each example that has a scenario, with the built provider.
func TestExamples(t *testing.T) {
	t.Parallel()
	examples, err := scenario.Find()
	if err != nil {
		t.Fatal(err)
	}
	if len(examples) == 0 {
		t.Fatal("no folder under examples/ has a scenario.yaml")
	}
	for _, example := range examples {
		t.Run(example.Name, func(t *testing.T) {
			c := acctest.New(t)
			c.Must(example.Play(t.Context(), c.CLI(), c.Tenant(), func(step scenario.Step) {
				t.Logf("%s: %s", step.Name, step.Result.Summary())
			}))
		})
	}
}

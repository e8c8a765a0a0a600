package acceptance

import (
	"testing"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/spectest"
)

func TestReleasedState(t *testing.T) {
	t.Parallel()
	for _, cloud := range []string{"aws", "google", "ibm"} {
		t.Run(cloud+" minimal", func(t *testing.T) { spectest.Released(t, cloud, example.Minimal) })
		t.Run(cloud+" full", func(t *testing.T) { spectest.Released(t, cloud, example.Full) })
		// Each stage has new code, so functions are deployed again and layers end with several versions.
		t.Run(cloud+" changed", func(t *testing.T) { spectest.Released(t, cloud, example.Full, example.Changed, example.Changed) })
	}
}

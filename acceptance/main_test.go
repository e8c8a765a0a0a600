// Package acceptance holds the hand-written acceptance tests, and those of each cloud's rules.
// The tests that are generated for a type are below it, in a package for each service.
package acceptance

import (
	"testing"

	"terraform.local/steady/internal/spectest"
)

func TestMain(m *testing.M) { spectest.Main(m) }

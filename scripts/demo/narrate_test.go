package main

import (
	"slices"
	"testing"

	"terraform.local/steady/sandbox/sim"
)

func TestRepeatedFaultsShareALine(t *testing.T) {
	drop := &sim.Fault{Kind: sim.Drop}
	got := faults([]sim.Call{{Call: "Get"}, {Call: "Create", Fault: drop}, {Call: "Get", Fault: drop}, {Call: "Create", Fault: drop}})
	want := []string{"Create connection dropped (2 times)", "Get connection dropped"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

package resource

import (
	"testing"

	"terraform.local/steady/provider/fault"
)

func TestFilledRefusesABlankResult(t *testing.T) {
	type result struct {
		Items          []string
		ResultMetadata map[string]string
	}
	for sent, blank := range map[*result]bool{nil: true, {ResultMetadata: map[string]string{"id": "1"}}: true, {Items: []string{}}: false} {
		_, err := Filled(sent, nil)
		if lost := fault.OfNetwork(err).Ambiguous(); lost != blank {
			t.Errorf("%v counts as a lost reply: %v", sent, lost)
		}
	}
}

package sweep

import (
	"slices"
	"testing"
)

func TestOnlyTestNamesAreSwept(t *testing.T) {
	for name, want := range map[string]bool{
		"steady-test-abc":                              true,
		"/steady-test-abc/key":                         true,
		"/aws/lambda/steady-test-abc":                  true,
		"arn:aws:sns:us-east-1:1:steady-test-abc":      true,
		"projects/p/topics/steady-test-abc":            true,
		"":                                             false,
		"steady-testing":                               false,
		"our-steady-test-abc":                          false,
		"projects/steady-test-abc/topics/orders":       false,
		"projects/p/serviceAccounts/a@steady-test-b.c": false,
	} {
		if isTests(name) != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}

func TestChildrenComeFirstAndCyclesEnd(t *testing.T) {
	parents := map[string][]string{"mapping": {"function", "queue"}, "function": {"role", "function"}, "x": {"y"}, "y": {"x"}}
	got := order([]string{"role", "queue", "function", "mapping", "x", "y"}, parents)
	if want := []string{"mapping", "function", "role", "queue", "y", "x"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

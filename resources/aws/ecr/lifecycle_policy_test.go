package ecr

import "testing"

func TestSameLifecyclePolicy(t *testing.T) {
	const written = `{"rules": [{"rulePriority": 2, "selection": {"tagPrefixList": ["b", "a"], "tagPatternList": []}}, {"rulePriority": 1, "description": null}]}`
	for other, want := range map[string]bool{
		`{"rules":[{"rulePriority":1},{"selection":{"tagPrefixList":["a","b"]},"rulePriority":2}]}`: true,
		`{"rules":[{"rulePriority":2},{"selection":{"tagPrefixList":["a","b"]},"rulePriority":1}]}`: false,
		`{"rules":[{"rulePriority":1},{"selection":{"tagPrefixList":["a"]},"rulePriority":2}]}`:     false,
		"": false,
	} {
		if got := sameLifecyclePolicy(written, other); got != want {
			t.Errorf("%s: got %t", other, got)
		}
	}
}

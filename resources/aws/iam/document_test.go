package iam

import (
	"encoding/json"
	"strings"
	"testing"
)

// Leaving out a condition or widening a principal would grant more than the source does.
func TestMergingNeverWidensAPolicy(t *testing.T) {
	var source document
	if err := json.Unmarshal([]byte(`{"Statement":{"Condition":{"NumericLessThan":{"age":3600,"sizes":[1,2.5]}}}}`), &source); err != nil {
		t.Fatal(err)
	}
	const want = `{"Statement":[{"Condition":{"NumericLessThan":{"age":"3600","sizes":["1","2.5"]}}}]}`
	if got, err := json.Marshal(merge([]document{source})); err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	for written, cause := range map[string]string{
		`{"Statement":[{"Principal":"111122223333"}]}`:         "needs its type",
		`{"Statement":[{"Condition":{"Bool":{"a":null}}}]}`:    "where text",
		`{"Statement":[{"Condition":{"Bool":{"a":{"b":1}}}}]}`: "where text",
	} {
		if err := json.Unmarshal([]byte(written), new(document)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want mention of %q", written, err, cause)
		}
	}
}

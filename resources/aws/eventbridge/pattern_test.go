package eventbridge

import "testing"

func TestCompactKeepsComparisonsAndNumbers(t *testing.T) {
	const want = `{"total":[{"numeric":[">",9007199254740993]}]}`
	if got := compact(`{ "total": [{ "numeric": ["\u003e", 9007199254740993] }] }`); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

package rules_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/rules"
)

func load(text string) (list rules.List, err error) {
	err = rules.Load(fstest.MapFS{"r.yaml": {Data: []byte(text)}}, "r.yaml", &list)
	return list, err
}

// apply returns the object as JSON, or the refusal.
func apply(t *testing.T, text, object string) string {
	t.Helper()
	list, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	var o raw.Object
	if err := json.Unmarshal([]byte(object), &o); err != nil {
		t.Fatal(err)
	}
	if err := list.Apply(o, raw.Object{"id": "one", "old": raw.Object{"size": 2.0}}); err != nil {
		return err.Error()
	}
	encoded, err := json.Marshal(o)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestChanges(t *testing.T) {
	for _, test := range []struct{ rule, object, want string }{
		{`defaults: {a: 1, b.c: 2}`, `{"a":0}`, `{"a":0,"b":{"c":2}}`},
		{`set: {a: null, b: "${call.old.size}", c: "${call.id}-${a}", d: "${none}"}`, `{"a":1,"d":1}`, `{"b":2,"c":"one-1"}`},
		{`update: {a: "${none}", b: 2}`, `{"a":1,"b":1}`, `{"a":1,"b":2}`},
		{`{in: [l.m], set: {x: "${root.n}"}}`, `{"l":[{"m":{}},{}],"n":1}`, `{"l":[{"m":{"x":1}},{}],"n":1}`},
		{`{drop_empty: [a, b, c], sort: [d]}`, `{"a":{"x":""},"b":[],"c":0,"d":["b","a","b"]}`, `{"c":0,"d":["a","b"]}`},
		{`{when: {a: x|y, b: true}, unless: {c: .+}, has: [l.1], lacks: [l.2], set: {hit: 1}}`, `{"a":["y"],"b":true,"l":[1,2]}`, `{"a":["y"],"b":true,"hit":1,"l":[1,2]}`},
		{`{when: {a: x}, set: {hit: 1}}`, `{"a":"xx"}`, `{"a":"xx"}`},
		{`{unless: {a: x}, set: {hit: 1}}`, `{"a":"x"}`, `{"a":"x"}`},
		{`{has: [a], set: {hit: 1}}`, `{"a":""}`, `{"a":""}`},
	} {
		if diff := cmp.Diff(test.want, apply(t, "- "+test.rule, test.object)); diff != "" {
			t.Errorf("%s: (-want +got)\n%s", test.rule, diff)
		}
	}
}

func TestChecks(t *testing.T) {
	for _, test := range []struct{ rule, good, bad, refusal string }{
		{`required: [a]`, `{"a":false}`, `{}`, "Required: a"},
		{`exactly_one_of: [a, b]`, `{"a":1}`, `{}`, "Exactly one"},
		{`at_most_one_of: [a, b]`, `{}`, `{"a":1,"b":1}`, "At most one"},
		{`max_length: {a: 1, b: 1}`, `{"a":"é"}`, `{"b":[1,2]}`, "at 'b'"},
		{`range: {a: [10m, 1h]}`, `{"a":"600s"}`, `{"a":"599s"}`, "between 10m and 1h"},
		{`range: {a: [0, "${call.old.size}"]}`, `{}`, `{"a":"many"}`, "between 0 and 2"},
		{`{pattern: {a: "[a-z]+"}, code: Odd, refuse: "not ${a}"}`, `{"a":"x"}`, `{"a":"x1"}`, "Odd: not x1"},
		{`{has: [a], refuse: never}`, `{}`, `{"a":1}`, "never"},
	} {
		if got := apply(t, "- "+test.rule, test.good); got != test.good {
			t.Errorf("%s turns %s into %s", test.rule, test.good, got)
		}
		if got := apply(t, "- "+test.rule, test.bad); !strings.Contains(got, test.refusal) {
			t.Errorf("%s answers %s with %s, want %q", test.rule, test.bad, got, test.refusal)
		}
	}
}

func TestMistakesInAFileAreErrors(t *testing.T) {
	for text, want := range map[string]string{"- default: {a: 1}": `r.yaml: json: unknown field "default"`, "- when: {a: '('}": "missing closing"} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

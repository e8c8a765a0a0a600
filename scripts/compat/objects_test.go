package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// apiObjects are an API with two children that hold no name, as one side might have made them.
const apiObjects = `{"Account": "ACCT", "Objects": [
  {"kind": "api", "id": "API", "data": {"id": "API", "name": "NAME", "arn": "arn:ACCT:apis/API/x", "createdDate": WHEN, "keyId": "written-key",
    "routes": {"ONE": {"path": "/a"}, "TWO": {"path": "/b"}}, "methods": METHODS, "Layers": ["x", "y"], "pattern": PATTERN}},
  {"kind": "route", "id": "API/ONE", "data": {"route_id": "ONE", "path": "/a"}},
  {"kind": "route", "id": "API/TWO", "data": {"route_id": "TWO", "path": "/b"}}]}`

func apiSnapshot(t *testing.T, text string, pairs ...string) snapshot {
	t.Helper()
	var v inventory
	if err := json.Unmarshal([]byte(strings.NewReplacer(append(pairs, "NAME", one)...).Replace(text)), &v); err != nil {
		t.Fatal(err)
	}
	owner := subjectWith(t, "aws_api", `key = "written-key"`, "{}")
	owner.ordered = orderedLists{plainName("layers"): true}
	objects, _ := v.snapshot(fieldRules{cloud: "aws"}, map[string]*subject{one: owner})
	return objects
}

func TestTwoSidesDifferOnlyInWhatTheProvidersDecide(t *testing.T) {
	official := apiSnapshot(t, apiObjects, "ACCT", "111122223333", "API", "abcdefgh", "ONE", "zzz111", "TWO", "aaa222",
		"WHEN", "1798893000.25", "METHODS", `["GET", "PUT"]`, "PATTERN", `"{\"a\":1,\"b\":2}"`)
	for edit, want := range map[[2]string]string{
		{"", ""}:                                       "[]",
		{`["x", "y"]`, `["y", "x"]`}:                   `[api Layers.0: official "x", Steady "y" api Layers.1: official "y", Steady "x"]`,
		{"written-key", "other-key"}:                   `[api keyId: official "written-key", Steady "*"]`,
		{"apis/API/x", "apis/API"}:                     `[api arn: official "arn:ACCOUNT:apis/*/x", Steady "arn:ACCOUNT:apis/*"]`,
		{`"TWO", "path": "/b"`, `"TWO", "path": "/c"`}: `[route path: official "/b", Steady "/c"]`,
	} {
		own := apiSnapshot(t, strings.Replace(apiObjects, edit[0], edit[1], 1), "ACCT", "444455556666", "API", "q7w8e9r0", "ONE", "bbb333", "TWO", "yyy444",
			"WHEN", "1798893042", "METHODS", `["PUT", "GET"]`, "PATTERN", `"{\"b\": 2, \"a\": 1}"`)
		keys := keysOf(&variant{name: one}, official, own)
		if len(keys) != 3 {
			t.Fatalf("the owner's objects are %v, of %v", keys, slices.Collect(maps.Keys(own)))
		}
		var details []string
		for _, key := range keys {
			details = append(details, objectDifferences(key, official[key], own[key])...)
		}
		if got := fmt.Sprint(details); got != want {
			t.Errorf("with %q:\ngot  %s\nwant %s", edit, got, want)
		}
	}
}

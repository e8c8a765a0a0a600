package dynamodb

import (
	"testing"

	"terraform.local/steady/provider/value"
)

func TestItemKeepsEveryTypeThroughTheAPI(t *testing.T) {
	const document = `{"s": {"S": ""}, "n": {"N": "12345678901234567890.5"}, "b": {"B": "AQI="}, "no": {"BOOL": false}, "null": {"NULL": true},
		"ss": {"SS": ["a"]}, "ns": {"NS": ["1"]}, "bs": {"BS": ["AQ=="]}, "l": {"L": [{"L": []}, {"M": {}}, {"B": ""}]}, "m": {"M": {"a": {"S": "b"}}}}`
	parsed, err := parseItem(document)
	if back := value.FromJSON(itemFromAPI(parsed.toAPI())).String(); err != nil || !value.SameJSON(back, document) {
		t.Errorf("got %s, %v", back, err)
	}
}

func TestSameItem(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`{"SS": ["a", "b"]}`, `{"SS": ["b", "a"]}`}:                           true,
		{`{"L": [{"NS": ["1.50", "2"]}]}`, `{"L": [{"NS": ["2e0", "1.5"]}]}`}:  true,
		{`{"N": "12345678901234567890"}`, `{"N": "12345678901234567891"}`}:     false,
		{`{"L": [{"S": "a"}, {"S": "b"}]}`, `{"L": [{"S": "b"}, {"S": "a"}]}`}: false,
		{`{"S": "1"}`, `{"N": "1"}`}:                                           false,
		{`{"L": []}`, `{"M": {}}`}:                                             false,
	} {
		if sameItem(`{"a": `+pair[0]+`}`, `{"a": `+pair[1]+`}`) != want {
			t.Errorf("%s and %s: want %v", pair[0], pair[1], want)
		}
	}
}

func TestValidItemRefusesValuesWithoutOneType(t *testing.T) {
	for _, document := range []string{`[]`, `{"a": "b"}`, `{"a": null}`, `{"a": {}}`, `{"a": {"X": "b"}}`, `{"a": {"S": "b", "N": "1"}}`, `{"a": {"L": [{"N": 1}]}}`} {
		if validItem(document) == nil {
			t.Errorf("%s passed", document)
		}
	}
}

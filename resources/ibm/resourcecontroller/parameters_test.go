package resourcecontroller

import (
	"encoding/json"
	"testing"

	"terraform.local/steady/provider/value"
)

func TestParametersKeepTheirTypes(t *testing.T) {
	arguments := map[string]value.Value{
		"parameters":        value.FromMap(map[string]string{"on": "true", "number": "1", "list": `[a, "b"]`, "none": "[]"}),
		"parameters_json":   value.From(`{"large": 12345678901234567890}`),
		"service_endpoints": value.From("private"),
	}
	got, err := json.Marshal(parametersOf(func(name string) value.Value { return arguments[name] }))
	want := `{"large":12345678901234567890,"list":["a","b"],"none":[],"number":"1","on":true,"service-endpoints":"private"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRevisedKeepsOthersParameters(t *testing.T) {
	got := revised(parameters{"theirs": 1, "dropped": 2, "changed": 3}, parameters{"dropped": 2, "changed": 3}, parameters{"changed": 4})
	if text := value.FromJSON(got).String(); text != `{"changed":4,"theirs":1}` {
		t.Errorf("got %s", text)
	}
}

func TestFlattened(t *testing.T) {
	got := flattened(json.RawMessage(`{"a": {"hosts": ["x", {"port": 443}], "none": null}, "on": false}`)).String()
	if got != `{"a.hosts.#":"2","a.hosts.0":"x","a.hosts.1.port":"443","on":"false"}` {
		t.Errorf("got %s", got)
	}
}

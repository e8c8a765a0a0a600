package resourcecontroller

import (
	"encoding/json"
	"errors"
	"maps"
	"strconv"
	"strings"

	"terraform.local/steady/provider/value"
)

const endpointsParameter = "service-endpoints"

// parameters are free-form JSON, as the SDK takes them.
type parameters = map[string]any

func validParameters(text string) error {
	if err := value.ValidJSON(text); err != nil {
		return err
	}
	return value.If(!strings.HasPrefix(strings.TrimSpace(text), "{"), errors.New("must be a JSON object"))
}

// parametersOf joins the three arguments that travel as parameters, and is nil if they are empty.
func parametersOf(get func(string) value.Value) parameters {
	all := parameters{}
	var document map[string]json.RawMessage // raw, so that large numbers keep their digits
	if json.Unmarshal([]byte(get(InstanceAttr.ParametersJson).String()), &document) == nil {
		for key, value := range document {
			all[key] = value
		}
	}
	for key, text := range value.Map[string](get(InstanceAttr.Parameters)) {
		all[key] = typed(text)
	}
	if endpoints := get(InstanceAttr.ServiceEndpoints).String(); endpoints != "" && all[endpointsParameter] == nil {
		all[endpointsParameter] = endpoints
	}
	return value.If(len(all) > 0, all)
}

func typed(text string) any {
	if text == "true" || text == "false" {
		return text == "true"
	}
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return text
	}
	items := []string{}
	for item := range strings.SplitSeq(text[1:len(text)-1], ",") {
		if item = strings.Trim(item, ` "`); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// revised keeps the parameters that Terraform never set, since an update replaces them all.
func revised(current, before, now parameters) parameters {
	all := parameters{}
	maps.Copy(all, current)
	for key := range before {
		delete(all, key)
	}
	maps.Copy(all, now)
	return all
}

// flattened turns JSON into a map of text with keys such as "endpoints.public", "hosts.0" and, for a list's length, "hosts.#".
func flattened[T any](document T) value.Value {
	flat := map[string]string{}
	var add func(path string, value any)
	add = func(path string, v any) {
		switch v := v.(type) {
		case nil:
		case map[string]any:
			for key, item := range v {
				add(path+"."+key, item)
			}
		case []any:
			flat[path+".#"] = strconv.Itoa(len(v))
			for i, item := range v {
				add(path+"."+strconv.Itoa(i), item)
			}
		default:
			flat[path] = value.FromJSON(v).String()
		}
	}
	for key, value := range value.JSONMap(value.FromJSON(document)) {
		add(key, value)
	}
	return value.FromMap(flat)
}

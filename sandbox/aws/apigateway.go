package aws

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"terraform.local/steady/sandbox/raw"
)

func init() { behaviours["apigateway RestApi"] = behaviour{editRestAPI, showRestAPI} }

func editRestAPI(c *call, api, old doc) error {
	switch c.Call {
	case "UpdateRestApi":
		for _, operation := range children(c.sent, "patchOperations") {
			if err := patchRestAPI(api, raw.Text(operation, "op"), raw.Text(operation, "path"), raw.Text(operation, "value")); err != nil {
				return err
			}
		}
	case "PutRestApi", "ImportRestApi":
		// The rules take the settings from the definition. moto makes its resources and methods.
		var definition doc
		encoded, err := yaml.YAMLToJSON(c.Head)
		if err != nil || json.Unmarshal(encoded, &definition) != nil || definition["openapi"] == nil && definition["swagger"] == nil {
			return refuse("BadRequestException", "Invalid OpenAPI input.")
		}
		c.sent["definition"] = definition
		for _, mediaType := range items(definition, "x-amazon-apigateway-binary-media-types") {
			if !slices.Contains(items(api, "binaryMediaTypes"), mediaType) {
				api["binaryMediaTypes"] = append(items(api, "binaryMediaTypes"), mediaType)
			}
		}
		if policy := definition["x-amazon-apigateway-policy"]; policy != nil {
			c.sent["definedPolicy"] = string(encode(policy))
		}
	case "TagResource", "UntagResource":
		tags := fill(raw.Child(api, "tags"), raw.Child(old, "tags"))
		maps.DeleteFunc(tags, func(key string, _ any) bool { return slices.Contains(items(c.sent, "tagKeys"), any(key)) })
		api["tags"] = tags
	}
	return nil
}

// patchRestAPI follows the table of supported operations in API Gateway's reference.
func patchRestAPI(api doc, op, path, value string) error {
	field := strings.ReplaceAll(strings.TrimPrefix(path, "/"), "/", ".")
	item, isMediaType := strings.CutPrefix(path, "/binaryMediaTypes/")
	switch {
	case isMediaType || field == "endpointConfiguration.vpcEndpointIds" && op != "replace":
		if isMediaType {
			field, item = "binaryMediaTypes", strings.NewReplacer("~1", "/", "~0", "~").Replace(item)
		} else {
			item = value
		}
		list, _ := raw.Get(api, field).([]any)
		list = slices.DeleteFunc(list, func(other any) bool { return other == item })
		raw.Set(api, field, append(list, map[string][]any{"add": {item}, "replace": {value}}[op]...))
	case field == "description" && op == "remove":
		delete(api, field)
	case op != "replace":
		return refuse("BadRequestException", "Invalid patch operation specified. Must be one of: [replace]")
	case strings.HasPrefix(field, "endpointConfiguration.types."):
		raw.Set(api, "endpointConfiguration.types", []any{value})
	case field == "disableExecuteApiEndpoint":
		api[field] = strings.EqualFold(value, "true")
	case field == "minimumCompressionSize":
		api[field] = value // the rules drop an empty one, and refuse any other text
		if size, err := strconv.Atoi(value); err == nil {
			api[field] = float64(size)
		}
	case slices.Contains([]string{"name", "description", "version", "policy", "apiKeySource", "securityPolicy", "endpointAccessMode", "endpointConfiguration.ipAddressType"}, field):
		raw.Set(api, field, value)
	default:
		return refuse("BadRequestException", "Invalid patch path %s", path)
	}
	return nil
}

// showRestAPI gives the policy as API Gateway does: with short resource names in full, and escaped once more.
func showRestAPI(c *call, api doc) {
	if policy, err := decode([]byte(raw.Text(api, "policy"))); err == nil && len(policy) > 0 {
		full := strings.ReplaceAll(string(encode(policy)), `"execute-api:/`, `"`+c.arn("execute-api", raw.Text(api, "id")+"/"))
		api["policy"] = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `/`, `\/`).Replace(full)
	}
}

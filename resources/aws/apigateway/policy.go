// Package apigateway has the hooks of API Gateway's REST resources.
package apigateway

import (
	"encoding/json"
	"regexp"
	"strings"

	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources/aws/traits"
)

// quotedPolicy is a document that API Gateway returns as the inside of a JSON string.
var quotedPolicy = value.Codec{ToAPI: traits.Policy.ToAPI, FromAPI: func(quoted string) string {
	document := quoted
	_ = json.Unmarshal([]byte(`"`+quoted+`"`), &document) // one that is not escaped stays as it is
	return value.SortedJSON.FromAPI(document)
}}

// ownAPI is how a policy names the API that it belongs to. API Gateway stores the API's ARN in its place.
const ownAPI = `"execute-api:/`

var apiARN = regexp.MustCompile(`"arn:[\w-]+:execute-api:[\w-]+:\d+:\w+/`)

func samePolicy(a, b string) bool {
	if strings.Contains(a, ownAPI) != strings.Contains(b, ownAPI) {
		a, b = apiARN.ReplaceAllString(a, ownAPI), apiARN.ReplaceAllString(b, ownAPI)
	}
	return traits.SamePolicy(a, b)
}

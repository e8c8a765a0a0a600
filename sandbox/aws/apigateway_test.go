package aws_test

import (
	"fmt"
	"testing"
)

func TestAMethodIsPatchedWhollyOrNotAtAll(t *testing.T) {
	u := newUser(t)
	api := u.send("apigateway", "POST /restapis", `{"name": "a"}`)
	base := fmt.Sprint(" /restapis/", api.get(t, "id"))
	method := fmt.Sprint(base, "/resources/", api.get(t, "rootResourceId"), "/methods/GET")
	u.send("apigateway", "POST"+base+"/deployments", "{}").fails(t, 400, "doesn't contain any methods")
	u.send("apigateway", "PUT"+method, `{"authorizationType": "NONE"}`).get(t, "")
	u.send("apigateway", "PUT"+method, `{"authorizationType": "NONE"}`).fails(t, 409, "Method already exists")
	u.send("apigateway", "POST"+base+"/deployments", "{}").fails(t, 400, "No integration defined")

	patch := func(op string) answer {
		return u.send("apigateway", "PATCH"+method, fmt.Sprintf(`{"patchOperations": [{"op": "replace", "path": "/apiKeyRequired", "value": "true"},
			{"op": %q, "path": "/requestModels/application~1json", "value": "Empty"}]}`, op))
	}
	patch("replace").fails(t, 404, "Content-Type specified was not found")
	equal(t, u.send("apigateway", "GET"+method, "").get(t, "apiKeyRequired"), false)
	equal(t, patch("add").get(t, "requestModels"), any(map[string]any{"application/json": "Empty"}))
	u.send("apigateway", "DELETE"+base+"/models/Empty", "").fails(t, 409, "is referenced in method request")

	u.send("apigateway", "PUT"+method+"/integration", `{"type": "MOCK"}`).get(t, "")
	u.send("apigateway", "DELETE"+method, "").get(t, "")
	u.send("apigateway", "GET"+method+"/integration", "").fails(t, 404, "Invalid Method identifier specified")
}

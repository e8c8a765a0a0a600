package aws

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// restKind is one sort of API Gateway's objects. Its defaults and the checks of its own fields are in services/apigateway.yaml.
type restKind struct {
	parent string
	depth  int    // the segments in its path
	key    string // the field that ends its path, if that is not its id
	called string // in "Invalid … specified"
	taken  string // refuses a second object at one path

	patches    string // its paths. One that ends in ? can be removed, and * stands for a key or an item
	patchOther func(c *restCall, data doc, p restPatch) error

	check   func(c *restCall, data doc) error         // precedes a write
	stored  func(c *restCall, o *sim.Object, old doc) // follows it; old is nil on create
	release func(c *restCall, data doc) error         // precedes a delete
	show    func(c *restCall, data doc)
}

var restKinds map[string]restKind

func init() { // a literal would be an initialization cycle
	restKinds = map[string]restKind{
		"RestApi": {
			depth: 2, called: "API identifier", stored: storedRestAPI, release: releaseFromPlans, show: showRestAPI,
			patches: `/name /description? /version /policy /apiKeySource /securityPolicy /endpointAccessMode /binaryMediaTypes/*
				/disableExecuteApiEndpoint /minimumCompressionSize /endpointConfiguration/types/* /endpointConfiguration/ipAddressType
				/endpointConfiguration/vpcEndpointIds`,
		},
		"Resource": {
			parent: "RestApi", depth: 4, called: "Resource identifier", patches: "/parentId /pathPart",
			check: checkRESTResource, stored: movePathsBelow, release: deletePathsBelow,
		},
		"Method": {
			parent: "Resource", depth: 6, key: "httpMethod", called: "Method identifier", taken: "Method already exists for this resource", check: checkRESTMethod,
			patches: `/authorizationType /authorizerId /authorizationScopes /apiKeyRequired /operationName /requestValidatorId
				/requestParameters/* /requestModels/*`,
		},
		"MethodResponse": {
			parent: "Method", depth: 8, key: "statusCode", called: "Response status code", taken: "Response already exists for this resource",
			patches: "/responseParameters/* /responseModels/*",
			check:   func(c *restCall, response doc) error { return c.needModels(raw.Child(response, "responseModels")) },
		},
		"Integration": {
			parent: "Method", depth: 7, called: "Integration identifier", check: checkRESTIntegration, show: showTemplates,
			patches: `/cacheKeyParameters/* /cacheNamespace /connectionId /connectionType /contentHandling /credentials /httpMethod
				/integrationTarget /passthroughBehavior /requestParameters/* /requestTemplates/* /responseTransferMode /timeoutInMillis
				/tlsConfig/insecureSkipVerification /uri`,
		},
		"IntegrationResponse": {
			parent: "Integration", depth: 9, key: "statusCode", called: "Response status code", check: checkRESTIntegrationResponse, show: showTemplates,
			patches: "/contentHandling /selectionPattern /responseParameters/* /responseTemplates/*",
		},
		"Deployment": {
			parent: "RestApi", depth: 4, called: "Deployment identifier", patches: "/description",
			check: checkRESTDeployment, release: releaseRESTDeployment,
		},
		"Stage": {
			parent: "RestApi", depth: 4, key: "stageName", called: "Stage identifier", taken: "Stage already exists",
			check: checkRESTStage, stored: startStageCache, release: releaseFromPlans, patchOther: patchMethodSetting,
			patches: `/deploymentId /description /cacheClusterEnabled /cacheClusterSize /clientCertificateId /documentationVersion
				/tracingEnabled /variables/* /accessLogSettings? /accessLogSettings/destinationArn /accessLogSettings/format
				/canarySettings? /canarySettings/deploymentId /canarySettings/percentTraffic /canarySettings/useStageCache
				/canarySettings/stageVariableOverrides/*`,
		},
		"Authorizer": {
			parent: "RestApi", depth: 4, called: "Authorizer identifier", check: needOwnName("Authorizer"), release: unlessInMethod("authorizer", "authorizerId"),
			patches: `/name /type /authType /authorizerUri /authorizerCredentials /authorizerResultTtlInSeconds /identitySource
				/identityValidationExpression /providerARNs`,
		},
		"RequestValidator": {
			parent: "RestApi", depth: 4, called: "Request Validator identifier", patches: "/name /validateRequestBody /validateRequestParameters",
			check: needOwnName("Request Validator"), release: unlessInMethod("request validator", "requestValidatorId"),
		},
		"Model": {
			parent: "RestApi", depth: 4, key: "name", called: "model name", taken: "Model name already exists for this REST API",
			patches: "/description /schema", release: releaseRESTModel,
		},
		"GatewayResponse": {parent: "RestApi", depth: 4, key: "responseType", called: "gateway response type"},
		"BasePathMapping": {depth: 4, key: "basePath", called: "base path mapping identifier", taken: "Base path already exists for this domain name"},
		"ApiKey": {
			depth: 2, called: "API Key identifier", patches: "/description /enabled /name /customerId",
			check: checkAPIKey, release: releaseAPIKey, show: showAPIKey,
		},
		"UsagePlan": {
			depth: 2, called: "Usage Plan ID", check: checkUsagePlan, release: releaseUsagePlan, patchOther: patchPlanStage,
			patches: `/name /description /productCode? /quota? /quota/limit /quota/offset /quota/period /throttle? /throttle/burstLimit
				/throttle/rateLimit`,
		},
		"UsagePlanKey": {
			parent: "UsagePlan", depth: 4, called: "API Key identifier", taken: "API Key already exists in the Usage Plan",
			check: checkUsagePlanKey, show: showUsagePlanKey,
		},
		"Account": {
			depth: 1, patches: "/cloudwatchRoleArn", check: checkLogRole,
			stored: func(_ *restCall, o *sim.Object, _ doc) { o.Hidden = o.Data["cloudwatchRoleArn"] == nil },
		},
	}
}

// fixture stores an object that comes with another, such as an API's root. Objects does not list it.
func (c *restCall) fixture(noun, path string, data doc) *sim.Object {
	o := c.served.Put(restKindName(noun), c.arn("apigateway", path), data)
	o.Hidden = true
	return o
}

func storedRestAPI(c *restCall, api *sim.Object, old doc) {
	if old != nil {
		return
	}
	root := randomID(10)
	api.Data["rootResourceId"] = root
	c.fixture("Resource", c.path+"/resources/"+root, doc{"id": root, "path": "/"})
	for _, name := range []string{"Empty", "Error"} {
		c.fixture("Model", c.path+"/models/"+name, doc{"id": randomID(6), "name": name, "contentType": "application/json", "schema": `{"type": "object"}`})
	}
}

// showRestAPI gives the policy as API Gateway does: with short resource names in full, and escaped once more.
func showRestAPI(c *restCall, api doc) {
	if policy, err := decode([]byte(raw.Text(api, "policy"))); err == nil && len(policy) > 0 {
		full := strings.ReplaceAll(string(encode(policy)), `"execute-api:/`, `"`+c.arn("execute-api", raw.Text(api, "id")+"/"))
		api["policy"] = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `/`, `\/`).Replace(full)
	}
}

func (c *restCall) part(noun, collection string, key any) *sim.Object {
	name, _ := key.(string)
	return c.at(noun, c.within("RestApi")+"/"+collection+"/"+name)
}

func (c *restCall) pathsBelow(resource doc) []*sim.Object {
	return slices.DeleteFunc(c.inAPI("Resource"), func(o *sim.Object) bool { return o.Data["parentId"] != resource["id"] })
}

func checkRESTResource(c *restCall, resource doc) error {
	parent, name := c.part("Resource", "resources", resource["parentId"]), raw.Text(resource, "pathPart")
	if parent == nil {
		return refuse("NotFoundException", "Invalid Resource identifier specified")
	}
	above := raw.Text(parent.Data, "path")
	if own := raw.Text(resource, "path"); own != "" && strings.HasPrefix(above+"/", own+"/") {
		return restRefusal("Resources cannot be cyclical.")
	} else if strings.HasSuffix(above, "+}") {
		return restRefusal("Cannot create a child of a resource with a greedy path variable: %s", path.Base(above))
	}
	for _, sibling := range c.pathsBelow(parent.Data) {
		switch other := raw.Text(sibling.Data, "pathPart"); {
		case sibling.Data["id"] == resource["id"]:
		case other == name:
			return refuse("ConflictException", "Another resource with the same parent already has this name: %s", name)
		case strings.HasPrefix(other, "{") && strings.HasPrefix(name, "{"):
			return restRefusal("A sibling (%s) of this resource already has a variable path part -- only one is allowed", other)
		}
	}
	resource["path"] = path.Join(above, name)
	return nil
}

func movePathsBelow(c *restCall, resource *sim.Object, _ doc) {
	for _, child := range c.pathsBelow(resource.Data) {
		child.Data["path"] = path.Join(raw.Text(resource.Data, "path"), raw.Text(child.Data, "pathPart"))
		movePathsBelow(c, child, nil)
	}
}

func deletePathsBelow(c *restCall, resource doc) error {
	if resource["path"] == "/" {
		return restRefusal("Cannot remove root resource of the RestApi")
	}
	for _, o := range c.inAPI("Resource") {
		if strings.HasPrefix(raw.Text(o.Data, "path"), raw.Text(resource, "path")+"/") {
			c.remove(arnPart(o.ID, arnResource))
		}
	}
	return nil
}

func checkRESTMethod(c *restCall, method doc) error {
	switch kind := method["authorizationType"]; {
	case kind != "CUSTOM" && kind != "COGNITO_USER_POOLS":
		delete(method, "authorizerId")
	case c.part("Authorizer", "authorizers", method["authorizerId"]) == nil:
		return restRefusal("Invalid authorizer ID specified. Setting the authorization type to CUSTOM or COGNITO_USER_POOLS requires a valid authorizer.")
	}
	if id := method["requestValidatorId"]; id != nil && c.part("RequestValidator", "requestvalidators", id) == nil {
		return restRefusal("Invalid Request Validator identifier specified")
	}
	return c.needModels(raw.Child(method, "requestModels"))
}

func (c *restCall) needModels(byContentType doc) error {
	for _, name := range byContentType {
		if c.part("Model", "models", name) == nil {
			return restRefusal("Invalid model identifier specified: %v", name)
		}
	}
	return nil
}

var methodParameter = regexp.MustCompile(`^method\.(request|response)\.(header|path|querystring)\.`)

// needDeclared refuses a mapping from or to a parameter that the method lacks.
func needDeclared(declared doc, names []string) error {
	for _, name := range names {
		if methodParameter.MatchString(name) && declared[name] == nil {
			return restRefusal("Invalid mapping expression specified: Validation Result: warnings : [], errors : [Invalid mapping expression parameter specified: %s]", name)
		}
	}
	return nil
}

func checkRESTIntegration(c *restCall, integration doc) error {
	sources := raw.Only[string](slices.AppendSeq(slices.Clone(items(integration, "cacheKeyParameters")), maps.Values(raw.Child(integration, "requestParameters"))))
	return needDeclared(raw.Child(c.at("Method", c.within("Method")).Data, "requestParameters"), sources)
}

func checkRESTIntegrationResponse(c *restCall, response doc) error {
	declared := cmp.Or(c.at("MethodResponse", c.within("Method")+"/responses/"+path.Base(c.path)), &sim.Object{})
	return needDeclared(raw.Child(declared.Data, "responseParameters"), slices.Sorted(maps.Keys(raw.Child(response, "responseParameters"))))
}

// showTemplates gives null for an empty template.
func showTemplates(_ *restCall, data doc) {
	for _, templates := range []doc{raw.Child(data, "requestTemplates"), raw.Child(data, "responseTemplates")} {
		for contentType, template := range templates {
			if template == "" {
				templates[contentType] = nil
			}
		}
	}
}

func checkRESTDeployment(c *restCall, deployment doc) error {
	if c.Call != "CreateDeployment" {
		return nil
	}
	switch methods := len(c.inAPI("Method")); {
	case methods == 0:
		return restRefusal("The REST API doesn't contain any methods")
	case methods > len(c.inAPI("Integration")):
		return restRefusal("No integration defined for method")
	case deployment["stageName"] != nil:
		return notServed("a deployment that makes its own stage")
	}
	delete(deployment, "variables") // they are for that stage
	return nil
}

func releaseRESTDeployment(c *restCall, deployment doc) error {
	for _, stage := range c.inAPI("Stage") {
		switch deployment["id"] {
		case stage.Data["deploymentId"]:
			return restRefusal("Active stages pointing to this deployment must be moved or deleted")
		case raw.At(stage.Data, "canarySettings", "deploymentId"):
			return restRefusal("Active stages with canary settings pointing to this deployment must be moved or deleted")
		}
	}
	return nil
}

func checkRESTStage(c *restCall, stage doc) error {
	for _, settings := range append(children(stage, "canarySettings"), stage) {
		if c.part("Deployment", "deployments", settings["deploymentId"]) == nil {
			return restRefusal("Deployment id does not exist")
		}
	}
	setsLog := func(operation doc) bool { return strings.HasPrefix(raw.Text(operation, "path"), "/accessLogSettings/") }
	if slices.ContainsFunc(children(c.body, "patchOperations"), setsLog) {
		return c.needLogRole()
	}
	return nil
}

// startStageCache takes Timing.Operation to make or delete a cache.
func startStageCache(c *restCall, stage *sim.Object, old doc) {
	enabled := raw.Flag(stage.Data, "cacheClusterEnabled")
	if enabled == raw.Flag(old, "cacheClusterEnabled") {
		return
	}
	passing, final := "DELETE_IN_PROGRESS", "NOT_AVAILABLE"
	if enabled {
		passing, final = "CREATE_IN_PROGRESS", "AVAILABLE"
	}
	stage.Data["cacheClusterStatus"] = passing
	c.served.After(c.Tenant.Timing().Operation, func() {
		if stage.Data["cacheClusterStatus"] == passing {
			stage.Data["cacheClusterStatus"] = final
		}
	})
}

func needOwnName(called string) func(*restCall, doc) error {
	return func(c *restCall, data doc) error {
		if slices.ContainsFunc(c.inAPI(c.noun), func(o *sim.Object) bool { return o.Data["name"] == data["name"] && o.Data["id"] != data["id"] }) {
			return restRefusal("%[1]s name must be unique. %[1]s %[2]s already exists in this RestApi.", called, data["name"])
		}
		return nil
	}
}

func unlessInMethod(called, field string) func(*restCall, doc) error {
	return func(c *restCall, data doc) error {
		for _, method := range c.inAPI("Method") {
			if method.Data[field] == data["id"] {
				return refuse("ConflictException", "Cannot delete %s '%s', is referenced in method: %s", called, data["name"], method.Data["httpMethod"])
			}
		}
		return nil
	}
}

func releaseRESTModel(c *restCall, model doc) error {
	for _, method := range c.inAPI("Method") {
		if slices.Contains(slices.Collect(maps.Values(raw.Child(method.Data, "requestModels"))), model["name"]) {
			return refuse("ConflictException", "Cannot delete model '%s', is referenced in method request: %s", model["name"], method.Data["httpMethod"])
		}
	}
	return nil
}

// accountSettings are always there, and are listed while they name a role.
func (c *restCall) accountSettings() *sim.Object {
	if o := c.at("Account", "/account"); o != nil {
		return o
	}
	return c.fixture("Account", "/account", doc{
		"apiKeyVersion": "4", "features": []any{"UsagePlans"}, "throttleSettings": doc{"burstLimit": 5000.0, "rateLimit": 10000.0},
	})
}

func (c *restCall) needLogRole() error {
	if c.accountSettings().Data["cloudwatchRoleArn"] == nil {
		return restRefusal("CloudWatch Logs role ARN must be set in account settings to enable logging")
	}
	return nil
}

func checkLogRole(c *restCall, account doc) error {
	arn := raw.Text(account, "cloudwatchRoleArn")
	if arnPart(arn, arnAccount) != c.account { // none, or one that the sandbox cannot see
		return nil
	}
	trusted, err := c.canAssume("apigateway", arn)
	if err != nil {
		return err
	}
	if !trusted || c.roleIsNew(arn) {
		return restRefusal("The role ARN does not have required permissions configured. Please grant trust permission for API Gateway and add the required role policy.")
	}
	return nil
}

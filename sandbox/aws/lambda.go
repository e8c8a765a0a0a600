package aws

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/aws/smithy-go"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() { handlers["lambda"] = map[string]handler{"*": serveLambda} }

// The kinds of Lambda object. An id is an ARN, or for a permission ARN/STATEMENT.
const (
	kindFunction        = "lambda/function"
	kindVersion         = "lambda/function-version"
	kindAlias           = "lambda/alias"
	kindPermission      = "lambda/permission"
	kindURL             = "lambda/function-url"
	kindInvokeConfig    = "lambda/event-invoke-config"
	kindProvisioned     = "lambda/provisioned-concurrency-config"
	kindMapping         = "lambda/event-source-mapping"
	kindLayer           = "lambda/layer-version"
	kindLayerPermission = "lambda/layer-version-permission"
)

const (
	requestLimit = 70167211
	pageLimit    = 50
)

var lambdaOperations = map[string]func(*lambdaCall) (doc, error){
	"CreateFunction":              createFunction,
	"GetFunction":                 getFunction,
	"GetFunctionConfiguration":    getFunctionConfiguration,
	"ListFunctions":               listFunctions,
	"UpdateFunctionCode":          updateFunctionCode,
	"UpdateFunctionConfiguration": updateFunctionConfiguration,
	"DeleteFunction":              deleteFunction,
	"PublishVersion":              publishVersion,
	"ListVersionsByFunction":      listVersions,

	"PutFunctionConcurrency":          putSetting("ReservedConcurrentExecutions"),
	"GetFunctionConcurrency":          getSetting("ReservedConcurrentExecutions"),
	"DeleteFunctionConcurrency":       putSetting("ReservedConcurrentExecutions"),
	"PutFunctionCodeSigningConfig":    putSetting("CodeSigningConfigArn"),
	"GetFunctionCodeSigningConfig":    getSetting("CodeSigningConfigArn"),
	"DeleteFunctionCodeSigningConfig": putSetting("CodeSigningConfigArn"),
	"ListCodeSigningConfigs":          listSigningConfigs,
	"ListDurableExecutionsByFunction": getSetting("DurableExecutions"), // nothing ever runs

	"PutFunctionRecursionConfig":         putRecursion,
	"GetFunctionRecursionConfig":         getRecursion,
	"PutFunctionEventInvokeConfig":       putInvokeConfig,
	"GetFunctionEventInvokeConfig":       get((*lambdaCall).invokeConfig),
	"DeleteFunctionEventInvokeConfig":    deleteInvokeConfig,
	"PutProvisionedConcurrencyConfig":    putProvisioned,
	"GetProvisionedConcurrencyConfig":    get((*lambdaCall).provisioned),
	"DeleteProvisionedConcurrencyConfig": deleteProvisioned,
	"ListFunctionEventInvokeConfigs":     listOfFunction(kindInvokeConfig, "FunctionEventInvokeConfigs", schemas.FunctionEventInvokeConfig),
	"ListProvisionedConcurrencyConfigs":  listOfFunction(kindProvisioned, "ProvisionedConcurrencyConfigs", schemas.ProvisionedConcurrencyConfigListItem),

	"ListTags":      listTags,
	"TagResource":   changeTags,
	"UntagResource": changeTags,

	"CreateAlias": createAlias,
	"GetAlias":    get((*lambdaCall).alias),
	"ListAliases": listAliases,
	"UpdateAlias": updateAlias,
	"DeleteAlias": deleteAlias,

	"CreateFunctionUrlConfig": createURL,
	"GetFunctionUrlConfig":    get((*lambdaCall).functionURL),
	"ListFunctionUrlConfigs":  listOfFunction(kindURL, "FunctionUrlConfigs", schemas.FunctionUrlConfig),
	"UpdateFunctionUrlConfig": updateURL,
	"DeleteFunctionUrlConfig": deleteURL,

	"AddPermission":                functionPolicy.add,
	"GetPolicy":                    functionPolicy.get,
	"RemovePermission":             functionPolicy.remove,
	"AddLayerVersionPermission":    layerPolicy.add,
	"GetLayerVersionPolicy":        layerPolicy.get,
	"RemoveLayerVersionPermission": layerPolicy.remove,

	"CreateEventSourceMapping": createMapping,
	"GetEventSourceMapping":    get((*lambdaCall).mapping),
	"ListEventSourceMappings":  listMappings,
	"UpdateEventSourceMapping": updateMapping,
	"DeleteEventSourceMapping": deleteMapping,

	"PublishLayerVersion":  publishLayerVersion,
	"GetLayerVersion":      get((*lambdaCall).layerVersion),
	"GetLayerVersionByArn": get((*lambdaCall).layerVersion),
	"ListLayerVersions":    listLayerVersions,
	"ListLayers":           listLayers,
	"DeleteLayerVersion":   deleteLayerVersion,
}

// lambdaCall is a call to Lambda, with its store locked.
type lambdaCall struct {
	*call
	params url.Values // from the path and the query
	body   doc
	code   *archive // what the call uploads or points to, if anything
}

func serveLambda(in *call) (*sim.Reply, error) {
	c, serve := &lambdaCall{call: in, params: in.inURL()}, lambdaOperations[in.Call]
	if serve == nil {
		return nil, notServed("Lambda's " + c.Call)
	}
	if c.HTTP.ContentLength > requestLimit {
		return nil, refuse("RequestEntityTooLargeException", "Request must be smaller than %d bytes for the %s operation", requestLimit, c.Call)
	}
	if len(c.Head) > 0 {
		if err := json.NewDecoder(c.HTTP.Body).Decode(&c.body); err != nil {
			return nil, refuse("InvalidRequestContentException", "Could not parse request body into json: %v", err)
		}
	}
	c.body = fill(c.body, nil)
	c.sent = c.body // whole, where a large upload has cut it short
	var err error
	if c.code, err = c.loadCode(); err != nil {
		return nil, err
	}

	c.lambda.Lock()
	defer c.lambda.Unlock()
	answer, err := serve(c)
	status := cmp.Or(c.op.HTTP.ResponseCode, http.StatusOK)
	switch {
	case err != nil:
		return nil, err
	case status == http.StatusNoContent:
		return &sim.Reply{Status: status}, nil
	}
	shown := c.api.shapeOf(c.op.Output).Members
	answer = maps.Clone(fill(answer, nil))
	maps.DeleteFunc(answer, func(field string, _ any) bool { return shown[field].Shape == "" })
	return sim.JSON(status, answer), nil
}

// get makes the handler that answers with what find finds.
func get(find func(*lambdaCall) (*sim.Object, error)) func(*lambdaCall) (doc, error) {
	return func(c *lambdaCall) (doc, error) {
		o, err := find(c)
		if err != nil {
			return nil, err
		}
		return o.Data, nil
	}
}

func invalid(format string, args ...any) error {
	return refuse("InvalidParameterValueException", format, args...)
}

func conflict(format string, args ...any) error {
	return refuse("ResourceConflictException", format, args...)
}

func notFound(format string, args ...any) error {
	return refuse("ResourceNotFoundException", format, args...)
}

var errNoResource = notFound("The resource you requested does not exist.")

// settle applies the rules that services/lambda.yaml has for a kind of object.
func (c *lambdaCall) settle(noun string, data, old doc) error {
	return c.apply(c.api.Objects[noun].Rules, data, old)
}

func (c *lambdaCall) checkRevision(current any) error {
	if given := cmp.Or(raw.Text(c.body, "RevisionId"), c.params.Get("RevisionId")); given != "" && given != current {
		return refuse("PreconditionFailedException", "The Revision Id provided does not match the latest Revision Id. Call the GetFunction/GetAlias API to retrieve the latest Revision Id")
	}
	return nil
}

func lambdaTime() string { return time.Now().UTC().Format("2006-01-02T15:04:05.000-0700") }

// visible lists objects oldest first, less the newest if a fault says so.
func (c *lambdaCall) visible(kind, prefix string) []*sim.Object {
	return sim.Visible(c.Request, c.lambda.List(kind, prefix))
}

// page answers with one page of a list, each item cut down to the shape.
func (c *lambdaCall) page(key string, shape *smithy.Schema, all []doc) (doc, error) {
	pages := pager{items: key, next: "NextMarker", usual: pageLimit, most: pageLimit, refusal: invalid("Invalid Marker or MaxItems.")}
	answer, err := pages.cut(all, c.params.Get("Marker"), c.params.Get("MaxItems"))
	shown, _ := answer[key].([]doc)
	for i, item := range shown {
		shown[i] = pick(shape, item)
	}
	return answer, err
}

// listOfFunction lists the settings of a function and of its versions and aliases, each of which is stored under that ARN.
func listOfFunction(kind, field string, item *smithy.Schema) func(*lambdaCall) (doc, error) {
	return func(c *lambdaCall) (doc, error) {
		function, err := c.function()
		if err != nil {
			return nil, err
		}
		var settings []doc
		for _, o := range c.visible(kind, function.ID) {
			if strings.HasPrefix(o.ID+":", function.ID+":") {
				settings = append(settings, fill(doc{"FunctionArn": o.ID}, o.Data))
			}
		}
		return c.page(field, item, settings)
	}
}

func (c *lambdaCall) deleteAll(kind, prefix string) {
	for _, o := range c.lambda.List(kind, prefix) {
		c.lambda.Delete(kind, o.ID)
	}
}

func setState(o *sim.Object, state string) { o.State, o.Data["State"] = state, state }

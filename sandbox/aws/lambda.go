package aws

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// The kinds of Lambda object. Each has an ARN for its id, and a permission
// the ARN that it is on, a slash and its statement id.
const (
	kindFunction        = "lambda/function"
	kindVersion         = "lambda/function-version"
	kindAlias           = "lambda/alias"
	kindPermission      = "lambda/permission"
	kindURL             = "lambda/function-url"
	kindMapping         = "lambda/event-source-mapping"
	kindLayer           = "lambda/layer-version"
	kindLayerPermission = "lambda/layer-version-permission"
)

const (
	requestLimit = 70167211
	pageLimit    = 50
)

// lambdaOperations takes each method, path and status from the SDK's own model.
var lambdaOperations = map[*smithy.Schema]func(*lambdaCall) (doc, error){
	schemas.CreateFunction:              createFunction,
	schemas.GetFunction:                 getFunction,
	schemas.GetFunctionConfiguration:    getFunctionConfiguration,
	schemas.ListFunctions:               listFunctions,
	schemas.UpdateFunctionCode:          updateFunctionCode,
	schemas.UpdateFunctionConfiguration: updateFunctionConfiguration,
	schemas.DeleteFunction:              deleteFunction,
	schemas.PublishVersion:              publishVersion,
	schemas.ListVersionsByFunction:      listVersions,

	schemas.PutFunctionConcurrency:          putSetting("ReservedConcurrentExecutions"),
	schemas.GetFunctionConcurrency:          getSetting("ReservedConcurrentExecutions"),
	schemas.DeleteFunctionConcurrency:       putSetting("ReservedConcurrentExecutions"),
	schemas.PutFunctionCodeSigningConfig:    putSetting("CodeSigningConfigArn"),
	schemas.GetFunctionCodeSigningConfig:    getSetting("CodeSigningConfigArn"),
	schemas.DeleteFunctionCodeSigningConfig: putSetting("CodeSigningConfigArn"),
	schemas.ListDurableExecutionsByFunction: getSetting("DurableExecutions"), // nothing ever runs

	schemas.ListTags:      listTags,
	schemas.TagResource:   changeTags,
	schemas.UntagResource: changeTags,

	schemas.CreateAlias: createAlias,
	schemas.GetAlias:    getAlias,
	schemas.ListAliases: listAliases,
	schemas.UpdateAlias: updateAlias,
	schemas.DeleteAlias: deleteAlias,

	schemas.CreateFunctionUrlConfig: createURL,
	schemas.GetFunctionUrlConfig:    getURL,
	schemas.ListFunctionUrlConfigs:  listURLs,
	schemas.UpdateFunctionUrlConfig: updateURL,
	schemas.DeleteFunctionUrlConfig: deleteURL,

	schemas.AddPermission:                functionPolicy.add,
	schemas.GetPolicy:                    functionPolicy.get,
	schemas.RemovePermission:             functionPolicy.remove,
	schemas.AddLayerVersionPermission:    layerPolicy.add,
	schemas.GetLayerVersionPolicy:        layerPolicy.get,
	schemas.RemoveLayerVersionPermission: layerPolicy.remove,

	schemas.CreateEventSourceMapping: createMapping,
	schemas.GetEventSourceMapping:    getMapping,
	schemas.ListEventSourceMappings:  listMappings,
	schemas.UpdateEventSourceMapping: updateMapping,
	schemas.DeleteEventSourceMapping: deleteMapping,

	schemas.PublishLayerVersion:  publishLayerVersion,
	schemas.GetLayerVersion:      getLayerVersion,
	schemas.GetLayerVersionByArn: getLayerVersion,
	schemas.ListLayerVersions:    listLayerVersions,
	schemas.ListLayers:           listLayers,
	schemas.DeleteLayerVersion:   deleteLayerVersion,
}

// lambdaCall is a call to Lambda, with its store locked.
type lambdaCall struct {
	*call
	params url.Values // from the path and the query
	body   doc
	code   *archive // what the call uploads or points to, if anything
}

func routeLambda(r *sim.Request) handler {
	for operation, serve := range lambdaOperations {
		binding, _ := smithy.SchemaTrait[*traits.HTTP](operation)
		params, ok := matchURI(binding, r.HTTP)
		if !ok {
			continue
		}
		r.Call = operation.ID().Name
		r.Target = cmp.Or(params.Get("FunctionName"), params.Get("LayerName"), params.Get("UUID"), params.Get("Resource"),
			params.Get("Arn"), raw.Text(headJSON(r), "FunctionName"))
		return func(c *call) (*sim.Reply, error) {
			return (&lambdaCall{call: c, params: params}).run(serve, binding.Code)
		}
	}
	return func(*call) (*sim.Reply, error) {
		return nil, notServed("Lambda's " + r.HTTP.Method + " " + r.HTTP.URL.Path)
	}
}

func matchURI(binding *traits.HTTP, r *http.Request) (url.Values, bool) {
	pattern, marker, _ := strings.Cut(binding.URI, "?")
	labels, fits := sim.MatchPath(pattern, r.URL)
	if r.Method != binding.Method || !fits {
		return nil, false
	}
	params := r.URL.Query()
	for label, value := range labels {
		params.Set(label, value)
	}
	// Only this marker tells GetLayerVersionByArn from ListLayers.
	return params, params.Has("find") == (marker != "")
}

func (c *lambdaCall) run(serve func(*lambdaCall) (doc, error), status int) (*sim.Reply, error) {
	if c.HTTP.ContentLength > requestLimit {
		return nil, refuse("RequestEntityTooLargeException", "Request must be smaller than %d bytes for the %s operation", requestLimit, c.Call)
	}
	if len(c.Head) > 0 {
		if err := json.NewDecoder(c.HTTP.Body).Decode(&c.body); err != nil {
			return nil, refuse("InvalidRequestContentException", "Could not parse request body into json: %v", err)
		}
	}
	c.body = fill(c.body, nil)
	var err error
	if c.code, err = c.loadCode(); err != nil {
		return nil, err
	}

	c.lambda.Lock()
	defer c.lambda.Unlock()
	answer, err := serve(c)
	switch {
	case err != nil:
		return nil, err
	case status == http.StatusNoContent:
		return &sim.Reply{Status: status}, nil
	}
	return sim.JSON(status, fill(answer, nil)), nil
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

func violation(value any, field, constraint string) error {
	return refuse("ValidationException", "1 validation error detected: Value '%v' at '%s' failed to satisfy constraint: Member must %s", value, field, constraint)
}

// checkRange passes a number that is absent or within bounds.
func checkRange(d doc, low, high float64, path ...string) error {
	if n := raw.Number(d, path...); raw.At(d, path...) != nil && (n < low || n > high) {
		return violation(n, strings.Join(path, "."), "have value between "+strconv.Itoa(int(low))+" and "+strconv.Itoa(int(high)))
	}
	return nil
}

// firstError returns the first refusal, as Lambda reports one at a time.
func firstError(errs ...error) error {
	if refusal, ok := errors.AsType[*sim.Error](errors.Join(errs...)); ok {
		return refusal
	}
	return errors.Join(errs...)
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
	size, sizeErr := strconv.Atoi(cmp.Or(c.params.Get("MaxItems"), strconv.Itoa(pageLimit)))
	from, markerErr := strconv.Atoi(cmp.Or(c.params.Get("Marker"), "0"))
	if sizeErr != nil || markerErr != nil || size < 1 || from < 0 {
		return nil, invalid("Invalid Marker or MaxItems.")
	}
	page := sim.PageOf(all, from, min(size, pageLimit))
	for i, item := range page.Items {
		page.Items[i] = pick(shape, item)
	}
	answer := doc{key: page.Items}
	if page.More() {
		answer["NextMarker"] = strconv.Itoa(page.End())
	}
	return answer, nil
}

func dataOf(objects []*sim.Object) (data []doc) {
	for _, o := range objects {
		data = append(data, o.Data)
	}
	return data
}

func setState(o *sim.Object, state string) { o.State, o.Data["State"] = state, state }

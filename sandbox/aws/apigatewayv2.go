package aws

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"path"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// moto has the HTTP and WebSocket APIs themselves. All else of API Gateway v2 is served here, since moto lacks
// deployments, most lists and half of the updates, and takes duplicates. An object is stored under its URL's path.

func init() { handlers["apigatewayv2"] = map[string]handler{"*": serveHTTPAPI} }

// httpPart is a kind of object. Its defaults and checks are the rules of its noun in services/apigatewayv2.yaml.
type httpPart struct {
	id, unique string   // the field that ends its path, and one that no two share. AWS makes up the first unless they are the same
	merged     []string // fields into which an update is merged, and in which an empty entry removes one
	dated      bool
	// status and reason are the fields of one that takes time, with the states that it starts and ends in.
	status, reason, pending, done, failed string
}

var httpParts = map[string]httpPart{
	"Stage": {
		id: "stageName", unique: "stageName", dated: true,
		merged: []string{"stageVariables", "routeSettings", "defaultRouteSettings", "accessLogSettings"},
	},
	"Route":               {id: "routeId", unique: "routeKey", merged: []string{"requestParameters"}},
	"RouteResponse":       {id: "routeResponseId", unique: "routeResponseKey"},
	"Integration":         {id: "integrationId", merged: []string{"requestParameters", "responseParameters"}},
	"IntegrationResponse": {id: "integrationResponseId", unique: "integrationResponseKey"},
	"Authorizer":          {id: "authorizerId", unique: "name"},
	"Model":               {id: "modelId", unique: "name"},
	"ApiMapping":          {id: "apiMappingId", unique: "apiMappingKey"},
	"Deployment": {
		id: "deploymentId", dated: true,
		status: "deploymentStatus", reason: "deploymentStatusMessage", pending: "PENDING", done: "DEPLOYED", failed: "FAILED",
	},
	"VpcLink": {
		id: "vpcLinkId", dated: true,
		status: "vpcLinkStatus", reason: "vpcLinkStatusMessage", pending: "PENDING", done: "AVAILABLE", failed: "FAILED",
	},
	"DomainName": {
		id: "domainName", unique: "domainName", merged: []string{"mutualTlsAuthentication"},
		status: "domainNameStatus", reason: "domainNameStatusMessage", pending: "UPDATING", done: "AVAILABLE", failed: "PENDING_OWNERSHIP_VERIFICATION",
	},
}

func httpKind(noun string) string { return "apigatewayv2/" + raw.Dashed(noun) }

// httpCall is a call about such an object.
type httpCall struct {
	*call
	noun string
	body doc
}

func serveHTTPAPI(in *call) (*sim.Reply, error) {
	verb, noun := in.op.split()
	body, _ := decode(in.Head) // the SDKs send JSON or nothing
	c := &httpCall{in, raw.Singular(noun), body}
	var serve func() (doc, error)
	switch _, isPart := httpParts[c.noun]; {
	case isPart && verb == "Create":
		serve = c.create
	case isPart && c.Access == sim.List:
		serve = c.list
	case isPart:
		serve = c.onObject
	case c.Call == "DeleteRouteSettings", c.Call == "DeleteAccessLogSettings", c.Call == "DeleteRouteRequestParameter":
		serve = c.deleteSetting
	case c.sent["ResourceArn"] != nil && path.Dir(c.tagged()) != c.arn("apigateway", "/apis"):
		serve = c.tag
	default:
		return c.serveAPI()
	}
	api := lookUp(c.sent, "ApiId")
	protocol := raw.Text(c.note("Api", c.noteID(api)), "protocolType")
	if c.sent["protocolType"] = protocol; protocol == "" && api != "" {
		return nil, refuse("NotFoundException", "Invalid API identifier specified %s:%s", c.account, api)
	}
	return c.serveLocally(serve)
}

func (c *httpCall) at() string {
	return c.arn("apigateway", strings.TrimPrefix(c.HTTP.URL.Path, "/v2"))
}

func (c *httpCall) tagged() string {
	return c.arn("apigateway", arnPart(raw.Text(c.sent, "ResourceArn"), arnResource))
}

// serveAPI leaves a call to moto. Deleting an API takes its parts along, and a definition replaces its routes and integrations.
func (c *httpCall) serveAPI() (*sim.Reply, error) {
	reply, err := c.corrected()
	if err != nil || !succeeded(reply) || c.Call != "DeleteApi" && c.Call != "ReimportApi" {
		return reply, err
	}
	c.served.Lock()
	defer c.served.Unlock()
	if c.Call == "DeleteApi" {
		c.deleteBelow(c.at())
		return reply, nil
	}
	for _, noun := range []string{"Route", "Integration"} {
		defined, err := c.ask("Get"+noun+"s", doc{"ApiId": c.sent["ApiId"]})
		if err != nil {
			return nil, err
		}
		collection := c.at() + "/" + strings.ToLower(noun) + "s"
		c.deleteBelow(collection)
		for _, o := range children(defined, "items") {
			c.served.Put(httpKind(noun), collection+"/"+raw.Text(o, httpParts[noun].id), raw.Merged(nil, o)).Hidden = true
		}
	}
	return reply, nil
}

func (c *httpCall) deleteBelow(id string) {
	for noun := range httpParts {
		for _, o := range c.served.List(httpKind(noun), id+"/") {
			c.served.Delete(o.Kind, o.ID)
		}
	}
}

func (c *httpCall) find(id string) (*sim.Object, error) {
	for noun := range httpParts {
		if o := c.served.Get(httpKind(noun), id); o != nil {
			return o, nil
		}
	}
	return nil, refuse("NotFoundException", "Invalid identifier specified: %s", path.Base(id))
}

// checkParent refuses a call below an object that is missing. serveHTTPAPI has checked the API itself.
func (c *httpCall) checkParent() (err error) {
	if parent := path.Dir(c.at()); strings.Contains(parent, "/") && path.Dir(parent) != c.arn("apigateway", "/apis") {
		_, err = c.find(parent)
	}
	return err
}

func (c *httpCall) create() (doc, error) {
	if err := c.checkParent(); err != nil {
		return nil, err
	}
	part, data := httpParts[c.noun], doc{}
	if part.id != part.unique {
		data[part.id] = randomID(7)
	}
	if part.dated {
		data["createdDate"] = time.Now().UTC().Format(time.RFC3339)
	}
	data, err := c.change(data, c.at(), nil)
	if err != nil {
		return nil, err
	}
	o := c.served.Put(httpKind(c.noun), c.at()+"/"+raw.Text(data, part.id), data)
	c.begin(o)
	return o.Data, nil
}

func (c *httpCall) list() (doc, error) {
	if err := c.checkParent(); err != nil {
		return nil, err
	}
	all := dataOf(sim.Visible(c.Request, c.served.List(httpKind(c.noun), c.at()+"/")))
	pages := pager{items: "items", next: "nextToken", usual: 25, most: math.MaxInt, refusal: restRefusal("Invalid nextToken or maxResults")}
	return pages.cut(all, raw.Text(c.sent, "NextToken"), raw.Text(c.sent, "MaxResults"))
}

func (c *httpCall) onObject() (doc, error) {
	o, err := c.find(c.at())
	if err != nil {
		return nil, err
	}
	switch c.HTTP.Method {
	case http.MethodDelete:
		c.served.Delete(o.Kind, o.ID)
		c.deleteBelow(o.ID)
		return nil, nil
	case http.MethodPatch:
		data, err := c.change(raw.Clone(o.Data), path.Dir(o.ID), o)
		if err != nil {
			return nil, err
		}
		if o.Data = data; c.noun == "DomainName" {
			c.begin(o)
		}
	}
	return o.Data, nil
}

// change writes the request over an object's fields, and checks the outcome. old is nil on create.
func (c *httpCall) change(data doc, collection string, old *sim.Object) (doc, error) {
	part, body := httpParts[c.noun], raw.Clone(c.body)
	for _, field := range part.merged {
		entries := fill(raw.Child(body, field), raw.Child(data, field))
		maps.DeleteFunc(entries, func(_ string, entry any) bool { return raw.Blank(entry) })
		body[field] = entries
	}
	maps.Copy(data, body)
	maps.DeleteFunc(data, func(_ string, value any) bool { return raw.Blank(value) })
	if err := cmp.Or(c.apply(c.api.Objects[c.noun].Rules, data, nil), c.complete(data)); err != nil {
		return nil, err
	}
	for _, other := range c.served.List(httpKind(c.noun), collection+"/") {
		if part.unique != "" && other != old && other.Data[part.unique] == data[part.unique] {
			return nil, refuse("ConflictException", "%s with %s %s already exists", c.noun, part.unique, raw.Text(data, part.unique))
		}
	}
	return data, nil
}

// complete adds and checks what rules cannot. A certificate that the sandbox does not have is taken on trust.
func (c *httpCall) complete(data doc) error {
	switch c.noun {
	case "Integration":
		selector := map[string]string{"AWS": "body.errorMessage", "HTTP": "statuscode", "MOCK": "statuscode"}[raw.Text(data, "integrationType")]
		if selector != "" {
			data["integrationResponseSelectionExpression"] = "${integration.response." + selector + "}"
		}
	case "ApiMapping":
		if _, err := c.find(c.arn("apigateway", "/apis/"+raw.Text(data, "apiId")+"/stages/"+raw.Text(data, "stage"))); err != nil {
			return refuse("BadRequestException", "Invalid stage identifier specified")
		}
	case "DomainName":
		if certificate := c.served.Get(kindCertificate, domainCertificate(data)); certificate != nil && certificate.Data["Status"] != "ISSUED" {
			return refuse("BadRequestException", "Certificate %s in account %s not yet issued", certificate.ID, c.account)
		}
	}
	return nil
}

func domainCertificate(domain doc) string {
	arn, _ := raw.Get(domain, "domainNameConfigurations.0.certificateArn").(string)
	return arn
}

// begin leaves an object pending for Timing.Operation.
func (c *httpCall) begin(o *sim.Object) {
	part, holder := httpParts[c.noun], o.Data
	if part.status == "" {
		return
	}
	if configurations := children(o.Data, "domainNameConfigurations"); configurations != nil {
		holder = configurations[0]
	}
	holder[part.status] = part.pending
	fault, timing := c.Outcome(sim.State, sim.Operation), c.Tenant.Timing()
	c.served.After(timing.Of(o.ID, timing.Operation), func() {
		if holder[part.status] = part.done; fault != nil {
			holder[part.status], holder[part.reason] = part.failed, fault.Message
		}
	})
}

func (c *httpCall) deleteSetting() (doc, error) {
	owner, field := "/stages/"+raw.Text(c.sent, "StageName"), "routeSettings"
	if c.Call == "DeleteRouteRequestParameter" {
		owner, field = "/routes/"+raw.Text(c.sent, "RouteId"), "requestParameters"
	}
	o, err := c.find(c.arn("apigateway", "/apis/"+raw.Text(c.sent, "ApiId")+owner))
	switch key := lookUp(c.sent, "RouteKey", "RequestParameterKey"); {
	case err != nil:
		return nil, err
	case c.Call == "DeleteAccessLogSettings":
		delete(o.Data, "accessLogSettings")
	case raw.At(o.Data, field, key) == nil:
		return nil, refuse("NotFoundException", "Invalid key specified: %s", key)
	default:
		delete(raw.Child(o.Data, field), key)
	}
	return nil, nil
}

func (c *httpCall) tag() (doc, error) {
	o, err := c.find(c.tagged())
	if err != nil {
		return nil, err
	}
	tags := fill(raw.Child(c.body, "tags"), raw.Child(o.Data, "tags"))
	for _, key := range raw.Items[string](c.sent, "TagKeys") {
		delete(tags, key)
	}
	if o.Data["tags"] = tags; c.Access == sim.Write {
		return nil, nil
	}
	return doc{"tags": tags}, nil
}

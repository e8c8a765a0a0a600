package aws

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// API Gateway's REST objects are served here, since moto lacks most of their patches. Each is stored under its URL's path.
func init() { handlers["apigateway"] = map[string]handler{"*": serveREST} }

// restCall is a call to API Gateway, with its store locked.
type restCall struct {
	*call
	noun string
	path string // of the object or the collection
	body doc    // without the URL's parameters, one of which has the name of a field
}

func serveREST(in *call) (*sim.Reply, error) {
	verb, noun := in.op.split()
	c := &restCall{call: in, noun: raw.Singular(noun), path: strings.TrimSuffix(in.HTTP.URL.EscapedPath(), "/")}
	if _, tagged, found := strings.Cut(in.HTTP.URL.Path, "::"); found && strings.HasPrefix(c.path, "/tags/") {
		c.path, c.noun, verb = tagged, restNounAt(tagged), "Tags"
	}
	serve := map[string]func(*restCall) (doc, error){
		"Create": (*restCall).create, "Put": (*restCall).put, "Get": (*restCall).get, "Update": (*restCall).update,
		"Delete": (*restCall).delete, "Tags": (*restCall).tags,
	}[verb]
	switch _, known := restKinds[c.noun]; {
	case c.Call == "PutRestApi", c.Call == "ImportRestApi":
		serve = (*restCall).importDefinition
	case !known && !strings.HasPrefix(c.path, "/restapis/"):
		return in.corrected()
	case !known || serve == nil:
		return nil, notServed("API Gateway's " + c.Call)
	case c.Access == sim.List || c.Call == "GetStages":
		serve = (*restCall).list
	}
	body, _ := decode(c.Head) // a definition may be YAML
	c.body = fill(body, nil)
	return c.serveLocally(func() (doc, error) { return serve(c) })
}

func restKindName(noun string) string { return "apigateway/" + raw.Dashed(noun) }

// restNounAt names what takes tags at a path, or is "" for what moto serves.
func restNounAt(at string) string {
	collection := path.Base(path.Dir(at))
	return map[string]string{"restapis": "RestApi", "stages": "Stage", "apikeys": "ApiKey", "usageplans": "UsagePlan"}[collection]
}

// within returns the start of the call's path that names an object of the kind, such as its API.
func (c *restCall) within(noun string) string {
	segments := strings.Split(c.path, "/")
	return strings.Join(segments[:min(len(segments), 1+restKinds[noun].depth)], "/")
}

func (c *restCall) at(noun, path string) *sim.Object {
	return c.served.Get(restKindName(noun), c.arn("apigateway", path))
}

// below lists the objects of a kind under a path, oldest first.
func (c *restCall) below(noun, path string) []*sim.Object {
	return c.served.List(restKindName(noun), c.arn("apigateway", path+"/"))
}

func (c *restCall) inAPI(noun string) []*sim.Object { return c.below(noun, c.within("RestApi")) }

// find refuses the call with the outermost object that is missing.
func (c *restCall) find(noun string) (*sim.Object, error) {
	switch noun {
	case "":
		return nil, nil
	case "Account":
		return c.accountSettings(), nil
	}
	if _, err := c.find(restKinds[noun].parent); err != nil {
		return nil, err
	}
	if o := c.at(noun, c.within(noun)); o != nil {
		return o, nil
	}
	return nil, refuse("NotFoundException", "Invalid %s specified", restKinds[noun].called)
}

func (c *restCall) create() (doc, error) {
	k, data, collection := restKinds[c.noun], c.body, c.path
	if _, err := c.find(k.parent); err != nil {
		return nil, err
	}
	if c.noun == "Resource" { // which is posted to its parent
		collection, data["parentId"] = path.Dir(c.path), path.Base(c.path)
	}
	if c.api.shapeOf(c.op.Output).Members["id"].Shape != "" {
		data["id"] = cmp.Or(raw.Text(data, "keyId"), randomID(10))
	}
	c.path = collection + "/" + cmp.Or(raw.Text(data, cmp.Or(k.key, "id")), "(none)")
	return c.add(data)
}

func (c *restCall) put() (doc, error) {
	k := restKinds[c.noun]
	if _, err := c.find(k.parent); err != nil {
		return nil, err
	}
	if k.key != "" {
		c.body[k.key] = path.Base(c.path)
	}
	return c.add(c.body)
}

// add stores a new object at the call's path. It replaces one that is there, unless the kind has a refusal for that.
func (c *restCall) add(data doc) (doc, error) {
	k, earlier := restKinds[c.noun], c.at(c.noun, c.path)
	if k.taken != "" && earlier != nil {
		return nil, refuse("ConflictException", "%s", k.taken)
	}
	if err := c.settle(data, nil); err != nil {
		return nil, err
	}
	c.remove(c.path)
	o := c.served.Put(restKindName(c.noun), c.arn("apigateway", c.path), data)
	if o.Created = cmp.Or(earlier, o).Created; k.stored != nil {
		k.stored(c, o, nil)
	}
	return c.shown(o), nil
}

// settle applies the rules of services/apigateway.yaml, and then the kind's checks against other objects.
func (c *restCall) settle(data, old doc) error {
	maps.DeleteFunc(data, func(_ string, value any) bool {
		return slices.Contains([]string{`null`, `""`, `[]`, `{}`}, string(encode(value)))
	})
	if err := c.apply(c.api.Objects[c.noun].Rules, data, old); err != nil {
		return err
	}
	for _, field := range []string{"createdDate", "lastUpdatedDate"} {
		if c.api.Shapes[c.noun].Members[field].Shape != "" && (old == nil || field == "lastUpdatedDate") {
			data[field] = float64(c.served.Now().Unix())
		}
	}
	if check := restKinds[c.noun].check; check != nil {
		return check(c, data)
	}
	return nil
}

func (c *restCall) shown(o *sim.Object) doc {
	data := raw.Clone(o.Data)
	if show := restKinds[c.noun].show; show != nil {
		show(c, data)
	}
	if inner, has := restInner[c.noun]; has {
		for _, part := range c.served.List(restKindName(inner.noun), o.ID+"/") {
			shown := raw.Clone(part.Data)
			if c.noun == "Resource" { // only the keys, unless they are asked for with embed
				shown = doc{}
			}
			data[inner.field] = fill(raw.Child(data, inner.field), doc{path.Base(part.ID): shown})
		}
	}
	return data
}

// restInner has the objects that no call lists, and the field in which their parent shows them by their keys.
var restInner = map[string]struct{ noun, field string }{
	"Resource": {"Method", "resourceMethods"}, "Method": {"MethodResponse", "methodResponses"}, "Integration": {"IntegrationResponse", "integrationResponses"},
}

func (c *restCall) get() (doc, error) {
	o, err := c.find(c.noun)
	if err != nil {
		return nil, err
	}
	return c.shown(o), nil
}

func (c *restCall) list() (doc, error) {
	if _, err := c.find(restKinds[c.noun].parent); err != nil {
		return nil, err
	}
	var all []doc
	for _, o := range sim.Visible(c.Request, c.below(c.noun, c.path)) {
		if strings.HasPrefix(raw.Text(o.Data, "name"), raw.Text(c.sent, "nameQuery")) {
			all = append(all, c.shown(o))
		}
	}
	pages := pager{items: "item", next: "position", usual: 25, most: 500, refusal: restRefusal("Invalid position or limit")}
	return pages.cut(all, raw.Text(c.sent, "position"), raw.Text(c.sent, "limit"))
}

// update applies all the operations, or none.
func (c *restCall) update() (doc, error) {
	o, err := c.find(c.noun)
	if err != nil {
		return nil, err
	}
	k, data, old := restKinds[c.noun], raw.Clone(o.Data), o.Data
	for _, sent := range children(c.body, "patchOperations") {
		if err := c.patch(data, restPatch{raw.Text(sent, "op"), raw.Text(sent, "path"), raw.Text(sent, "value")}); err != nil {
			return nil, err
		}
	}
	if err := c.settle(data, old); err != nil {
		return nil, err
	}
	if o.Data = data; k.stored != nil {
		k.stored(c, o, old)
	}
	return c.shown(o), nil
}

func (c *restCall) delete() (doc, error) {
	o, err := c.find(c.noun)
	if release := restKinds[c.noun].release; err == nil && release != nil {
		err = release(c, o.Data)
	}
	if err == nil {
		c.remove(c.path)
	}
	return nil, err
}

// remove deletes an object with all that is under it.
func (c *restCall) remove(path string) {
	for noun := range restKinds {
		c.served.Delete(restKindName(noun), c.arn("apigateway", path))
		for _, o := range c.below(noun, path) {
			c.served.Delete(o.Kind, o.ID)
		}
	}
}

func (c *restCall) tags() (doc, error) {
	o, err := c.find(c.noun)
	if err != nil {
		return nil, err
	}
	tags := raw.Merged(raw.Child(o.Data, "tags"), raw.Child(c.body, "tags"))
	if c.Call == "GetTags" {
		return doc{"tags": tags}, nil
	}
	maps.DeleteFunc(tags, func(key string, _ any) bool { return slices.Contains(items(c.sent, "tagKeys"), any(key)) })
	if o.Data["tags"] = tags; len(tags) == 0 {
		delete(o.Data, "tags")
	}
	return nil, nil
}

func restRefusal(format string, args ...any) error {
	return refuse("BadRequestException", format, args...)
}

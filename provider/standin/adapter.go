package standin

import (
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/server"
	"terraform.local/steady/provider/standin/official"
	"terraform.local/steady/provider/standin/wire"
	"terraform.local/steady/provider/value"
)

// Terraform sees only the official schema, so that state and plans read the same with and without Steady. The attributes
// that only Steady has travel in private state, each as MessagePack.
const (
	stateEntry   server.Entry[ownValues] = "steady_state"
	plannedEntry server.Entry[ownValues] = "steady_planned"
)

type ownValues map[string][]byte

// adapter translates the calls for one type between the official schema and Steady's.
type adapter struct {
	*resource.Resource
	official *official.Schema
	native   cty.Type
	difference
	attributes value.Schema
	// reproposes says that some argument is computed in only one of the two schemas.
	reproposes bool
}

func newAdapter(r *resource.Resource, theirs *official.Schema) *adapter {
	native, attributes := nativeType(r), r.Schema()
	return &adapter{r, theirs, native, compare(theirs.Type, native), attributes, anyArgument(attributes, "", func(path string, s *schema.Schema) bool {
		managed, has := theirs.Managed[path]
		return has && managed == s.Computed
	})}
}

// layout names the fields of a call that hold the object.
type layout struct {
	prior, private     string // in the request: the object in state, and private state
	wanted             string // in the request: what is proposed or planned
	result, newPrivate string // in the response
}

var layouts = map[wire.Method]layout{
	wire.Validate:     {},
	wire.ValidateData: {},
	wire.ReadData:     {result: "state"},
	wire.Upgrade:      {result: "upgraded_state"},
	wire.Import:       {result: "state", newPrivate: "private"},
	wire.Read:         {prior: "current_state", private: "private", result: "new_state", newPrivate: "private"},
	wire.Plan:         {prior: "prior_state", private: "prior_private", wanted: "proposed_new_state", result: "planned_state", newPrivate: "planned_private"},
	wire.Apply:        {prior: "prior_state", private: "planned_private", wanted: "planned_state", result: "new_state", newPrivate: "private"},
}

// results returns the parts of a response that each hold an object.
func results(method wire.Method, response wire.Message) []wire.Message {
	if method == wire.Import {
		return response.List("imported_resources")
	}
	return []wire.Message{response}
}

// declines reports state that only the official provider can handle: it is of an older version, or holds an argument
// that Steady lacks and that the official provider would have to clear.
func (a *adapter) declines(method wire.Method, request wire.Message) bool {
	if method == wire.Upgrade {
		return request.Int("version") != a.official.Version || !request.Child("raw_state").Has("json")
	}
	if len(a.lacking) == 0 || !request.Has(layouts[method].prior) {
		return false
	}
	prior, err := request.Value(layouts[method].prior, a.official.Type)
	return err != nil || slices.ContainsFunc(a.lacking, func(path string) bool { return a.official.Managed[path] && holds(prior, path) })
}

func (a *adapter) isOfficial() bool { return len(a.lacking)+len(a.extra) == 0 && !a.reproposes }

// narrow rewrites a request for Steady's schema. It returns the official object that the answer will start from.
func (a *adapter) narrow(method wire.Method, request wire.Message) (start cty.Value, _ error) {
	start, at := cty.NullVal(a.official.Type), layouts[method]
	if a.isOfficial() {
		return start, nil
	}
	if method == wire.Upgrade {
		return ctyjson.Unmarshal(request.Child("raw_state").Bytes("json"), a.official.Type)
	}
	own := map[string]ownValues{}
	if request.Has(at.private) {
		private := request.Bytes(at.private)
		if !request.IsNull(at.prior) {
			own[at.prior], own[at.wanted] = stateEntry.Read(private), stateEntry.Read(private)
		}
		if method == wire.Apply {
			own[at.wanted] = plannedEntry.Read(private)
		}
	}
	narrowed := map[string]cty.Value{}
	for _, field := range []string{"config", at.prior, at.wanted} {
		if !request.Has(field) {
			continue
		}
		given, err := request.Value(field, a.official.Type)
		if err != nil {
			return start, err
		}
		if method != wire.Plan || field == at.prior { // a proposal empties the blocks that the official provider computes
			start = given
		}
		object := a.withOwn(reshape(given, a.native), own[field])
		if inState := field == at.prior || method == wire.Plan && field == at.wanted && !request.IsNull(at.prior); inState && !object.IsNull() {
			object = withAttribute(object, "id", server.IDOf(a.Resource, object))
		}
		if method == wire.Plan && field == at.wanted && a.reproposes {
			object = repropose(a.attributes, narrowed[at.prior], narrowed["config"], object)
		}
		narrowed[field] = object
		if err := request.SetValue(field, object, a.native); err != nil {
			return start, err
		}
	}
	return start, nil
}

func (a *adapter) withOwn(object cty.Value, own ownValues) cty.Value {
	for name, encoded := range own {
		if object.IsNull() || !slices.Contains(a.extra, name) {
			continue
		}
		if v, err := msgpack.Unmarshal(encoded, a.native.AttributeType(name)); err == nil { // else a read fills it in
			object = withAttribute(object, name, v)
		}
	}
	return object
}

func withAttribute(object cty.Value, name string, v cty.Value) cty.Value {
	values := object.AsValueMap()
	values[name] = v
	return cty.ObjectVal(values)
}

// widen rewrites Steady's response for the official schema. Written are the attributes that the call gave a value.
func (a *adapter) widen(method wire.Method, request, response wire.Message, start cty.Value, written []string) error {
	if isNew := isCreate(method, request) || method == wire.Import || method == wire.ReadData; !isNew || !a.official.Legacy {
		written = nil
	}
	var problems []error
	for _, result := range results(method, response) {
		if a.official.Identity == nil {
			result.Clear("identity", "new_identity", "planned_identity")
		}
		if (written != nil || !a.isOfficial()) && result.Has(layouts[method].result) {
			problems = append(problems, a.widenObject(method, request, result, start, written))
		}
	}
	if response.Has("requires_replace") {
		response.SetList("requires_replace", slices.DeleteFunc(response.List("requires_replace"), func(path wire.Message) bool {
			return slices.Contains(a.extra, path.List("steps")[0].Text("attribute_name"))
		}))
	}
	return errors.Join(problems...)
}

func (a *adapter) widenObject(method wire.Method, request, result wire.Message, start cty.Value, written []string) error {
	at := layouts[method]
	object, err := result.Value(at.result, a.native)
	if err != nil {
		return err
	}
	if err := result.SetValue(at.result, a.withZeros(widen(object, start), written), a.official.Type); err != nil || at.newPrivate == "" || object.IsNull() {
		return err
	}
	state, planned := ownValues{}, ownValues(nil)
	for name, v := range object.AsValueMap() {
		if slices.Contains(a.extra, name) && !v.IsNull() {
			if state[name], err = msgpack.Marshal(v, v.Type()); err != nil {
				return err
			}
		}
	}
	if method == wire.Plan { // the apply needs both, and the delete of a replacement gets its create's private state
		state, planned = stateEntry.Read(request.Bytes(at.private)), state
	}
	return errors.Join(setEntry(result, at.newPrivate, stateEntry, state), setEntry(result, at.newPrivate, plannedEntry, planned))
}

// withZeros fills in what a read found empty. Steady leaves that null, where SDKv2 has the official provider store "",
// 0 or false. An output or an expression that reads it would tell the two apart.
func (a *adapter) withZeros(object cty.Value, written []string) cty.Value {
	if object.IsNull() || written == nil {
		return object
	}
	values, declared := object.AsValueMap(), a.attributes
	// It sets these from the name, the id and the state.
	written = slices.AppendSeq(slices.Concat(written, a.ID.Names(), value.Val(a.Content).Hashes), maps.Values(a.Generated))
	for _, name := range written {
		if v, has := values[name]; has && v.IsNull() && declared[name] != nil && !declared[name].WriteOnly {
			values[name] = zero(v.Type())
		}
	}
	return cty.ObjectVal(values)
}

func setEntry[T any](m wire.Message, field string, entry server.Entry[T], stored T) error {
	private, err := entry.Write(m.Bytes(field), stored)
	m.SetBytes(field, private)
	return err
}

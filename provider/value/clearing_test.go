package value

import (
	"testing"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func computed(kind schema.ValueType) *schema.Schema {
	s := &schema.Schema{Type: kind, Optional: true, Computed: true}
	if kind == schema.TypeList || kind == schema.TypeMap {
		s.Elem = &schema.Schema{Type: schema.TypeString}
	}
	return s
}

var clearableSchema = Schema{
	"name":      {Type: schema.TypeString, Optional: true},
	"chosen":    computed(schema.TypeString),
	"policy":    computed(schema.TypeString),
	"group":     computed(schema.TypeString),
	"instances": computed(schema.TypeInt),
	"retries":   computed(schema.TypeInt),
	"labels":    computed(schema.TypeList),
	"variables": {Type: schema.TypeMap, Optional: true, Computed: true, DiffSuppressFunc: SuppressAdded("ADDED")},
	"own_key":   {Type: schema.TypeBool, Optional: true, Computed: true, ConflictsWith: []string{"name"}},
	"site": {Type: schema.TypeList, Optional: true, Computed: true, MaxItems: 1, Elem: &schema.Resource{Schema: Schema{
		"index": computed(schema.TypeString),
		"error": computed(schema.TypeString),
		"on":    {Type: schema.TypeBool, Optional: true},
	}}},
	"index": {Type: schema.TypeSet, Optional: true, Computed: true, Elem: &schema.Resource{Schema: Schema{"kind": computed(schema.TypeString)}}},
	"rule": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: Schema{
		"kind": {Type: schema.TypeString, Optional: true},
		"age":  {Type: schema.TypeInt, Optional: true},
	}}},
}

var sampleRemovals = Removals{
	"policy": {Action: Keep}, "group": {Action: Reset, To: "/logs/{name}"}, "instances": {Action: Reset}, "retries": {Action: Reset, To: "-1"},
	"labels": {Action: Clear}, "variables": {Action: Clear}, "own_key": {Action: Reset, To: "true"},
	"index": {Action: Clear}, "site": {Action: Clear}, "site.index": {Action: Clear}, "site.error": {Action: Clear},
}

func clearable(t *testing.T, text string) cty.Value {
	t.Helper()
	value, err := ctyjson.Unmarshal([]byte(text), schema.InternalMap(clearableSchema).CoreConfigSchema().ImpliedType())
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestClearings(t *testing.T) {
	for name, c := range map[string]struct{ applied, state, config, want string }{
		"no mark":                {`{"chosen": "a"}`, `{"chosen": "a"}`, `{"chosen": ""}`, `{"chosen": "a"}`},
		"another type's":         {`{"policy": "a"}`, `{"policy": "a"}`, `{}`, `{"policy": "a"}`},
		"written empty":          {`{}`, `{"policy": "a", "labels": ["a"]}`, `{"policy": "", "labels": []}`, `{"policy": "", "labels": []}`},
		"never set":              {`{}`, `{"group": "a", "labels": ["a"], "site": [{"on": true}]}`, `{}`, `{"group": "a", "labels": ["a"], "site": [{"on": true}]}`},
		"changed from outside":   {`{"group": "a"}`, `{"group": "b"}`, `{}`, `{"group": "b"}`},
		"reset to a template":    {`{"group": "a"}`, `{"name": "f", "group": "a"}`, `{}`, `{"name": "f", "group": "/logs/f"}`},
		"emptied, so reset":      {`{"group": "a"}`, `{"name": "f", "group": "a"}`, `{"group": ""}`, `{"name": "f", "group": "/logs/f"}`},
		"empty all along":        {`{"group": ""}`, `{"group": "b"}`, `{"group": ""}`, `{"group": "b"}`},
		"a zero was set":         {`{"retries": 0}`, `{"retries": 0}`, `{}`, `{"retries": -1}`},
		"a zero is a value":      {`{"retries": 3}`, `{"retries": 3}`, `{"retries": 0}`, `{"retries": 3}`},
		"the cloud chooses":      {`{"instances": 3}`, `{"instances": 3}`, `{"instances": 0}`, `{}`},
		"the cloud has chosen":   {`{"instances": 0}`, `{"instances": 100}`, `{"instances": 0}`, `{"instances": 100}`},
		"a other takes over":     {`{"own_key": false}`, `{"own_key": false}`, `{"name": "a"}`, `{"own_key": false}`},
		"items from outside":     {`{"labels": ["a"]}`, `{"labels": ["a", "b"]}`, `{}`, `{"labels": ["b"]}`},
		"blocks from outside":    {`{"index": [{"kind": "a"}]}`, `{"index": [{"kind": "a"}, {"kind": "b"}]}`, `{"index": []}`, `{"index": [{"kind": "b"}]}`},
		"entries from outside":   {`{"variables": {"A": "1", "B": "1"}}`, `{"variables": {"A": "1", "B": "2"}}`, `{}`, `{"variables": {"B": "2"}}`},
		"the cloud's entries":    {`{}`, `{"variables": {"A": "1", "ADDED": "1"}}`, `{"variables": {}}`, `{"variables": {"ADDED": "1"}}`},
		"an emptied entry":       {`{}`, `{"variables": {"A": "1"}}`, `{"variables": {"A": ""}}`, `{"variables": {"A": ""}}`},
		"a whole block":          {`{"site": [{"index": "a", "on": true}]}`, `{"site": [{"index": "a", "on": true}]}`, `{"site": []}`, `{"site": []}`},
		"a block that is shared": {`{"site": [{"index": "a"}]}`, `{"site": [{"index": "a", "error": "b"}]}`, `{"site": []}`, `{"site": [{"index": "", "error": "b"}]}`},
		"a part of a block":      {`{"site": [{"index": "a", "error": "b"}]}`, `{"site": [{"index": "a", "error": "b"}]}`, `{"site": [{"index": "a"}]}`, `{"site": [{"index": "a", "error": ""}]}`},
	} {
		state := clearable(t, c.state)
		applied := sampleRemovals.Applied(clearableSchema, clearable(t, c.applied), clearable(t, c.applied))
		planned := Plan(state, sampleRemovals.Clearings(clearableSchema, clearable(t, c.config), state, applied))
		if want := clearable(t, c.want); !cty.UnknownAsNull(planned).RawEquals(want) {
			t.Errorf("%s: planned %#v, want %#v", name, planned, want)
		}
	}
}

func TestAValueThatIsIgnoredIsNotApplied(t *testing.T) {
	config, state := clearable(t, `{"group": "a", "labels": ["a"]}`), clearable(t, `{"group": "b", "labels": ["a", "b"]}`)
	expectEqual(t, "applied", sampleRemovals.Applied(clearableSchema, config, state), []string{digest("labels", []any{"a"})})
}

func TestARemovedComputedBlockIsAChangeOnlyOncePlanned(t *testing.T) {
	without := clearable(t, `{"site": []}`)
	o := NewObject(clearableSchema, clearable(t, `{"site": [{"on": true}]}`), without, without)
	expectEqual(t, "planned", o.Changed("site"), true)
	MarkProposed(o)
	expectEqual(t, "proposed", o.Changed("site"), false)
}

func TestAWrittenZeroIsSentInsideASet(t *testing.T) {
	planned := clearable(t, `{"rule": [{"kind": "zero", "age": 0}, {"kind": "unset", "age": 0}]}`)
	o := NewObject(clearableSchema, cty.NilVal, planned, clearable(t, `{"rule": [{"kind": "zero", "age": 0}, {"kind": "unset"}]}`))
	ages := map[string]*int{}
	for _, rule := range o.Blocks("rule") {
		ages[rule.String("kind")] = Ptr[int](rule.Get("age"))
	}
	expectEqual(t, "ages", ages, map[string]*int{"zero": new(0), "unset": nil})
}

func TestAnIgnoredNumberIsNoWrittenZero(t *testing.T) {
	planned := clearable(t, `{"retries": 0}`)
	o := NewObject(clearableSchema, planned, planned, clearable(t, `{"retries": 7}`))
	expectEqual(t, "retries", Ptr[int](o.Get("retries")), nil)
}

package draft

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"go.yaml.in/yaml/v3"

	"terraform.local/steady/generator/reference"
	"terraform.local/steady/generator/sdk"
)

// Todo starts each comment that asks a person to decide something.
const Todo = "TODO: "

// mapping builds YAML, and leaves out every key that has nothing to say.
type mapping struct{ yaml.Node }

func newMapping() *mapping { return &mapping{yaml.Node{Kind: yaml.MappingNode}} }

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if text == "" || strings.HasPrefix(text, "!") || strings.Contains(text, "\n") || slices.Contains([]string{"null", "Null", "NULL", "~"}, text) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func (m *mapping) set(key string, value *yaml.Node) *mapping {
	if value != nil && (value.Kind == yaml.ScalarNode || len(value.Content) > 0) {
		m.Content = append(m.Content, scalar(key), value)
	}
	return m
}

func (m *mapping) text(key, text string) *mapping {
	if text == "" {
		return m
	}
	return m.set(key, scalar(text))
}

const longestFlowList = 110

func (m *mapping) texts(key string, texts []string) *mapping {
	list := listOf(texts, scalar)
	if joined := strings.Join(texts, ", "); len(texts) > 1 && len(joined) <= longestFlowList && !strings.Contains(joined, "{") {
		list.Style = yaml.FlowStyle
	}
	return m.set(key, list)
}

func (m *mapping) pairs(key string, all pairs) *mapping {
	inner := newMapping()
	for _, pair := range all {
		inner.set(pair[0], scalar(pair[1]))
	}
	return m.set(key, &inner.Node)
}

// note puts a comment above the key that was set last.
func (m *mapping) note(todo string) *mapping {
	if todo != "" && len(m.Content) > 0 {
		m.Content[len(m.Content)-2].HeadComment = Todo + strings.ReplaceAll(todo, "\n", "\n"+Todo)
	}
	return m
}

// listOf writes a single item in place of its list.
func listOf[T any](items []T, node func(T) *yaml.Node) *yaml.Node {
	if len(items) == 1 {
		return node(items[0])
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, node(item))
	}
	return list
}

func (d *drafter) print() ([]byte, error) {
	m := newMapping().text("resource", d.Type).
		note(strings.TrimSpace(`write each doc that is "", and settle the other TODOs`+"\n"+d.todo)).
		set("doc", scalar("")).text("sdk", d.ownSDK).texts("use", d.use)
	if len(d.imports) == 1 && d.imports[0] == d.id {
		d.imports = nil
	}
	m.text("id", d.id).texts("import", d.imports)
	if d.id != "" || d.imports != nil {
		m.note(d.idTodo)
	}
	m.pairs("timeouts", d.timeouts).pairs("types", d.types)
	if replacing := d.replacing(d.fields); len(replacing) > 0 && d.schema == nil {
		m.texts("force_new", replacing).note("check these: no call was found that changes them")
	} else {
		m.texts("force_new", replacing)
	}
	d.printFields(m, d.fields).text("created_at", d.createdAt)
	if s := d.state; s != nil {
		states := newMapping().text("at", s.at).texts("done", s.done).texts("failed", s.failed).texts("gone", s.gone).text("reason", s.reason)
		m.set("states", &states.Node).note("check how these are sorted, which goes by their names. Pending: " + cmp.Or(strings.Join(s.pending, ", "), "any other"))
	}
	m.set("create", listOf(d.creates, (*step).node)).set("read", listOf(d.reads, (*step).node)).set("update", listOf(d.updates, (*step).node))
	m.set("delete", d.delete.node())
	m.set("not_found", &newMapping().texts("code", d.notFound).Node).set("exists", &newMapping().texts("code", d.exists).Node)

	printed := bytes.NewBufferString(reference.Modeline + "\n")
	encoder := yaml.NewEncoder(printed)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&m.Node), encoder.Close())
	return printed.Bytes(), err
}

// replacing lists the paths for force_new, in which a block covers its fields and keys go without saying.
func (d *drafter) replacing(all fields) (paths []string) {
	for _, f := range all.arguments() {
		inPlace := f.fields.nested().first(func(inner *field) bool { return !inner.forceNew && !inner.block })
		switch inID := strings.Contains(d.id+strings.Join(d.imports, " "), placeholder(f.path())); {
		case f.inherited, inID, slices.Contains(d.imports, placeholder("path("+f.path()+")")):
		case f.forceNew && (inPlace == nil || d.schema == nil):
			paths = append(paths, f.path())
		case f.forceNew:
			mark(&f.todo, "officially adding or removing this block replaces, and not every change inside it; say so in a plan step")
			fallthrough
		default:
			paths = append(paths, d.replacing(f.fields)...)
		}
	}
	return paths
}

func (d *drafter) printFields(m *mapping, all fields) *mapping {
	arguments, outputs := newMapping(), newMapping()
	for _, f := range all.sorted() {
		switch {
		case f.inherited:
		case f.isArgument():
			arguments.set(f.name, d.printField(f, all)).note(f.todo)
		default:
			outputs.set(f.name, d.printField(f, all)).note(f.todo)
		}
	}
	return m.set("fields", &arguments.Node).set("outputs", &outputs.Node)
}

// sameByFormat holds the formats of which the cloud returns another spelling.
var sameByFormat = map[string]string{"google-duration": "duration", "google-datetime": "time", "date-time": "time"}

// isInferred reports a path that the generator finds by itself.
func (d *drafter) isInferred(f *field, path string) bool {
	_, noun := sdk.SplitVerb(d.Call)
	return slices.ContainsFunc(sdk.Spellings(f.path(), f.block, noun), func(name string) bool { return sameName(name, path) })
}

func (d *drafter) printField(f *field, beside fields) *yaml.Node {
	m := newMapping()
	if slices.ContainsFunc(f.api, func(path string) bool { return !d.isInferred(f, path) }) {
		m.texts("api", f.api)
	}
	if f.parent == nil && strings.HasPrefix(d.id, "projects/") && slices.Contains(d.keys, f) { // the generator knows
		f.is = slices.DeleteFunc(f.is, func(flag string) bool { return flag == "local" })
	}
	m.text("type", f.kind).texts("is", f.is)
	if f.defaultValue != cty.NilVal {
		text, _ := convert.Convert(f.defaultValue, cty.String) // any primitive can be text
		m.text("default", text.AsString())
	}
	if f.isArgument() && sdk.ShapeOf(f.part.Type) == sdk.Time {
		f.same = "time"
	} else if f.isArgument() {
		f.same = cmp.Or(f.same, sameByFormat[f.facts.format])
	}
	m.text("value", f.value).text("decode", f.decode).text("same", f.same).text("valid", strings.Join(f.valid, " && "))
	if f.optional && f.computed && f.typ.IsPrimitiveType() && f.part.Name != "" && !f.isFixed() && !f.inList() && f.same != "!new" {
		m.text("on_remove", "reset")
		mark(&f.todo, "reset sends it empty once it is removed; give the value if the cloud needs one, or keep if another type can own it")
	} else if f.optional && f.computed && f.decode != "" { // people also switch it by hand
		m.text("on_remove", "keep")
	}

	// A relation is said once, by the first of its arguments.
	order := beside.sorted()
	later := order[slices.Index(order, f)+1:]
	among := func(group fields) fields {
		return later.where(func(other *field) bool { return slices.Contains(group, other) })
	}
	if others := among(f.atLeastOneOf); len(others) > 0 && len(others) == len(f.atLeastOneOf)-1 && f.exactlyOne {
		m.texts("exactly_one_of", others.names())
	} else if len(others) > 0 && len(others) == len(f.atLeastOneOf)-1 {
		mark(&f.todo, "officially one of it and %s must be set; a plan step can say so", strings.Join(others.names(), ", "))
	}
	m.texts("conflicts_with", among(f.conflicts).where(func(other *field) bool {
		return !other.inherited && (!f.exactlyOne || !slices.Contains(f.atLeastOneOf, other))
	}).names())
	m.texts("required_with", f.requires.where(func(other *field) bool { return other.parent == f.parent }).names())
	if len(m.Content)+len(f.fields) == 0 {
		return scalar("")
	}
	return &d.printFields(m.set("doc", scalar("")), f.fields).Node
}

func (s *step) node() *yaml.Node {
	if s == nil {
		return nil
	}
	m := newMapping().set("call", scalar(s.call)).note(s.todo).text("clear", s.clear).text("is", s.is).text("when", s.when).
		text("into", s.into).texts("fields", s.fields).texts("triggers", s.triggers).pairs("with", s.with).
		text("from", s.from).text("where", s.where).text("wait", s.wait).set("find", s.find.node())
	if len(m.Content) == 2 && s.todo == "" {
		return scalar(s.call)
	}
	return &m.Node
}

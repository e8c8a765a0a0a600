package draft

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform.local/steady/generator/reference"
)

// Todo starts each comment that asks a person to decide something.
const Todo = "TODO: "

// mapping builds YAML, and leaves out every key that has nothing to say.
type mapping struct{ yaml.Node }

func newMapping() *mapping { return &mapping{yaml.Node{Kind: yaml.MappingNode}} }

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if text == "" || strings.HasPrefix(text, "{") || slices.Contains([]string{"null", "Null", "NULL", "~"}, text) {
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
	if todo != "" {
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
		note(`write each doc that is "", remove the fields that users do not need, and settle the other TODOs`).
		set("doc", scalar("")).text("sdk", d.SDK).texts("use", d.use)
	if d.id != "" {
		m.text("id", d.id).note(d.idTodo).texts("import", d.imports)
	}
	m.pairs("types", d.types).set("fields", d.fields.node()).set("outputs", d.outputs.node()).pairs("joined", d.joined)
	if s := d.state; s != nil {
		states := newMapping().text("at", s.at).texts("done", s.done).texts("failed", s.failed).texts("gone", s.gone).text("reason", s.reason)
		m.set("states", &states.Node).note("check how these are sorted, which goes by their names. " + s.rest())
	}
	m.set("create", d.create.node())
	if len(d.skipped) > 0 {
		m.note("no field can hold these, so they need a hook if they matter: " + strings.Join(d.skipped, ", "))
	}
	m.set("read", listOf(d.reads, (*step).node)).set("update", listOf(d.updates, (*step).node)).set("delete", d.delete.node())
	m.set("not_found", &newMapping().texts("code", d.notFound).Node).set("exists", &newMapping().texts("code", d.conflict).Node)

	printed := bytes.NewBufferString(reference.Modeline + "\n")
	encoder := yaml.NewEncoder(printed)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&m.Node), encoder.Close())
	return printed.Bytes(), err
}

func (s *state) rest() string {
	if len(s.pending) == 0 {
		return "Any other is pending"
	}
	return "Pending: " + strings.Join(s.pending, ", ")
}

func (all fields) node() *yaml.Node {
	m := newMapping()
	for _, f := range all {
		m.set(f.name, f.node()).note(f.todo)
	}
	return &m.Node
}

var flagOrder = []string{"required", "computed", "replace", "sensitive", "local", "unread", "unsent"}

func (f *field) node() *yaml.Node {
	flags := slices.DeleteFunc(slices.Clone(flagOrder), func(flag string) bool { return !f.has(flag) })
	m := newMapping().texts("api", f.api).text("type", f.kind).texts("is", flags).text("value", f.constant).text("as", f.as).text("same", f.same)
	if len(m.Content)+len(f.fields)+len(f.outputs) == 0 {
		return scalar("")
	}
	if !f.amendment {
		m.set("doc", scalar(""))
	}
	return &m.set("fields", f.fields.node()).set("outputs", f.outputs.node()).Node
}

func (s *step) node() *yaml.Node {
	if s == nil {
		return nil
	}
	m := newMapping()
	if s.call != "" || s.hook == "" {
		m.set("call", scalar(s.call)).note(s.todo)
	}
	m.text("untag", s.untag).text("hook", s.hook).text("when", s.when).text("into", s.into).pairs("with", s.with).text("from", s.from).pairs("where", s.where).
		texts("fields", s.fields).text("send", s.send).texts("changes", s.changes).text("wait", s.wait).set("find", s.find.node())
	if len(m.Content) == 2 && s.todo == "" && s.hook == "" {
		return scalar(s.call)
	}
	return &m.Node
}

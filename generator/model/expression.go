package model

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform.local/steady/generator/spec"
)

// names is what an expression can name besides the resource's attributes, locals and provider variables.
type names struct {
	block   *Field // whose fields come first
	of      Object // holds those, if not Block
	self    *Node
	owner   *Field           // that self stands for
	given   map[string]*Node // such as old and new
	items   *Field           // the block that item is one of
	replies map[string][]place
	inPlan  bool // a condition of a resource's plan, in which a new object has no id
	inDiff  bool // there is no resource to ask, only SDKv2's plan
}

// compiler turns one expression into nodes.
type compiler struct {
	*resolver
	names
	source spec.Text
}

// longestExpression keeps the parser, which recurses, far from the end of its stack.
const longestExpression = 2000

// longestNumber is what any Go int holds. A longer one is kept as text.
const longestNumber = 9

// parsed holds the expressions so far, by parseKey. Specs repeat most of theirs, and steps ask for one several times.
var parsed sync.Map

type parseKey struct {
	text     string
	template bool
}

// parse returns an expression that compiles to null in place of one that is wrong.
func (s scope) parse(text spec.Text, template bool) hclsyntax.Expression {
	key := parseKey{text.Value, template}
	if known, found := parsed.Load(key); found {
		return known.(hclsyntax.Expression)
	}
	parser, source := hclsyntax.ParseExpression, bracketed(text).Value
	if template {
		parser, source = hclsyntax.ParseTemplate, text.Value
	}
	if len(source) > longestExpression {
		s.Add(text.Pos, "an expression has at most %d characters", longestExpression)
	} else if e, problems := parser([]byte(source), "", hcl.InitialPos); problems.HasErrors() {
		s.Add(text.Pos, "not valid HCL: %s", strings.TrimSuffix(cmp.Or(problems[0].Detail, problems[0].Summary), "."))
	} else {
		parsed.Store(key, bare(e))
		return bare(e)
	}
	return &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.String)}
}

// bracketed is an expression as it is parsed, so that it may span lines.
func bracketed(text spec.Text) spec.Text {
	return spec.Text{Pos: text.Pos, Value: "(" + text.Value + "\n)"}
}

// bare looks through brackets, and through a template that is one interpolation.
func bare(e hclsyntax.Expression) hclsyntax.Expression {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		return bare(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return bare(e.Wrapped)
	}
	return e
}

// literal returns the text of an expression that names nothing, and its kind: string, number or bool.
func literal(e hclsyntax.Expression) (text, kind string) {
	v, problems := e.Value(nil)
	if problems.HasErrors() || v.IsNull() || !v.Type().IsPrimitiveType() {
		return "", ""
	}
	asText, _ := convert.Convert(v, cty.String) // every primitive has one
	return asText.AsString(), v.Type().FriendlyName()
}

// dotted returns a name such as condition.title, or "" for any other expression.
func dotted(e hclsyntax.Expression) string {
	traversal, ok := bare(e).(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return ""
	}
	name := traversal.Traversal.RootName()
	for _, step := range traversal.Traversal[1:] {
		attribute, ok := step.(hcl.TraverseAttr)
		if !ok {
			return ""
		}
		name += "." + attribute.Name
	}
	return name
}

// condition compiles to a Go bool. It is nil if none is given.
func (r *resolver) condition(text spec.Text, in names) *Node {
	if !text.Given() {
		return nil
	}
	return compiler{r, in, bracketed(text)}.test(r.parse(text, false))
}

// expression compiles to a value.
func (r *resolver) expression(text spec.Text, in names) *Node {
	return compiler{r, in, bracketed(text)}.value(r.parse(text, false))
}

// template compiles to a value, which is unset if a part of it is. It is nil if none is given.
func (r *resolver) template(text spec.Text, in names) *Node {
	if !text.Given() {
		return nil
	}
	return compiler{r, in, text}.value(r.parse(text, true))
}

func (c compiler) fail(format string, args ...any) *Node {
	c.Add(c.source.Pos, format, args...)
	return node("null")
}

var operators = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalOr: "||", hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpGreaterThan: ">",
}

func (c compiler) test(e hclsyntax.Expression) *Node {
	if test := c.boolean(bare(e)); test != nil {
		return test
	}
	if text, kind := literal(e); kind == "bool" {
		return word(text)
	} else if kind != "" {
		c.fail("%q always holds; compare it with something", text)
	}
	return c.value(e).truth()
}

// boolean returns nil for an expression that gives a value.
func (c compiler) boolean(e hclsyntax.Expression) *Node {
	switch e := e.(type) {
	case *hclsyntax.UnaryOpExpr:
		if e.Op == hclsyntax.OpLogicalNot {
			return c.test(e.Val).negated()
		}
	case *hclsyntax.BinaryOpExpr:
		switch operator := operators[e.Op]; operator {
		case "&&", "||":
			return join(operator, c.test(e.LHS), c.test(e.RHS))
		case "==", "!=":
			left, right := c.value(e.LHS), c.value(e.RHS)
			c.checkComparable(left, e.RHS)
			c.checkComparable(right, e.LHS)
			return join(operator, left.text(), right.text())
		case "<", ">":
			number := types.Typ[types.Float64]
			return join(operator, encode(c.value(e.LHS), number), encode(c.value(e.RHS), number))
		}
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains(tests, e.Name) {
			return c.call(e)
		}
	}
	return nil
}

// checkComparable refuses a comparison that can never hold.
func (c compiler) checkComparable(operand *Node, other hclsyntax.Expression) {
	text, kind := literal(other)
	if f := operand.field; f != nil && kind != "" {
		c.later = append(c.later, func() { // once the field has its type
			if kind != cmp.Or(map[string]string{"int": "number", "float": "number"}[f.Type], f.Type) {
				c.fail("%s is a %s, and never equals a %s", f.Name, f.Type, kind)
			} else if len(f.OneOf) > 0 && kind == "string" && text != "" && !slices.Contains(f.OneOf, text) {
				c.Unknown("value of "+f.Name, spec.Text{Pos: c.source.Pos, Value: text}, f.OneOf)
			}
		})
	} else if operand.Op == "null" {
		c.fail("null is not compared; write NAME or !NAME")
	}
}

func (c compiler) value(e hclsyntax.Expression) *Node {
	e = bare(e)
	if text, kind := literal(e); kind == "string" || len(text) > longestNumber {
		return node("from", quoted(text))
	} else if kind != "" {
		return &Node{Op: "literal", Name: text}
	}
	if test := c.boolean(e); test != nil {
		return node("from", test)
	}
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return node("null")
	case *hclsyntax.TemplateExpr:
		return c.format(e)
	case *hclsyntax.ConditionalExpr:
		test, yes, no := c.test(e.Condition), c.value(e.TrueResult), c.value(e.FalseResult)
		if no.Op == "null" {
			return node("if", test, yes)
		}
		return node("choose", test, yes, no)
	case *hclsyntax.FunctionCallExpr:
		return c.call(e)
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return c.reference(e)
	}
	return c.fail("expressions have names, literals, templates, functions, ?:, !, &&, ||, ==, !=, < and >; put anything more in a hook")
}

func (c compiler) format(e *hclsyntax.TemplateExpr) *Node {
	formatted := node("format")
	for _, part := range e.Parts {
		if text, kind := literal(part); kind != "" {
			formatted.Name += strings.ReplaceAll(text, "%", "%%")
		} else {
			formatted.Name, formatted.Args = formatted.Name+"%s", append(formatted.Args, c.value(part))
		}
	}
	return formatted
}

func (c compiler) reference(e hclsyntax.Expression) *Node {
	written := string(e.Range().SliceBytes([]byte(c.source.Value)))
	first := written[:strings.IndexAny(written+".", ".[")]
	switch rest := strings.TrimPrefix(written[len(first):], "."); {
	case c.replies[first] != nil:
		at, found := c.seekPath(spec.Text{Pos: c.source.Pos, Value: rest}, c.replies[first])
		if !found {
			return node("null")
		}
		return c.decode(at, nil)
	case written == "self" && c.self != nil:
		return c.self
	case c.given[written] != nil:
		return c.given[written]
	case first == "item" && c.items != nil:
		if f := find(c.items.Children, rest); f != nil {
			return valueOf(Item, rest, f)
		}
		c.Unknown("field of the item", spec.Text{Pos: c.source.Pos, Value: rest}, leafNames(c.items.Children))
		return node("null")
	case c.inDiff:
		if f := find(c.Fields, written); f == nil || f.inList() {
			c.Unknown("name", spec.Text{Pos: c.source.Pos, Value: written}, append(paths(c.Fields), "old", "new"))
		}
		return &Node{Op: "planned", Name: sdkPath(written), Of: Data}
	case written == "id" && c.inPlan:
		return ask(Data, "Old", written)
	case written == "id" && c.idIsFormed() && c.source != c.Spec.ID:
		return c.template(c.Spec.ID, names{of: c.of, block: c.block}) // a create needs it before there is one
	}
	of, name, f := c.attribute(e)
	return valueOf(of, name, f)
}

func valueOf(of Object, name string, f *Field) *Node {
	n := ask(of, "Get", name)
	n.field = f
	return n
}

// attribute resolves a name. The field is nil for a provider variable.
func (c compiler) attribute(e hclsyntax.Expression) (of Object, name string, f *Field) {
	if name = dotted(e); name == "self" && c.owner != nil {
		name = strings.TrimPrefix(c.owner.Path(), c.block.Path()+".")
	}
	switch {
	case name == "":
		c.fail("expected the name of an attribute")
	case c.inDiff:
		c.fail("same takes the values of attributes, and no function of one's name")
	case c.block != nil && find(c.block.Children, name) != nil:
		of, f = cmp.Or(c.of, Block), find(c.block.Children, name)
	case c.block != nil && c.of != Item:
		of, f = Root, c.lookUpName(spec.Text{Pos: c.source.Pos, Value: name})
	default:
		of, f = Data, c.lookUpName(spec.Text{Pos: c.source.Pos, Value: name})
	}
	return of, name, f
}

// lookUpName accepts an attribute, a local or a provider variable.
func (r *resolver) lookUpName(name spec.Text) *Field {
	f, variables := find(r.values(), name.Value), spec.Values(r.specs.Clouds[r.cloud].Variables)
	switch {
	case f != nil, name.Value == "id", name.Value == "importing":
		r.mentioned[name.Value] = true
	case !slices.Contains(variables, name.Value):
		r.Unknown("name", name, append(paths(r.values()), variables...))
	case !slices.Contains(r.Variables, name.Value):
		r.Variables = append(r.Variables, name.Value)
	}
	return f
}

package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/convert"
)

// object is how generated code refers to Terraform values: to call a method on, and to pass on.
type object struct{ receiver, argument string }

var (
	onData    = object{"d", "d.Object"}
	onChanges = object{"changes", "changes"}
	onBlock   = object{"o", "o"}
)

// part is a request, or a piece of one, with the code that fills it or with the pieces that it holds.
type part struct {
	sdk.Part
	code       string
	children   []*part
	attributes []string // that code reads
	fixed      bool     // sent whatever is set
	switchedBy string   // the bool that says whether this struct is there
}

func (p *part) at(path []sdk.Part) *part {
	if len(path) == 0 {
		return p
	}
	i := slices.IndexFunc(p.children, func(child *part) bool { return child.Name == path[0].Name })
	if i < 0 {
		i, p.children = len(p.children), append(p.children, &part{Part: path[0]})
	}
	return p.children[i].at(path[1:])
}

func (p *part) allAttributes() []string {
	attributes := slices.Clone(p.attributes)
	for _, child := range p.children {
		attributes = append(attributes, child.allAttributes()...)
	}
	return attributes
}

func (p *part) uses(name string) bool {
	return slices.Contains(each(p.allAttributes(), convert.RootName), name)
}

func (p *part) isFixed() bool { return p.fixed || slices.ContainsFunc(p.children, (*part).isFixed) }

// place puts a field where its api leads, unless a template is there already, and reports whether it is now sent.
// prefix names the blocks between source and the field.
func (r *Resource) place(f *Field, source object, prefix string, root *part) bool {
	path, found := r.locate(f, root.Type)
	if !found {
		return false
	}
	name, target := prefix+f.Name, root.at(path)
	if target.code != "" {
		return target.uses(f.Name)
	}
	f.sent = true
	if len(path) == 0 {
		f.Single = true
		r.placeChildren(f, source, name+".", root)
		return true
	}
	target.attributes, target.fixed = append(target.attributes, name), f.Is("always")
	switch value := r.outgoing(f, source, name); {
	case target.IsKey && f.IsBlock() && sdk.ShapeOf(target.Type) == sdk.JSON:
		target.code, f.Single = "convert.Single("+value+")", true
		walk(f.Children, func(child *Field) { child.sent = true })
	case !r.infer(f, target.Type):
	case target.IsKey && f.Type == "map":
		target.code = r.outgoing(f, source, name+"|patch")
	case target.IsKey:
		target.code = value
	case f.IsBlock():
		target.code = r.encodeBlock(f, source, name, target.Part)
	case sdk.ShapeOf(target.Type) == sdk.Struct:
		target.switchedBy = name
	default:
		if target.code = r.encode(value, target.Type); target.code == "" {
			r.mismatch(f, target.Type)
		}
	}
	return true
}

func (r *Resource) placeChildren(block *Field, source object, prefix string, root *part) {
	for _, child := range block.Children {
		if child.sendable() {
			r.place(child, source, prefix, root)
		}
	}
}

// outgoing prints a field's Value in the API's form.
func (r *Resource) outgoing(f *Field, source object, name string) string {
	value := fmt.Sprintf("%s.Get(%q)", source.receiver, name)
	if f.Spec.CloudPicks.Given() { // the plan holds the cloud's earlier choice
		value = fmt.Sprintf("%s.AsWritten(%q).Or(%s)", source.receiver, name, value)
	}
	if f.Is("always") {
		value += ".Always()"
	}
	if f.Parent == nil && slices.Contains(r.contentArguments, f.Name) { // a source that is no longer used has nothing to clear
		value += ".UnlessEmpty()"
	}
	if f.Spec.Qualify.Given() {
		value = fmt.Sprintf("%s.Qualify(%q, %s)", source.receiver, string(r.template(f.Spec.Qualify)), value)
	}
	if f.Spec.As.Given() {
		value = r.codec(f) + ".Encode(" + value + ")"
	}
	if conditions := f.Spec.SendWhen; len(conditions) > 0 {
		if f.IsBlock() || r.cloud == sdk.Google || f.Parent != nil && source != onBlock {
			r.Add(conditions[0].Pos, "send_when is not for blocks, the fields of one whose api is a dot, or Google, whose masks would still name the field")
		}
		value = fmt.Sprintf("convert.If(%s, %s)", r.anyOf(conditions, testing{block: f.Parent}), value)
	}
	return value
}

func (r *Resource) codec(f *Field) string {
	return r.builtin(f.Spec.As, "", importPath(providerDir("convert"))+".Codec")
}

// encode prints a Value as an SDK type, or "" if it cannot be one.
func (r *Resource) encode(value string, t types.Type) string {
	generic := func(function string, of types.Type) string {
		return fmt.Sprintf("convert.%s[%s](%s)", function, r.code.Type(of), value)
	}
	switch shape := sdk.ShapeOf(t); {
	case shape == sdk.Scalar && sdk.IsPointer(t):
		return generic("Ptr", sdk.Deref(t))
	case types.Identical(t, types.Typ[types.String]):
		return value + ".String()"
	case shape == sdk.Scalar:
		return generic("To", t)
	case shape == sdk.Scalars:
		return generic("Slice", sdk.Elem(t))
	case shape == sdk.Map:
		return generic("Map", sdk.Elem(t))
	case shape == sdk.JSONMap:
		return "convert.JSONMap(" + value + ")"
	case shape == sdk.JSON && !types.IsInterface(t):
		return "convert.RawJSON(" + value + ")"
	case shape == sdk.JSON:
		return "convert.JSON(" + value + ")"
	case shape == sdk.Bytes:
		return "[]byte(" + value + ".String())"
	case shape == sdk.Time && sdk.IsPointer(t) && sdk.Name(t) == "Time":
		return "convert.Time(" + value + ")"
	case shape == sdk.Time && sdk.IsPointer(t):
		return fmt.Sprintf("(%s)(convert.Time(%s))", r.code.Type(t), value)
	case sdk.IsPairs(t):
		pair := sdk.Elem(t)
		key, _ := sdk.Field(pair, "Key")
		item, _ := sdk.Field(pair, "Value")
		return fmt.Sprintf("convert.Pairs(%s, func(key, value convert.Value) %s {\nreturn %s{Key: %s, Value: %s}\n})",
			value, r.code.Type(pair), r.literalType(pair), r.encode("key", key.Type), r.encode("value", item.Type))
	}
	return ""
}

func (r *Resource) literalType(t types.Type) string {
	return strings.Replace(r.code.Type(t), "*", "&", 1)
}

func (r *Resource) encodeBlock(f *Field, source object, name string, target sdk.Part) string {
	item, function := target.Type, "Block"
	switch repeated := sdk.ShapeOf(item) == sdk.Structs; {
	case repeated && sdk.IsPointer(sdk.Elem(item)):
		item, function = sdk.Elem(item), "BlockPtrs"
	case repeated:
		item, function = sdk.Elem(item), "Blocks"
	case r.cloud == sdk.AWS:
		function = "BlockOrEmptied"
	}
	pointer := types.NewPointer(sdk.Deref(item))
	builder := r.blockFunction("Build", f, pointer, func(builder *golang.Function) {
		root := &part{Part: sdk.Part{Type: pointer}, fixed: true}
		r.placeChildren(f, onBlock, "", root)
		builder.Params, builder.Results, builder.Return = "o *convert.Object", r.code.Type(pointer), r.render(root, onBlock)
	})
	code := fmt.Sprintf("convert.%s(%s, %q, %s)", function, source.argument, name, builder)
	if rivals := spec.Values(f.Spec.Conflicts); f.Is("computed") && len(rivals) > 0 && source == onBlock { // the cloud's earlier choice gives way
		code = fmt.Sprintf("convert.If(!o.Is(%s), %s)", golang.Args(rivals...), code)
	}
	switch {
	case f.Is("always") && f.Single && sdk.ShapeOf(target.Type) == sdk.Struct && sdk.IsPointer(item):
		return fmt.Sprintf("%s(%s.Block(%q))", builder, source.receiver, name)
	case target.Union != nil: // a nil pointer must not become an interface that holds one
		return fmt.Sprintf("convert.If[%s](%s.Is(%q), %s)", r.code.Type(target.Union), source.receiver, name, code)
	case sdk.ShapeOf(target.Type) == sdk.Struct && !sdk.IsPointer(item):
		return "convert.Val(" + code + ")"
	}
	return code
}

// blockFunction prints the function between a block and a struct, once for all the calls that need it.
func (r *Resource) blockFunction(verb string, f *Field, api types.Type, write func(*golang.Function)) string {
	key := verb + " " + f.Path() + " " + api.String()
	if r.blockFunctions[key] == "" {
		function := r.code.Add(&golang.Function{Name: r.prefix + verb + golang.Exported(f.Name)})
		r.blockFunctions[key] = function.Name
		write(function)
	}
	return r.blockFunctions[key]
}

// render prints a part, leaving out a struct in which nothing is set.
func (r *Resource) render(p *part, source object) string {
	if p.code != "" {
		return p.code
	}
	if shape := sdk.ShapeOf(p.Type); shape == sdk.Map || shape == sdk.JSONMap {
		return r.renderEntries(p)
	}
	if len(p.children) == 1 && p.children[0].IsItem {
		p.children[0].fixed = true
		item := strings.TrimPrefix(r.render(p.children[0], source), r.literalType(sdk.Elem(p.Type))) // as gofmt -s has it
		list := golang.List(r.code.Type(p.Type), []string{item})
		if len(p.allAttributes()) == 0 {
			return list
		}
		return fmt.Sprintf("convert.If(%s.Has(%s), %s)", source.receiver, golang.Args(p.allAttributes()...), list)
	}
	literal := &golang.Literal{Type: r.literalType(p.Type)}
	for _, setting := range r.settings(p, source) {
		literal.Set(setting[0], setting[1])
	}
	choose := "convert.If"
	if p.Union != nil {
		choose += "[" + r.code.Type(p.Union) + "]"
	}
	switch {
	case p.switchedBy != "":
		return fmt.Sprintf("%s(%s.Bool(%q), %s)", choose, source.receiver, p.switchedBy, literal)
	case p.isFixed() || !sdk.IsPointer(p.Type):
		return literal.String()
	}
	return fmt.Sprintf("%s(%s.Has(%s), %s)", choose, source.receiver, golang.Args(p.allAttributes()...), literal)
}

func (r *Resource) renderEntries(p *part) string {
	settings := p.Type.Underlying().(*types.Map)
	literal := &golang.Literal{Type: "map[" + r.code.Type(settings.Key()) + "]convert.Value"}
	for _, child := range p.children {
		literal.Set(strconv.Quote(child.Name), child.code)
	}
	to := "convert.JSON"
	if sdk.ShapeOf(p.Type) == sdk.Map {
		to = "convert.To[" + r.code.Type(settings.Elem()) + "]"
	}
	return fmt.Sprintf("convert.Entries(%s, %s)", to, literal)
}

// settings lists a struct's fields with their code. Google's structs drop zero values unless they are named.
func (r *Resource) settings(p *part, source object) (settings [][2]string) {
	var forced, nulled attributeTable
	var always []string
	for _, child := range p.children {
		settings = append(settings, [2]string{child.Name, r.render(child, source)})
		shape := sdk.ShapeOf(child.Type)
		plain := shape == sdk.Scalar && !sdk.IsPointer(child.Type)
		counts := plain && sdk.TerraformType(child.Type) != "string"
		switch {
		case len(child.children) > 0:
		case child.fixed && (counts || plain && len(child.attributes) > 0):
			always = append(always, child.Name)
		case len(child.attributes) == 0:
		case counts:
			forced.add(child.Name, child.attributes...)
		case r.mergePatch && (plain || shape != sdk.Scalar):
			if nulled.add(child.Name, child.attributes...); shape == sdk.Map {
				forced.add(child.Name, child.attributes...)
			}
		}
	}
	if _, isGoogle := sdk.Field(p.Type, "ForceSendFields"); !isGoogle {
		return settings
	}
	force := golang.List("[]string", golang.Quote(always))
	if len(forced.keys) > 0 {
		if force = fmt.Sprintf("convert.Forced(%s, %s)", source.argument, forced); len(always) > 0 {
			force = fmt.Sprintf("append(%s, %s)", force, golang.Args(always...))
		}
	}
	if force != "" {
		settings = append(settings, [2]string{"ForceSendFields", force})
	}
	if len(nulled.keys) > 0 {
		settings = append(settings, [2]string{"NullFields", fmt.Sprintf("convert.Nulled(%s, %s)", source.argument, nulled)})
	}
	return settings
}

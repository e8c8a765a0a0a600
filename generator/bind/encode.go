package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// object is how generated code refers to Terraform values: to call a method on, and to pass on.
type object struct{ receiver, argument string }

var (
	onData    = object{"d", "d.Object"}
	onChanges = object{"changes", "changes"}
	onBlock   = object{"o", "o"}
)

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
		target.code, f.Single = "value.Single("+value+")", true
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
		value = fmt.Sprintf("value.If(%s, %s)", r.anyOf(conditions, testing{block: f.Parent}), value)
	}
	return value
}

func (r *Resource) codec(f *Field) string {
	return r.builtin(f.Spec.As, "", importPath(providerDir("value"))+".Codec")
}

// encode prints a Value as an SDK type, or "" if it cannot be one.
func (r *Resource) encode(value string, t types.Type) string {
	generic := func(function string, of types.Type) string {
		return fmt.Sprintf("value.%s[%s](%s)", function, r.code.Type(of), value)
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
		return "value.JSONMap(" + value + ")"
	case shape == sdk.JSON && !types.IsInterface(t):
		return "value.RawJSON(" + value + ")"
	case shape == sdk.JSON:
		return "value.JSON(" + value + ")"
	case shape == sdk.Bytes:
		return "[]byte(" + value + ".String())"
	case shape == sdk.Time && sdk.IsPointer(t) && sdk.Name(t) == "Time":
		return "value.Time(" + value + ")"
	case shape == sdk.Time && sdk.IsPointer(t):
		return fmt.Sprintf("(%s)(value.Time(%s))", r.code.Type(t), value)
	case sdk.IsPairs(t):
		pair := sdk.Elem(t)
		key, _ := sdk.Field(pair, "Key")
		item, _ := sdk.Field(pair, "Value")
		return fmt.Sprintf("value.Pairs(%s, func(key, item value.Value) %s {\nreturn %s{Key: %s, Value: %s}\n})",
			value, r.code.Type(pair), r.literalType(pair), r.encode("key", key.Type), r.encode("item", item.Type))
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
		builder.Params, builder.Results, builder.Return = "o *value.Object", r.code.Type(pointer), r.render(root, onBlock)
	})
	code := fmt.Sprintf("value.%s(%s, %q, %s)", function, source.argument, name, builder)
	if rivals := spec.Values(f.Spec.Conflicts); f.Is("computed") && len(rivals) > 0 && source == onBlock { // the cloud's earlier choice gives way
		code = fmt.Sprintf("value.If(!o.Is(%s), %s)", golang.Args(rivals...), code)
	}
	switch {
	case f.Is("always") && f.Single && sdk.ShapeOf(target.Type) == sdk.Struct && sdk.IsPointer(item):
		return fmt.Sprintf("%s(%s.Block(%q))", builder, source.receiver, name)
	case target.Union != nil: // a nil pointer must not become an interface that holds one
		return fmt.Sprintf("value.If[%s](%s.Is(%q), %s)", r.code.Type(target.Union), source.receiver, name, code)
	case sdk.ShapeOf(target.Type) == sdk.Struct && !sdk.IsPointer(item):
		return "value.Val(" + code + ")"
	}
	return code
}

// blockFunction prints the function between a block and a struct, once for all the calls that need it.
func (r *Resource) blockFunction(verb string, f *Field, api types.Type, write func(*golang.Function)) string {
	key := verb + " " + f.Path() + " " + api.String()
	if r.blockFunctions[key] == "" {
		function := r.code.Add(new(golang.Function))
		write(function)
		r.blockFunctions[key] = r.code.Settle(function, verb+" "+f.Name, append(r.blockNames(verb, f), r.prefix+verb+sdk.Name(api))...)
	}
	return r.blockFunctions[key]
}

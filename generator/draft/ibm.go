package draft

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// ibmSource reads IBM's validate tags, and the constants that it names Struct_Field_Value or StructFieldValueConst.
type ibmSource struct{ declared *types.Scope }

func (s ibmSource) about(owner types.Type, part sdk.Part) facts {
	about := facts{required: part.Required()}
	for _, name := range s.declared.Names() {
		value, ok := s.declared.Lookup(name).(*types.Const)
		if ok && value.Val().Kind() == constant.String && (strings.HasPrefix(name, sdk.Name(owner)+"_"+part.Name+"_") ||
			strings.HasPrefix(name, sdk.Name(owner)+part.Name) && strings.HasSuffix(name, "Const")) {
			about.values = append(about.values, constant.StringVal(value.Val()))
		}
	}
	return about
}

// chooseKind settles the struct for a create that takes a union: the one asked for, or the one that the type name ends in.
func (n *namedAPI) chooseKind() error {
	required := n.required(n.request)
	i := slices.IndexFunc(required, func(part sdk.Part) bool { return sdk.ShapeOf(part.Type) == sdk.Union })
	if i < 0 || n.pkg.Cloud != sdk.IBM {
		return nil
	}
	var kinds []string
	for _, member := range n.pkg.Members(required[i].Type) {
		kind := strings.TrimSuffix(member, "Prototype")
		if member+"Intf" == sdk.Name(required[i].Type) {
			continue
		}
		if kinds = append(kinds, kind); sameName(kind, n.Kind) || n.Kind == "" && strings.HasSuffix(spec.Fold(n.Type), spec.Fold(kind)) {
			n.Kind = kind
			n.creates[0].into, n.request = required[i].Name, n.narrow(required[i]).Type
			return nil
		}
	}
	return fmt.Errorf("%s makes several kinds of object; choose one with --kind:\n  %s", n.Call, strings.Join(kinds, "\n  "))
}

// narrow chooses a union's struct: the kind's own, or else the one that has all members' fields.
func (d *drafter) narrow(part sdk.Part) sdk.Part {
	name := sdk.Name(part.Type)
	if d.pkg.Cloud != sdk.IBM || sdk.ShapeOf(part.Type) != sdk.Union || d.unions[name] != nil {
		return d.unions.Narrow(part)
	}
	base, members := strings.TrimSuffix(name, "Intf"), d.pkg.Members(part.Type)
	for _, member := range []string{d.Kind + strings.TrimPrefix(base, d.noun), base} {
		if slices.Contains(members, member) {
			d.unions[name] = types.NewPointer(d.pkg.Types.Scope().Lookup(member).Type())
			d.types.add(name, member)
			break
		}
	}
	return d.unions.Narrow(part)
}

// draftDiscriminator turns the argument that only names the kind into a constant.
func (d *drafter) draftDiscriminator() {
	f := d.fields.first(func(f *field) bool { return strings.HasSuffix(f.name, "type") && len(f.facts.values) > 0 })
	if kind := golang.Snake(d.Kind); f != nil {
		value := slices.MaxFunc(f.facts.values, func(a, b string) int { return cmp.Compare(sharedWords(a, kind), sharedWords(b, kind)) })
		d.creates[0].with.add(d.creates[0].into+"."+f.part.Name, value)
		*f = field{name: f.name, typ: f.typ, value: value}
	}
}

// sharedWords scores how well imported_cert says imported_certificate.
func sharedWords(value, kind string) (score int) {
	for word := range strings.SplitSeq(value, "_") {
		if strings.Contains(spec.Fold(kind), word) {
			score++
		} else {
			score--
		}
	}
	return score
}

// patchOf returns the part of a request that is a free-form patch, and the struct that lists what it may hold.
func (d *drafter) patchOf(call *sdk.Call) (string, types.Type) {
	for _, part := range sdk.Fields(call.Request) {
		if sdk.ShapeOf(part.Type) != sdk.JSONMap || !strings.HasSuffix(part.Name, "Patch") {
			continue
		}
		for _, name := range []string{d.Kind + strings.TrimPrefix(part.Name, d.noun), part.Name} {
			if declared := d.pkg.Types.Scope().Lookup(name); declared != nil {
				return part.Name, declared.Type()
			}
		}
	}
	return "", nil
}

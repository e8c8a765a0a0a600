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

func (d *drafter) draftIBM() error {
	_, d.noun = splitVerb(d.Call)
	d.source, d.create = ibmSource{d.pkg.Types.Scope()}, &step{call: d.Call}
	body := d.call.Request
	for _, part := range d.required(body) {
		if sdk.ShapeOf(part.Type) != sdk.Union {
			continue
		}
		if err := d.chooseKind(part.Type); err != nil {
			return err
		}
		d.create.into, body = part.Name, d.narrow(part).Type
	}
	if err := d.draftNamed(body); err != nil {
		return err
	}
	if d.create.into != "" {
		d.draftDiscriminator()
	}
	return nil
}

// chooseKind checks the kind that was asked for, or takes it from the end of the type name.
func (d *drafter) chooseKind(union types.Type) error {
	var kinds []string
	for _, member := range d.pkg.Members(union) {
		if member+"Intf" != sdk.Name(union) {
			kinds = append(kinds, strings.TrimSuffix(member, "Prototype"))
		}
	}
	for _, kind := range kinds {
		if sameName(kind, d.Kind) || d.Kind == "" && strings.HasSuffix(spec.Fold(d.Type), spec.Fold(kind)) {
			d.Kind = kind
			return nil
		}
	}
	return fmt.Errorf("%s makes several kinds of object; choose one with --kind:\n  %s", d.Call, strings.Join(kinds, "\n  "))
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
	for _, f := range d.fields {
		if !strings.HasSuffix(f.name, "type") || len(f.values) == 0 {
			continue
		}
		kind := golang.Snake(d.Kind)
		value := slices.MaxFunc(f.values, func(a, b string) int { return cmp.Compare(sharedWords(a, kind), sharedWords(b, kind)) })
		d.create.with.add(d.create.into+"."+f.part.Name, value)
		d.fields.remove(f.name)
		d.outputs.add(&field{name: f.name, part: f.part, constant: value})
		return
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

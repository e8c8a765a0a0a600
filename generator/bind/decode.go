package bind

import (
	"cmp"
	"fmt"
	"go/types"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
)

// place is an expression for a piece of a reply.
type place struct {
	code string
	Type types.Type
	safe bool   // not nil
	held string // a variable with what it points to
}

// follow goes down a path without ever following a nil pointer.
func (p place) follow(r *Resource, path []sdk.Part) place {
	for _, part := range path {
		switch {
		case part.IsKey && sdk.ShapeOf(part.Type) == sdk.JSON:
			p = place{code: fmt.Sprintf("%s[%q]", p.code, part.Name), Type: part.Type}
		case part.IsItem:
			p = place{code: "value.First(" + p.code + ")", Type: part.Type}
		case part.IsKey:
			p = place{code: fmt.Sprintf("value.Entry(%s, %q)", p.code, part.Name), Type: types.NewPointer(part.Type)}
		case p.held != "":
			p = place{code: p.held + "." + part.Name, Type: part.Type}.narrow(r, part)
		case sdk.IsPointer(p.Type) && !p.safe:
			p = place{code: "value.Val(" + p.code + ")." + part.Name, Type: part.Type}.narrow(r, part)
		default:
			p = place{code: p.code + "." + part.Name, Type: part.Type}.narrow(r, part)
		}
	}
	return p
}

func (p place) narrow(r *Resource, part sdk.Part) place {
	if part.Union == nil {
		return p
	}
	return place{code: fmt.Sprintf("value.As[%s](%s)", r.code.Type(sdk.Deref(part.Type)), p.code), Type: part.Type}
}

func (p place) pointer() place {
	if sdk.IsPointer(p.Type) {
		return p
	}
	return place{code: "new(" + p.code + ")", Type: types.NewPointer(p.Type), safe: true}
}

// decode prints a piece of a reply as a Value, for a field or for none.
func (r *Resource) decode(at place, f *Field) string {
	call := func(function string) string { return "value." + function + "(" + at.code + ")" }
	switch shape := sdk.ShapeOf(at.Type); {
	case shape == sdk.Scalar && sdk.IsPointer(at.Type):
		return call("FromPtr")
	case shape == sdk.Scalar:
		return call("From")
	case shape == sdk.Scalars && f != nil && !f.isCollection():
		return "value.From(" + call("First") + ")"
	case shape == sdk.Scalars:
		return call("FromSlice")
	case shape == sdk.Map:
		return call("FromMap")
	case shape == sdk.Bytes:
		return "value.From(string(" + at.code + "))"
	case shape == sdk.Time && sdk.Name(at.Type) == "Time":
		return "value.FromTime(" + at.pointer().code + ")"
	case shape == sdk.Time:
		return "value.FromTime((*time.Time)(" + at.pointer().code + "))"
	case shape == sdk.Struct && sdk.IsPointer(at.Type) && f != nil && f.Type == "bool":
		return "value.From(" + at.code + " != nil)"
	case sdk.IsPairs(at.Type):
		pair := place{code: "pair", Type: sdk.Elem(at.Type)}
		half := func(name string) string {
			part, _ := sdk.Field(pair.Type, name)
			return r.decode(pair.follow(r, []sdk.Part{part}), nil)
		}
		return fmt.Sprintf("value.FromPairs(%s, func(pair %s) (key, item value.Value) {\nreturn %s, %s\n})", at.code, r.code.Type(pair.Type), half("Key"), half("Value"))
	}
	return call("FromJSON")
}

// text prints a piece of a reply as a string.
func (r *Resource) text(at place) string {
	if types.Identical(at.Type, types.Typ[types.String]) {
		return at.code
	}
	return r.decode(at, nil) + ".String()"
}

// incoming prints a field's Value in Terraform's form.
func (r *Resource) incoming(f *Field, at place, withFallback bool) string {
	value := r.decode(at, f)
	if f.Spec.As.Given() {
		value = r.codec(f) + ".Decode(" + value + ")"
	}
	fallback, or := cmp.Or(f.Spec.Absent, f.Spec.Default), "OrIfAbsent"
	if f.Spec.Absent.Given() && !sdk.IsPointer(at.Type) { // such a type shows absence as zero
		or = "Or"
	}
	if withFallback && fallback.Value != "" && fallback.Value != "false" && fallback.Value != "0" && !f.Spec.Inherit.Given() {
		settle(f)
		value = fmt.Sprintf("%s.%s(value.From(%s))", value, or, r.constant(f.Type, fallback))
	}
	return value
}

// set prints the statement that stores a field.
func (r *Resource) set(function *golang.Function, target object, f *Field, at place) {
	if f.read = true; !r.infer(f, at.Type) {
		return
	}
	if !f.IsBlock() {
		function.Do("%s.Set(%q, %s)", target.receiver, f.Name, r.incoming(f, at, true))
		return
	}
	item, setter := at.Type, "SetBlock"
	if sdk.ShapeOf(at.Type) != sdk.Structs {
		at = at.pointer()
	} else if item, setter = sdk.Elem(at.Type), "SetBlocks"; sdk.IsPointer(item) {
		setter = "SetBlockPtrs"
	}
	source := place{code: "v", Type: types.NewPointer(sdk.Deref(item)), safe: true}
	reader := r.blockFunction("Read", f, source.Type, func(reader *golang.Function) {
		reader.Params = "o *value.Object, v " + r.code.Type(source.Type)
		for _, child := range f.Children {
			if at, found := r.seek(child, []place{source}); found && child.readable() {
				r.set(reader, onBlock, child, at)
			}
		}
	})
	function.Do("value.%s(%s, %q, %s, %s)", setter, target.argument, f.Name, at.code, reader)
}

package sdk

import (
	"go/types"
	"iter"
	"reflect"
	"slices"
	"strings"

	"terraform.local/steady/generator/spec"
)

// Shape is what kind of Terraform value an SDK type can hold.
type Shape int

// The shapes.
const (
	Other   Shape = iota
	Scalar        // text, a number or a bool, or a pointer to one
	Time          // time.Time or its like, or a pointer to one
	Bytes         // []byte
	Scalars       // a slice of plain scalars
	Map           // of plain scalars
	JSONMap       // map[string]any
	JSON          // any, or encoded JSON
	Struct        // or a pointer to one
	Structs       // a slice of structs or of pointers to them
	Union         // an interface that stands for one of several structs
)

// ShapeOf classifies a type.
func ShapeOf(t types.Type) Shape {
	if t == nil {
		return Other
	}
	switch under := Deref(t).Underlying().(type) {
	case *types.Basic:
		return Scalar
	case *types.Struct:
		if under.NumFields() > 0 && under.Field(0).Pkg() != nil && under.Field(0).Pkg().Path() == "time" {
			return Time
		}
		return Struct
	case *types.Interface:
		if under.Empty() {
			return JSON
		}
		return Union
	case *types.Slice:
		switch elem := under.Elem(); {
		case IsPointer(t):
		case Name(t) == "RawMessage":
			return JSON
		case types.Identical(elem, types.Typ[types.Byte]):
			return Bytes
		case ShapeOf(elem) == Scalar && !IsPointer(elem):
			return Scalars
		case ShapeOf(elem) == Struct:
			return Structs
		}
	case *types.Map:
		switch elem := under.Elem(); {
		case IsPointer(t):
		case ShapeOf(elem) == JSON:
			return JSONMap
		case ShapeOf(elem) == Scalar && !IsPointer(elem):
			return Map
		}
	}
	return Other
}

// TerraformType returns a spec's name for a scalar's type; it is "string" for anything else.
func TerraformType(t types.Type) string {
	if basic, ok := Deref(t).Underlying().(*types.Basic); ok {
		switch info := basic.Info(); {
		case info&types.IsBoolean != 0:
			return "bool"
		case info&types.IsInteger != 0:
			return "int"
		case info&types.IsFloat != 0:
			return "float"
		}
	}
	return "string"
}

// IsPointer reports whether the type is a pointer.
func IsPointer(t types.Type) bool { return Deref(t) != t }

// Deref returns what a pointer points to, and any other type as it is.
func Deref(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// Elem returns the type of a slice's or map's items, and nil for any other.
func Elem(t types.Type) types.Type {
	switch under := t.Underlying().(type) {
	case *types.Slice:
		return under.Elem()
	case *types.Map:
		return under.Elem()
	}
	return nil
}

// Name returns the name of a type, or of the one that it points to.
func Name(t types.Type) string {
	if named, ok := types.Unalias(Deref(t)).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// Part is one step of a path: a struct's field or a map's key.
type Part struct {
	Name   string
	Type   types.Type
	Tag    reflect.StructTag
	IsKey  bool
	IsItem bool       // the first of a list
	Union  types.Type // the interface that the SDK declares, where Type is the spec's choice of struct
}

// JSONName returns the field's name on the wire.
func (p Part) JSONName() string {
	name, _, _ := strings.Cut(p.Tag.Get("json"), ",")
	return name
}

// Fields lists a struct's exported fields.
func Fields(t types.Type) []Part { return slices.Collect(fields(t)) }

func fields(t types.Type) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if ShapeOf(t) != Struct {
			return
		}
		declared := Deref(t).Underlying().(*types.Struct)
		for i := range declared.NumFields() {
			field := declared.Field(i)
			if field.Exported() && !field.Embedded() && !yield(Part{Name: field.Name(), Type: types.Unalias(field.Type()), Tag: reflect.StructTag(declared.Tag(i))}) {
				return
			}
		}
	}
}

// Field finds a struct's field by its name in any case.
func Field(t types.Type, name string) (Part, bool) {
	name = spec.Fold(name)
	for part := range fields(t) {
		if strings.EqualFold(part.Name, name) {
			return part, true
		}
	}
	return Part{}, false
}

// IsPairs reports a list of structs with a Key and a Value, which stands for a map.
func IsPairs(t types.Type) bool {
	if ShapeOf(t) != Structs {
		return false
	}
	key, _ := Field(Elem(t), "Key")
	value, _ := Field(Elem(t), "Value")
	return ShapeOf(key.Type) == Scalar && ShapeOf(value.Type) == Scalar
}

// Unions maps the names of union interfaces to the structs that a spec chose for them.
type Unions map[string]types.Type

// Narrow returns the chosen struct in place of a union.
func (u Unions) Narrow(part Part) Part {
	if chosen := u[Name(part.Type)]; chosen != nil && ShapeOf(part.Type) == Union {
		part.Union, part.Type = part.Type, chosen
	}
	return part
}

// Resolve follows a dotted path. Where it cannot, it returns the parts so far and false.
func (u Unions) Resolve(root types.Type, path string) (parts []Part, found bool) {
	if path == "." || path == "" {
		return nil, true
	}
	names := strings.Split(path, ".")
	for i, name := range names {
		if shape := ShapeOf(root); shape == Map || shape == JSONMap {
			return append(parts, Part{Name: strings.Join(names[i:], "."), Type: Elem(root), IsKey: true}), true
		}
		part, found := Field(root, name)
		if name == "0" && ShapeOf(root) == Structs {
			part, found = Part{Name: name, Type: Elem(root), IsItem: true}, true
		}
		if !found {
			return parts, false
		}
		parts = append(parts, u.Narrow(part))
		root = parts[i].Type
	}
	return parts, true
}

// End returns the type at the end of a path.
func End(root types.Type, parts []Part) types.Type {
	if len(parts) == 0 {
		return root
	}
	return parts[len(parts)-1].Type
}

// Paths lists the paths in a struct to a depth, for suggestions.
func (u Unions) Paths(root types.Type, depth int) (paths []string) {
	for _, part := range Fields(root) {
		paths = append(paths, part.Name)
		if depth > 1 {
			for _, inner := range u.Paths(u.Narrow(part).Type, depth-1) {
				paths = append(paths, part.Name+"."+inner)
			}
		}
	}
	return paths
}

// Required reports the tag by which IBM's SDKs refuse a request without the field.
func (p Part) Required() bool { return strings.HasPrefix(p.Tag.Get("validate"), "required") }

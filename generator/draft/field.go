package draft

import (
	"go/types"
	"maps"
	"regexp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// field is an argument, an output or a block.
type field struct {
	name               string
	parent             *field
	fields             fields
	typ                cty.Type
	required, optional bool // neither for an output
	computed           bool // officially
	block              bool
	repeated           bool
	attribute          bool // a block that the schema has as a list of objects
	inherited          bool // a trait or the generator provides it

	part       sdk.Part // its first place in the API; zero if it has none
	facts      facts
	sent, read bool

	samples              []cty.Value // the first is for full.tf, and a second for changed.tf
	defaultValue         cty.Value
	forceNew             bool
	updatedBy, clearedBy string // the official provider's first call when it changes, and when it is removed
	conflicts, requires  fields
	atLeastOneOf         fields
	exactlyOne           bool // of atLeastOneOf
	api, is, valid       []string
	value, decode, same  string
	kind, todo           string
}

type fields []*field

func (f *field) path() string {
	if f.parent == nil {
		return f.name
	}
	return f.parent.path() + "." + f.name
}

func (f *field) isArgument() bool { return f.required || f.optional }

func (f *field) inList() bool {
	return f.parent != nil && (f.parent.repeated || f.parent.typ.IsSetType() || f.parent.inList())
}

func (f *field) has(flag string) bool { return slices.Contains(f.is, flag) }

func (f *field) flag(flag string) *field {
	if !f.has(flag) {
		f.is = append(f.is, flag)
	}
	return f
}

func (all fields) where(keep func(*field) bool) fields {
	return slices.DeleteFunc(slices.Clone(all), func(f *field) bool { return !keep(f) })
}

func (all fields) first(fits func(*field) bool) *field {
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i]
	}
	return nil
}

func (all fields) get(name string) *field {
	return all.first(func(f *field) bool { return sameName(f.name, name) })
}

func (all fields) arguments() fields { return all.where((*field).isArgument) }

func (all fields) names() (names []string) {
	for _, f := range all {
		names = append(names, f.name)
	}
	return names
}

// nested returns the arguments at every depth, each block ahead of its own.
func (all fields) nested() (found fields) {
	for _, f := range all.arguments() {
		found = append(append(found, f), f.fields.nested()...)
	}
	return found
}

func (all fields) objectType() cty.Type {
	attributes := map[string]cty.Type{}
	for _, f := range all {
		attributes[f.name] = f.typ
	}
	return cty.Object(attributes)
}

// officialFields returns the fields of a block of the official schema.
func officialFields(block *tfjson.SchemaBlock, parent *field) (all fields) {
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		given := block.Attributes[name]
		f := &field{name: name, parent: parent, typ: given.AttributeType, required: given.Required, optional: given.Optional, computed: given.Computed}
		f.facts.deprecated, f.facts.inputOnly = given.Deprecated, given.WriteOnly
		if f.typ.IsCollectionType() && f.typ.ElementType().IsObjectType() {
			inner := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}}
			for name, typ := range f.typ.ElementType().AttributeTypes() {
				inner.Attributes[name] = &tfjson.SchemaAttribute{AttributeType: typ, Optional: f.isArgument()}
			}
			f.block, f.attribute, f.repeated, f.fields = true, true, true, officialFields(inner, f)
		}
		all = append(all, f)
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		given := block.NestedBlocks[name]
		f := &field{name: name, parent: parent, block: true, required: given.MinItems > 0, optional: given.MinItems == 0, repeated: given.MaxItems != 1}
		f.fields, f.facts.deprecated = officialFields(given.Block, f), given.Block.Deprecated
		switch f.typ = f.fields.objectType(); given.NestingMode {
		case tfjson.SchemaNestingModeList:
			f.typ = cty.List(f.typ)
		case tfjson.SchemaNestingModeSet:
			f.typ = cty.Set(f.typ)
		}
		all = append(all, f)
	}
	return all
}

// plumbing is what SDKs put in their structs besides the object.
var plumbing = []string{
	"ClientRequestToken", "ClientToken", "DryRun", "Etag", "ForceSendFields", "IdempotencyToken", "Kind", "Marker", "NextToken",
	"NullFields", "Overwrite", "ResultMetadata", "RevisionId", "UpdateMask",
}

var (
	secretName = regexp.MustCompile(`(^|_)(password|passphrase|payload|private_key|api_?key|token|secret_(string|binary|data|access_key)|client_secret)$`)
	secretCall = regexp.MustCompile(`Secret|Parameter`)
)

const maxBlockDepth = 6

// sdkFields returns a field for each part of a struct, for a type with no official schema. outer holds the structs around it.
func (d *drafter) sdkFields(owner types.Type, parent *field, isOutput bool, outer ...string) (all fields) {
	for _, part := range sdk.Fields(owner) {
		part = d.narrow(part)
		about, item := d.source.about(owner, part), itemOf(part.Type)
		callsHeaders := d.pkg.Cloud == sdk.IBM && part.Name == "Headers" && part.JSONName() == "" // of the call, not of the object
		if about.deprecated || callsHeaders || slices.Contains(plumbing, part.Name) && !about.required {
			continue
		}
		f := &field{name: golang.Snake(part.Name), parent: parent, typ: typeOf(part.Type), forceNew: about.immutable}
		if f.typ == cty.NilType || item != nil && (len(outer) >= maxBlockDepth || slices.Contains(outer, sdk.Name(item))) {
			mark(&d.todo, "no field holds %s.%s; add one, or a hook, if it matters", sdk.Name(owner), part.Name)
			continue
		}
		if wire := part.JSONName(); d.pkg.Cloud == sdk.IBM && sameName(wire, part.Name) {
			f.name = golang.Snake(wire)
		}
		switch top := parent == nil && d.pkg.Cloud != sdk.Google; {
		case parent == nil && (spec.IsReserved(f.name) || f.name == "id"):
			f.name = golang.Snake(d.noun) + "_" + f.name
		case top && sameName(f.name, d.noun+"Name"), top && sameName(f.name, d.noun+"Arn"):
			f.name = golang.Snake(part.Name[len(d.noun):])
		}
		if !isOutput && !about.outputOnly {
			if f.required, f.optional = about.required, !about.required; f.required {
				f.flag("required")
			} else if (about.defaulted || len(about.values) > 0) && f.typ.IsPrimitiveType() && !about.inputOnly {
				f.flag("computed") // left out, it comes back with the cloud's default, as any enum does
			}
		}
		if item != nil {
			if f.block, f.fields = true, d.sdkFields(item, f, !f.isArgument(), append(outer, sdk.Name(owner))...); len(f.fields) == 0 {
				f.kind = "block"
			}
		} else if secretName.MatchString(f.name) || (f.name == "value" || f.name == "data") && secretCall.MatchString(d.Call) {
			f.flag("sensitive")
		}
		all = append(all, f)
	}
	return all
}

// typeOf returns the type that a part of the API has in Terraform, or NilType if a draft cannot tell.
func typeOf(t types.Type) cty.Type {
	switch shape := sdk.ShapeOf(t); {
	case sdk.IsPairs(t), shape == sdk.JSONMap:
		return cty.Map(cty.String)
	case shape == sdk.Map:
		return cty.Map(typeOf(sdk.Elem(t)))
	case shape == sdk.Scalars:
		return cty.List(typeOf(sdk.Elem(t)))
	case shape == sdk.Struct, shape == sdk.Structs:
		return cty.List(cty.EmptyObject)
	case shape == sdk.Scalar, shape == sdk.Time, shape == sdk.Bytes, shape == sdk.JSON:
		return map[string]cty.Type{"string": cty.String, "bool": cty.Bool, "int": cty.Number, "float": cty.Number}[sdk.TerraformType(t)]
	}
	return cty.NilType
}

// itemOf returns the struct that holds a block's fields, nil if the type is no block's.
func itemOf(t types.Type) types.Type {
	switch shape := sdk.ShapeOf(t); {
	case shape == sdk.Struct:
		return t
	case shape == sdk.Structs && !sdk.IsPairs(t):
		return sdk.Elem(t)
	}
	return nil
}

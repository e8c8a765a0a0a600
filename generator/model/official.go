package model

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/official"
	"terraform.local/steady/generator/spec"
)

// officialField is an attribute or a block of an official schema.
type officialField struct {
	tfjson.SchemaAttribute
	kind, of           string // number stands for int or float, which the API decides
	minItems, maxItems int
	children           officialBlock // nil unless it is a block
	borrowed           bool          // by a data source, from its resource
}

type officialBlock map[string]*officialField

// loadOfficial returns nothing for a type that the snapshot lacks.
func (r *resolver) loadOfficial() officialBlock {
	kind := official.Resource
	if r.DataSource {
		kind = official.DataSource
	}
	schema := r.officialType(kind)
	if schema == nil {
		return nil
	}
	block := blockOf(schema.Block)
	if r.Official = true; !r.DataSource {
		r.SchemaVersion, r.identity = int(schema.Version), schema.Identity
	} else if own := r.officialType(official.Resource); own != nil {
		for name, f := range blockOf(own.Block) {
			if f.borrowed = true; block[name] == nil && name != "timeouts" {
				block[name] = f
			}
		}
	}
	return block
}

func (r *resolver) officialType(kind official.Kind) *official.Type {
	schema, err := official.Load(r.specs.Dir, kind, r.Type)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && attributeName.MatchString(r.Type) {
		r.Add(r.Spec.Type().Pos, "%v", err)
	}
	return schema
}

func blockOf(schema *tfjson.SchemaBlock) officialBlock {
	block := officialBlock{}
	for name, attribute := range schema.Attributes {
		block[name] = fieldOf(*attribute, attribute.AttributeType)
	}
	for name, nested := range schema.NestedBlocks {
		f := &officialField{kind: "list", minItems: int(nested.MinItems), maxItems: int(nested.MaxItems), children: blockOf(nested.Block)}
		if nested.NestingMode == tfjson.SchemaNestingModeSet {
			f.kind = "set"
		}
		f.Required, f.Optional, f.Deprecated = nested.MinItems > 0, nested.MinItems == 0, nested.Block.Deprecated
		block[name] = f
	}
	return block
}

// fieldOf takes a collection of objects for blocks, which is how SDKv2 serves computed ones.
func fieldOf(attribute tfjson.SchemaAttribute, t cty.Type) *officialField {
	f := &officialField{SchemaAttribute: attribute, kind: kindOf(t)}
	if t == cty.NilType || !t.IsCollectionType() {
		return f
	}
	if f.of = kindOf(t.ElementType()); t.ElementType().IsObjectType() && !t.IsMapType() {
		f.children = officialBlock{}
		for name, inner := range t.ElementType().AttributeTypes() {
			f.children[name] = fieldOf(tfjson.SchemaAttribute{Optional: attribute.Optional || attribute.Required}, inner)
		}
	} else if !t.ElementType().IsPrimitiveType() {
		f.kind = ""
	}
	return f
}

// kindOf is "" for a type that SDKv2 cannot serve.
func kindOf(t cty.Type) string {
	switch {
	case t == cty.NilType:
	case t.IsPrimitiveType():
		return t.FriendlyName()
	case t.IsListType():
		return "list"
	case t.IsSetType():
		return "set"
	case t.IsMapType():
		return "map"
	}
	return ""
}

// takeOfficial starts a field from the official schema. A data source's outputs come from its resource, so there the
// schema decides which are arguments.
func (r *resolver) takeOfficial(f *Field, o *officialField) {
	settable := (o.Optional || o.Required) && !o.borrowed && f.Path() != "id"
	switch {
	case o.kind == "" && !f.Spec.Type.Given():
		r.Add(f.At, "SDKv2 has no form for the official type of %s; give it a type, or list it under omit", f.Path())
	case f.unlisted, r.DataSource && f.Output:
		f.Output = !settable
	case f.Output:
		f.restated = settable && o.Computed && f.Parent == nil
	case !settable && !r.DataSource && !f.Is("optional") && !f.Is("computed") && !f.Is("required"):
		r.Add(f.At, "officially %s cannot be set; list it under outputs", f.Name)
	}
	f.official, f.Type, f.Of, f.Block = true, o.kind, o.of, o.children != nil
	f.Required, f.Computed = o.Required && settable, o.Computed
	f.Sensitive, f.WriteOnly, f.Deprecated = o.Sensitive, o.WriteOnly && settable, o.Deprecated && !o.borrowed && !o.Required // generated configurations leave out what is deprecated
	if f.MaxItems, f.Single = o.maxItems, o.maxItems == 1; o.minItems > 1 {
		f.MinItems = o.minItems
	}
}

// defaultTimeout is SDKv2's own.
const defaultTimeout = 20 * time.Minute

func (r *resolver) resolveTimeouts(block *officialField) {
	known := []string{"create", "read", "update", "delete"}
	for _, name := range known {
		if given := r.Spec.Timeouts.Get(name); given.Given() {
			r.Timeouts = append(r.Timeouts, Timeout{name, r.duration(given)})
		} else if block != nil && block.children[name] != nil {
			r.Timeouts = append(r.Timeouts, Timeout{name, defaultTimeout})
		}
	}
	for _, entry := range r.Spec.Timeouts {
		if !slices.Contains(known, entry.Key.Value) {
			r.Unknown("timeout", entry.Key, known)
		}
	}
}

func (r *resolver) resolveIdentity() {
	if r.identity == nil || len(r.ImportIDs) == 0 {
		return
	}
	r.Identity = &Identity{Version: int64(r.identity.Version)}
	for _, name := range sortedKeys(r.identity.Attributes) {
		r.lookUpName(spec.Text{Pos: r.Spec.Type().Pos, Value: name})
		if r.identity.Attributes[name].OptionalForImport {
			name += "?"
		}
		r.Identity.Names = append(r.Identity.Names, name)
	}
}

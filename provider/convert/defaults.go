package convert

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// AddsOnlyDefaults reports a block whose whole change is to gain blocks that say nothing, which a read leaves out.
func (o *Object) AddsOnlyDefaults(name string) bool {
	s := o.schema[name]
	return IsBlock(s) && o.Known(name) && comparison{}.same(s, withoutDefaultBlocks(s, o.values[name]), o.before[name])
}

// withoutDefaultBlocks keeps a block that has rivals, since it makes a choice by being there.
func withoutDefaultBlocks(s *schema.Schema, raw any) []any {
	inner := blockSchema(s)
	items := each(list(raw), func(item any) any {
		values := maps.Clone(entries(item))
		for name, field := range inner {
			if IsBlock(field) {
				values[name] = withoutDefaultBlocks(field, values[name])
			}
		}
		return values
	})
	return slices.DeleteFunc(items, func(item any) bool {
		droppable := s.MaxItems == 1 && !s.Computed && !s.Required && len(s.ConflictsWith)+len(s.ExactlyOneOf) == 0
		return droppable && saysNothing(&Object{schema: inner, values: entries(item)})
	})
}

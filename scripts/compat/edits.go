package main

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// edit returns a copy of a block's state with one thing different.
type edit func(map[string]any) map[string]any

// editsOf returns an edit for each argument and block that both schemas have, by path.
func editsOf(official, own *tfjson.SchemaBlock, current map[string]any) map[string]edit {
	edits := map[string]edit{}
	for name, a := range official.Attributes {
		if name != "id" && configurable(a) && !a.Deprecated && !a.WriteOnly && own.Attributes[name] != nil {
			edits[name] = setting(name, another(a.AttributeType, current[name]))
		}
	}
	for name, nested := range official.NestedBlocks {
		if nested.NestingMode == tfjson.SchemaNestingModeSingle || nested.Block.Deprecated || own.NestedBlocks[name] == nil {
			continue
		}
		blocks, _ := current[name].([]any)
		first := firstBlock(blocks)
		inner := editsOf(nested.Block, own.NestedBlocks[name].Block, first)
		if len(blocks) == 0 {
			for _, path := range slices.Sorted(maps.Keys(inner)) {
				first = inner[path](first)
			}
			edits[name] = setting(name, []any{first})
			continue
		}
		edits[name] = setting(name, []any{})
		for path, change := range inner {
			edits[name+"."+path] = func(block map[string]any) map[string]any {
				blocks, _ := block[name].([]any)
				return setting(name, append([]any{change(firstBlock(blocks))}, blocks[min(1, len(blocks)):]...))(block)
			}
		}
	}
	return edits
}

func firstBlock(blocks []any) map[string]any {
	if len(blocks) > 0 {
		if first, ok := blocks[0].(map[string]any); ok {
			return first
		}
	}
	return map[string]any{}
}

func setting(name string, value any) edit {
	return func(block map[string]any) map[string]any {
		block = maps.Clone(block)
		block[name] = value
		return block
	}
}

// another returns a different value of the same type.
func another(kind cty.Type, value any) any {
	switch {
	case kind == cty.Bool:
		return value != true
	case kind == cty.Number:
		number, _ := value.(float64)
		return number + 1
	case kind == cty.String:
		text, _ := value.(string)
		// A new last digit keeps most regions, ARNs, durations and documents well formed.
		if i := strings.LastIndexAny(text, "0123456789"); i >= 0 {
			return text[:i] + string('0'+(text[i]-'0'+1)%10) + text[i+1:]
		}
		return text + "former"
	case kind.IsMapType():
		entries, _ := value.(map[string]any)
		more := map[string]any{"former": another(kind.ElementType(), nil)}
		maps.Copy(more, entries)
		return more
	case kind.IsCollectionType():
		items, _ := value.([]any)
		return append(slices.Clone(items), another(kind.ElementType(), nil))
	}
	return nil
}

package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Suppress hides a difference between equivalent spellings. A spec names the equivalence with `same`.
func Suppress(same func(old, now string) bool) schema.SchemaDiffSuppressFunc {
	return func(_, old, now string, _ *schema.ResourceData) bool { return same(old, now) }
}

// Planned returns another argument to a function that suppresses a difference. It is unset outside SDKv2's own plan.
func Planned(d *schema.ResourceData, path string) Value {
	if d == nil {
		return Value{}
	}
	found := d.Get(path)
	return If(found != false && found != 0, present(text(found)))
}

// SuppressEmptyBlock hides the adding of a block with nothing set, which modules write to mean none.
func SuppressEmptyBlock(key, _, _ string, d *schema.ResourceData) bool {
	return d.Id() != "" && addsEmptyBlock(d.GetRawState(), d.GetRawConfig(), RootName(key))
}

func addsEmptyBlock(state, config cty.Value, name string) bool {
	before, now := attribute(state, name), attribute(config, name)
	return !state.IsNull() && (before.IsNull() || before.LengthInt() == 0) && !now.IsNull() && holdsNothing(now)
}

func holdsNothing(value cty.Value) bool {
	switch {
	case !value.IsKnown():
		return false
	case value.IsNull():
		return true
	case !value.CanIterateElements():
		return isZero(primitive(value))
	case value.Type().IsMapType():
		return value.LengthInt() == 0
	}
	return !slices.ContainsFunc(value.AsValueSlice(), func(part cty.Value) bool { return !holdsNothing(part) })
}

// SuppressDefault takes empty text for the default, which is what the cloud makes of it. same may be nil.
func SuppressDefault(fallback string, same func(old, now string) bool) schema.SchemaDiffSuppressFunc {
	return Suppress(func(old, now string) bool {
		now = cmp.Or(now, fallback)
		return old == now || same != nil && same(old, now)
	})
}

// SuppressAdded hides the entries that the cloud adds to a map, unless the configuration gives them a value.
// A key that ends in * stands for all that start so.
func SuppressAdded(keys ...string) schema.SchemaDiffSuppressFunc {
	return func(path, _, now string, _ *schema.ResourceData) bool {
		if strings.HasSuffix(path, ".%") { // entries have differences of their own; an empty count is an unknown map
			return now != ""
		}
		return now == "" && slices.ContainsFunc(keys, func(key string) bool {
			start, isPrefix := strings.CutSuffix(key, "*")
			return strings.HasSuffix(path, "."+key) || isPrefix && strings.Contains(path, "."+start)
		})
	}
}

// SuppressOff equates no block with one whose setting has the given value, where that block would store nothing more.
func SuppressOff(block, setting, value string) schema.SchemaDiffSuppressFunc {
	return func(_, _, _ string, d *schema.ResourceData) bool {
		before, now := attribute(d.GetRawState(), block), attribute(d.GetRawConfig(), block)
		if d.Id() == "" || !now.IsWhollyKnown() {
			return false
		}
		isOff := func(block cty.Value) bool { return text(primitive(attribute(block, setting))) == value }
		switch old, configured := onlyBlock(before), onlyBlock(now); {
		case configured.IsNull():
			return isOff(old)
		case old.IsNull():
			return isOff(configured) && value == "false"
		}
		return false
	}
}

func onlyBlock(blocks cty.Value) cty.Value {
	if blocks.IsNull() {
		return blocks
	}
	return First(blocks.AsValueSlice())
}

// HashAnyCase makes a set's items equal whatever their letter case.
func HashAnyCase(item any) int { return schema.HashString(strings.ToLower(text(item))) }

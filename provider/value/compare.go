package value

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Changed reports whether this change touches any of the values. One that is not known yet counts as changed.
func (o *Object) Changed(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		checkName(o, name)
		if changed, decided := o.forced[name]; decided {
			return changed
		}
		if s := o.schema[name]; s != nil && s.WriteOnly { // state has nothing to compare it with
			return false
		}
		if !o.Known(name) {
			return true
		}
		s, now := o.schema[name], o.values[name]
		if s == nil && name != RootName(name) {
			now = o.Get(name).raw
		}
		return !comparison{keepsBlocks: o.Root().proposed}.same(s, now, o.Old(name).raw)
	})
}

// MarkProposed says that the values are those that Terraform proposes for a plan. It leaves out a computed block that
// the configuration lacks, which is then no change.
func MarkProposed(o *Object) { o.proposed = true }

// MarkChanged decides whether a value counts as changed, whatever it holds.
func (o *Object) MarkChanged(name string, changed bool) {
	if o.forced == nil {
		o.forced = map[string]bool{}
	}
	o.forced[name] = changed
}

// Mismatch returns the first of the names whose value in found is not what o asks for, or "".
// With partial, values that found lacks are no mismatch.
func (o *Object) Mismatch(found *Object, names []string, partial bool) string {
	for _, name := range names {
		s, emptied := o.schema[name], o.Get(name).presence == cleared && o.Configured(name)
		if !(comparison{cloudChooses: !emptied || IsBlock(s), partial: partial}).same(s, o.values[name], found.values[name]) {
			return name
		}
	}
	return ""
}

type comparison struct {
	cloudChooses bool // an empty computed argument accepts any value
	keepsBlocks  bool // so does an absent computed block
	keepsText    bool // and empty computed text
	partial      bool
}

func (c comparison) same(s *schema.Schema, want, got any) bool {
	switch {
	case isZero(want) && isZero(got), c.partial && isZero(got):
		return true
	case s == nil:
		return text(want) == text(got)
	case s.Computed && isZero(want) && (c.cloudChooses || c.keepsBlocks && IsBlock(s) || c.keepsText && s.Type == schema.TypeString):
		return true
	case s.Type == schema.TypeMap:
		return c.sameEntries(s, entries(want), entries(got))
	case s.Type == schema.TypeList || s.Type == schema.TypeSet:
		return c.sameItems(s, list(want), list(got))
	}
	return text(want) == text(got) || equivalent(s, text(got), text(want))
}

func (c comparison) sameEntries(s *schema.Schema, want, got map[string]any) bool {
	if c.cloudChooses && s.Computed { // the cloud may add entries of its own
		got = maps.Clone(got)
		maps.DeleteFunc(got, func(key string, _ any) bool { return want[key] == nil })
	}
	got = maps.Clone(got)
	maps.DeleteFunc(got, func(key string, value any) bool { return want[key] == nil && addedByCloud(s, key, value) })
	return maps.Equal(want, got)
}

// addedByCloud reports an entry that a map's spec lists under cloud_adds.
func addedByCloud(s *schema.Schema, key string, value any) bool {
	return s.DiffSuppressFunc != nil && s.DiffSuppressFunc("."+key, text(value), "", nil)
}

func (c comparison) sameItems(s *schema.Schema, want, got []any) bool {
	c.keepsText = c.keepsText || c.keepsBlocks && !isSingleBlock(s) // no Clearing reaches in there, and SDKv2 plans the old text
	same := func(a, b any) bool {
		if block := blockSchema(s); block != nil {
			return c.sameBlock(block, entries(a), entries(b))
		}
		item, _ := s.Elem.(*schema.Schema)
		return c.same(item, a, b)
	}
	if s.Type == schema.TypeList || len(want) != len(got) {
		return slices.EqualFunc(want, got, same)
	}
	return !slices.ContainsFunc(want, func(a any) bool {
		return !slices.ContainsFunc(got, func(b any) bool { return same(a, b) })
	})
}

func (c comparison) sameBlock(block Schema, want, got map[string]any) bool {
	for name, s := range block {
		if IsArgument(s) && !c.same(s, want[name], got[name]) {
			return false
		}
	}
	return true
}

func equivalent(s *schema.Schema, a, b string) bool {
	return s.DiffSuppressFunc != nil && s.DiffSuppressFunc("", a, b, nil)
}

// respells is equivalent for a value that was read. That a configuration may leave one out does not make its loss no change.
func respells(s *schema.Schema, present, read string) bool {
	return equivalent(s, present, read) && (read != "" || equivalent(s, read, present))
}

// IsSecret reports an argument whose value must stay out of logs and messages.
func IsSecret(s *schema.Schema) bool { return s != nil && (s.Sensitive || s.WriteOnly) }

// Secrets returns the old and new text of every sensitive value.
func Secrets(o *Object) []string {
	return append(secrets(o.schema, o.values), secrets(o.schema, o.before)...)
}

func secrets(block Schema, values map[string]any) (found []string) {
	for name, s := range block {
		raw := values[name]
		items := append(slices.Collect(maps.Values(entries(raw))), list(raw)...)
		switch {
		case IsBlock(s):
			for _, item := range list(raw) {
				found = append(found, secrets(blockSchema(s), entries(item))...)
			}
		case IsSecret(s) && s.Type == schema.TypeString:
			found = append(found, text(raw))
		case s.Sensitive:
			found = append(found, each(items, text)...)
		}
	}
	return found
}

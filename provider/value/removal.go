package value

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Removal is what becomes of a computed argument that leaves the configuration. A spec gives it with `on_remove`.
type Removal struct {
	Action RemovalAction
	To     Template // the value that a Reset sends; without one the cloud chooses
}

// RemovalAction is the kind of a Removal. Without one, an empty value means unset, and both leave the cloud alone.
type RemovalAction int

// The actions.
const (
	Keep  RemovalAction = iota + 1 // another resource type can own the value, so only a written empty one clears it
	Clear                          // the cloud then holds nothing, as it does wherever an empty value is written
	Reset                          // the cloud then holds its default; a written empty value counts as a removal
)

// Removals holds a resource's removals by dotted path.
type Removals map[string]Removal

// of returns an argument's removal. A block that is cleared takes along its arguments that are not computed.
func (r Removals) of(path string, s *schema.Schema, inCleared bool) Removal {
	switch removal, declared := r[path]; {
	case declared:
		return removal
	case s.ForceNew || !IsArgument(s):
	case inCleared && !s.Computed && s.Default != nil:
		return Removal{Action: Reset, To: Template(text(s.Default))}
	case inCleared && !s.Computed:
		return Removal{Action: Clear}
	case s.Computed && s.Type == schema.TypeMap:
		return Removal{Action: Keep}
	}
	return Removal{}
}

func (r Removal) removes() bool { return r.Action == Clear || r.Action == Reset }

// Applied returns a digest of each value, item or entry that the configuration sets, that state holds, and that a
// removal would take away.
func (r Removals) Applied(s Schema, config, state cty.Value) []string {
	digests := r.applied("", NewSettings(s, config), NewSettings(s, state), false)
	slices.Sort(digests)
	return slices.Compact(digests)
}

func (r Removals) applied(prefix string, config, state *Object, inCleared bool) (digests []string) {
	for name, s := range config.schema {
		path, removal := prefix+name, r.of(prefix+name, s, inCleared)
		switch {
		case isSingleBlock(s) && config.Is(name) && state.Is(name):
			digests = append(digests, r.applied(path+".", config.Block(name), state.Block(name), removal.clearsInside(s, inCleared))...)
		case !isSingleBlock(s) && removal.removes() && config.Configured(name):
			for _, part := range parts(s, state.values[name]) {
				wants := func(wanted any) bool { return sameParts(s, wanted, part) }
				if slices.ContainsFunc(parts(s, config.values[name]), wants) {
					digests = append(digests, digest(path, part))
				}
			}
		}
	}
	return digests
}

func (r Removal) clearsInside(block *schema.Schema, inCleared bool) bool {
	return r.Action == Clear || inCleared && !block.Computed
}

func isSingleBlock(s *schema.Schema) bool {
	return IsBlock(s) && s.Type == schema.TypeList && s.MaxItems == 1
}

// parts splits a collection into collections of one, since others may have added to it.
func parts(s *schema.Schema, raw any) (all []any) {
	switch s.Type {
	case schema.TypeMap:
		for key, value := range entries(raw) {
			all = append(all, map[string]any{key: value})
		}
		return all
	case schema.TypeList, schema.TypeSet:
		return each(list(raw), func(item any) any { return []any{item} })
	}
	return []any{raw}
}

// joined is the reverse of parts for a collection.
func joined(s *schema.Schema, parts []any) any {
	if s.Type != schema.TypeMap {
		return slices.Concat(each(parts, list)...)
	}
	all := map[string]any{}
	for _, part := range parts {
		maps.Copy(all, entries(part))
	}
	return all
}

func sameParts(s *schema.Schema, want, got any) bool {
	if s.Type == schema.TypeMap {
		return maps.Equal(entries(want), entries(got))
	}
	return comparison{cloudChooses: IsBlock(s)}.same(s, want, got)
}

func digest(path string, part any) string {
	sum := sha256.Sum256([]byte(text(part)))
	return fmt.Sprintf("%s:%x", path, sum[:8])
}

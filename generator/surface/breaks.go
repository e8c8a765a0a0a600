package surface

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Breaks lists the changes since an older surface that make a working configuration fail, or replace its objects.
func (s Surface) Breaks(old Surface) (breaks []string) {
	for _, name := range slices.Sorted(maps.Keys(old)) {
		switch now := s[name]; {
		case now == nil:
			breaks = append(breaks, name+" was removed")
		case now.SchemaVersion < old[name].SchemaVersion:
			breaks = append(breaks, name+" has a lower schema version, so Terraform refuses its state")
		default:
			breaks = append(breaks, blockBreaks(name, old[name].Schema, now.Schema)...)
		}
	}
	return breaks
}

func blockBreaks(path string, old, now map[string]*schema.Schema) (breaks []string) {
	all := maps.Clone(old)
	maps.Copy(all, now)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, change := range changes(old[name], now[name]) {
			breaks = append(breaks, path+"."+name+" "+change)
		}
		if before, after := block(old[name]), block(now[name]); before != nil && after != nil {
			breaks = append(breaks, blockBreaks(path+"."+name, before, after)...)
		}
	}
	return breaks
}

func changes(old, now *schema.Schema) (found []string) {
	switch {
	case now == nil:
		return []string{"was removed"}
	case old == nil && now.Required:
		return []string{"is new and required"}
	case old == nil:
		return nil
	case typeName(old) != typeName(now):
		return []string{fmt.Sprintf("changed its type from %s to %s", typeName(old), typeName(now))}
	case !old.Required && !old.Optional && !now.Required:
		return nil // no configuration has set it
	}
	for _, change := range []struct {
		happened bool
		says     string
	}{
		{now.Required && !old.Required, "is now required"},
		{!now.Required && !now.Optional, "can no longer be set"},
		{now.ForceNew && !old.ForceNew, "now replaces the object when it changes"},
		{now.Optional && old.Computed && !now.Computed, "is no longer computed, so leaving it unset plans a change"},
		{now.Optional && !old.Required && old.Default != nil && old.Default != now.Default, fmt.Sprintf("no longer defaults to %v", old.Default)},
		{now.MinItems > max(old.MinItems, 1), fmt.Sprintf("now needs at least %d items", now.MinItems)},
		{now.MaxItems > 0 && (old.MaxItems == 0 || now.MaxItems < old.MaxItems), fmt.Sprintf("now has a limit of %d on its items", now.MaxItems)},
	} {
		if change.happened {
			found = append(found, change.says)
		}
	}
	return found
}

func block(s *schema.Schema) map[string]*schema.Schema {
	if s != nil {
		if nested, ok := s.Elem.(*schema.Resource); ok {
			return nested.Schema
		}
	}
	return nil
}

func typeName(s *schema.Schema) string {
	name := strings.ToLower(strings.TrimPrefix(s.Type.String(), "Type"))
	switch item := s.Elem.(type) {
	case *schema.Schema:
		return name + " of " + typeName(item)
	case *schema.Resource:
		return name + " of blocks"
	}
	return name
}

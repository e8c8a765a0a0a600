package spectest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

var schemaOfID = schema.Schema{Type: schema.TypeString}

func (r *trial) reportDifferences(what string, block value.Schema, want, got map[string]any, unread []string) {
	r.t.Helper()
	ignored := slices.AppendSeq(slices.Clone(unread), maps.Keys(r.Unverified))
	if found := differences("", block, want, got, ignored); len(found) > 0 {
		r.t.Errorf("%s differs:\n  %s", what, strings.Join(found, "\n  "))
	}
}

// differences compares two objects in the JSON form of state. Null is the same as empty, as it is to SDKv2.
func differences(prefix string, block value.Schema, want, got map[string]any, ignored []string) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(block)) {
		s, path := block[name], prefix+name
		inner, isBlock := s.Elem.(*schema.Resource)
		switch {
		case slices.Contains(ignored, path):
		case isBlock:
			wanted, gotten := items(want[name]), items(got[name])
			for i := range max(len(wanted), len(gotten)) {
				found = append(found, differences(path+".", inner.Schema, blockAt(wanted, i), blockAt(gotten, i), ignored)...)
			}
		case !sameValue(s, want[name], got[name]):
			found = append(found, fmt.Sprintf("%s is %v, not %v", path, got[name], want[name]))
		}
	}
	return found
}

func sameValue(s *schema.Schema, want, got any) bool {
	if elem, typed := s.Elem.(*schema.Schema); typed && s.Type != schema.TypeMap {
		wanted, gotten := items(want), items(got)
		absentFrom := func(items []any) func(any) bool {
			return func(a any) bool {
				return !slices.ContainsFunc(items, func(b any) bool { return sameValue(elem, a, b) })
			}
		}
		if s.Type == schema.TypeSet {
			return !slices.ContainsFunc(wanted, absentFrom(gotten)) && !slices.ContainsFunc(gotten, absentFrom(wanted))
		}
		return slices.EqualFunc(wanted, gotten, func(a, b any) bool { return sameValue(elem, a, b) })
	}
	first, second := text(want), text(got)
	return first == second || isEmpty(want) && isEmpty(got) || s.DiffSuppressFunc != nil && s.DiffSuppressFunc("", second, first, nil)
}

func text(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || text(value) == "0"
}

func items(value any) []any {
	list, _ := value.([]any)
	return list
}

// blockAt returns nil past the end.
func blockAt(blocks []any, i int) map[string]any {
	if i >= len(blocks) {
		return nil
	}
	block, _ := blocks[i].(map[string]any)
	return block
}

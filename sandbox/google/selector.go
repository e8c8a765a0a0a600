package google

import "strings"

// partial keeps only the fields that a selector such as "items(name,size),nextPageToken" names.
func partial(value any, selector string) any {
	switch v := value.(type) {
	case []any:
		kept := make([]any, len(v))
		for i := range v {
			kept[i] = partial(v[i], selector)
		}
		return kept
	case object:
		inner := splitSelector(selector)
		if selector == "" || inner["*"] != nil {
			return v
		}
		kept := object{}
		for field, selectors := range inner {
			if v[field] != nil {
				kept[field] = partial(v[field], strings.Join(selectors, ","))
			}
		}
		return kept
	}
	return value
}

// splitSelector maps each top-level field of a selector to what is asked for inside it.
func splitSelector(selector string) map[string][]string {
	fields := map[string][]string{}
	depth, start := 0, 0
	for i, c := range selector + "," {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			field, inside := strings.TrimSpace(selector[start:i]), ""
			if at := strings.IndexAny(field, "/("); at >= 0 {
				if inside = field[at+1:]; field[at] == '(' {
					inside = strings.TrimSuffix(inside, ")")
				}
				field = field[:at]
			}
			fields[field], start = append(fields[field], inside), i+1
		}
	}
	return fields
}

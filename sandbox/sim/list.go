package sim

// Visible takes a list, oldest first, and leaves out its newest item if a fault says so.
func Visible[T any](r *Request, items []T) []T {
	if r.HideNewest && len(items) > 0 {
		return items[:len(items)-1]
	}
	return items
}

// Page is a stretch of a list.
type Page[T any] struct {
	Items                []T // never nil, so never written as null
	Offset, Limit, Total int
}

// PageOf cuts a page out of a list. An offset past the end gives an empty one.
func PageOf[T any](all []T, offset, limit int) Page[T] {
	rest := all[min(offset, len(all)):]
	return Page[T]{append([]T{}, rest[:min(limit, len(rest))]...), offset, limit, len(all)}
}

// End is the offset of the next page.
func (p Page[T]) End() int { return p.Offset + len(p.Items) }

// More says whether there is a next page.
func (p Page[T]) More() bool { return p.End() < p.Total }

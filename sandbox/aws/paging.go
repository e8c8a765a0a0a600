package aws

import (
	"cmp"
	"strconv"

	"terraform.local/steady/sandbox/sim"
)

// pager is how a service that is served in Go cuts its lists. Its tokens are offsets.
type pager struct {
	items, next string // fields of the reply
	usual, most int
	refusal     error // of a token or a size that is no number, or out of range
}

func (p pager) cut(all []doc, token, size string) (doc, error) {
	limit, sizeErr := strconv.Atoi(cmp.Or(size, strconv.Itoa(p.usual)))
	offset, tokenErr := strconv.Atoi(cmp.Or(token, "0"))
	if sizeErr != nil || tokenErr != nil || limit < 1 || offset < 0 {
		return nil, p.refusal
	}
	page := sim.PageOf(all, offset, min(limit, p.most))
	answer := doc{p.items: page.Items}
	if page.More() {
		answer[p.next] = strconv.Itoa(page.End())
	}
	return answer, nil
}

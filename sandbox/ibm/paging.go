package ibm

import (
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"terraform.local/steady/sandbox/sim"
)

// pager names an API's paging parameters and its page sizes.
type pager struct {
	offset, limit string
	usual, most   int
}

func (p pager) cut(c *call, docs []doc) (none sim.Page[doc], _ error) {
	offset, limit := 0, p.usual
	for name, into := range map[string]*int{p.offset: &offset, p.limit: &limit} {
		if value := c.query.Get(name); value != "" {
			n, err := strconv.Atoi(value)
			if err != nil || n < 0 {
				return none, refuse(http.StatusBadRequest, "The parameter %s cannot be %q.", name, value)
			}
			*into = n
		}
	}
	if limit < 1 || limit > p.most {
		return none, refuse(http.StatusBadRequest, "The parameter %s must be from 1 to %d.", p.limit, p.most)
	}
	return sim.PageOf(docs, offset, limit), nil
}

// link is the call's own path and query, moved to another offset.
func (p pager) link(c *call, offset int) string {
	query := maps.Clone(c.query)
	query.Set(p.offset, strconv.Itoa(offset))
	return (&url.URL{Path: c.HTTP.URL.Path, RawQuery: query.Encode()}).String()
}

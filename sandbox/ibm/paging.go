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

// startPage answers with one page of a list, as IAM's policies and Code Engine do.
func startPage(c *call, collection string, items []doc) (*sim.Reply, error) {
	pages := pager{offset: "start", limit: "limit", usual: 50, most: 100}
	p, err := pages.cut(c, items)
	if err != nil {
		return nil, err
	}
	reply := doc{collection: p.Items, "limit": p.Limit, "first": doc{"href": c.baseURL + pages.link(c, 0)}}
	if p.More() {
		reply["next"] = doc{"href": c.baseURL + pages.link(c, p.End()), "start": strconv.Itoa(p.End())}
	}
	return sim.JSON(http.StatusOK, reply), nil
}

package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

// callLog keeps in JSON what a sim.Call leaves out of it.
type callLog []sim.Call

type wholeCall struct {
	sim.Call
	Query         url.Values
	Headers, Mask []string
}

func (l callLog) MarshalJSON() ([]byte, error) {
	var calls []wholeCall
	for _, c := range l {
		calls = append(calls, wholeCall{c, c.Query, c.Headers, c.Mask})
	}
	return json.Marshal(calls)
}

func (l *callLog) UnmarshalJSON(text []byte) error {
	var calls []wholeCall
	err := json.Unmarshal(text, &calls)
	for _, c := range calls {
		c.Call.Query, c.Call.Headers, c.Call.Mask = c.Query, c.Headers, c.Mask
		*l = append(*l, c.Call)
	}
	return err
}

// transportHeaders matches the headers that an SDK adds to carry any request, and that ask nothing of the cloud.
var transportHeaders = regexp.MustCompile(`^(Accept(-Encoding)?|Authorization|Content-Length|Expect|User-Agent|Amz-Sdk-.*|X-Amz-(Date|Content-Sha256)|X-Goog-Api-Client)$`)

// excess is something that one of Steady's requests names, and the official provider's do not.
type excess struct {
	check, owner, detail string
}

// excessOf compares the calls of one phase. Each is held against the official calls of that name about the same
// variant. Where there is none, its headers are held against all the official calls to that service.
func excessOf(official, own []sim.Call) (found []excess) {
	masks, headers, serviceHeaders := map[permission][]string{}, map[permission][]string{}, map[string][]string{}
	for _, c := range official {
		p := permissionFor(c)
		masks[p], headers[p] = append(masks[p], c.Mask...), distinct(append(headers[p], c.Headers...))
		serviceHeaders[c.Service] = distinct(append(serviceHeaders[c.Service], c.Headers...))
	}
	for _, c := range own {
		p := permissionFor(c)
		for _, path := range c.Mask {
			if !slices.ContainsFunc(masks[p], func(wider string) bool { return covers(wider, path) }) {
				found = append(found, excess{inMask, p.owner, fmt.Sprintf("%s names %s; official %v", p.call, path, distinct(masks[p]))})
			}
		}
		allowed, known := headers[p]
		if !known {
			allowed, known = serviceHeaders[c.Service]
		}
		for _, name := range c.Headers {
			if known && !slices.Contains(allowed, name) && !transportHeaders.MatchString(name) {
				found = append(found, excess{inHeaders, p.owner, p.call + " sends " + name})
			}
		}
	}
	return found
}

// covers reports whether a mask's path is the other or holds it. Google takes camel case and snake case alike.
func covers(wider, path string) bool {
	plain := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", "")) + "." }
	return strings.HasPrefix(plain(path), plain(wider))
}

func (t *trial) compareWrites(official, own *life, variants []*variant) {
	byName := map[string]*variant{}
	for _, v := range variants {
		byName[v.name] = v
	}
	var requests, masks int
	for _, p := range phases {
		for _, e := range excessOf(official.Calls[p.name], own.Calls[p.name]) {
			of, where := t.cloud, t.cloud
			if v := byName[e.owner]; v != nil {
				if of, where = v.String(), v.String(); e.check == inMask {
					where, e.check = p.where(v), checkFor(v, e.check)
				}
			}
			t.report.judge(e.check, of, where, e.detail)
		}
		for _, c := range own.Calls[p.name] {
			requests, masks = requests+min(1, len(c.Headers)), masks+min(1, len(c.Mask))
		}
	}
	if t.everyType && (requests == 0 || masks == 0 && t.cloud == "google") {
		t.report.fail(inMask, t.String(), "the call log shows no headers or no masks, so nothing was compared")
	}
	t.report.progress(fmt.Sprintf("%s: compare the headers of %d requests, and %d update masks", t, requests, masks))
}

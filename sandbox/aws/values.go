package aws

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
)

// doc is a decoded request or reply.
type doc = map[string]any

func at(d doc, path ...string) any {
	var value any = d
	for _, key := range path {
		parent, _ := value.(doc)
		value = parent[key]
	}
	return value
}

func text(d doc, path ...string) string {
	s, _ := at(d, path...).(string)
	return s
}

func number(d doc, path ...string) float64 {
	n, _ := at(d, path...).(float64)
	return n
}

func child(d doc, path ...string) doc {
	sub, _ := at(d, path...).(doc)
	return sub
}

// items returns a list. In XML, a list of one looks like its item.
func items(d doc, path ...string) []any {
	switch value := at(d, path...).(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

// children returns the objects in a list.
func children(d doc, path ...string) (found []doc) {
	for _, item := range items(d, path...) {
		if sub, ok := item.(doc); ok {
			found = append(found, sub)
		}
	}
	return found
}

// blank says whether a value holds nothing, at any depth.
func blank(value any) bool {
	switch value := value.(type) {
	case doc:
		for _, item := range value {
			if !blank(item) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return value == nil || value == ""
}

// dropBlank removes those keys whose value is blank, which is how a setting is cleared.
func dropBlank(d doc, keys ...string) {
	for _, key := range keys {
		if blank(d[key]) {
			delete(d, key)
		}
	}
}

// fill gives d the defaults that it lacks.
func fill(d, defaults doc) doc {
	if d == nil {
		d = doc{}
	}
	for key, value := range defaults {
		if d[key] == nil {
			d[key] = value
		}
	}
	return d
}

// pick keeps the fields that the SDK's shape has.
func pick(shape *smithy.Schema, d doc) doc {
	picked := doc{}
	for key, value := range d {
		if value != nil && shape.Member(key) != nil {
			picked[key] = value
		}
	}
	return picked
}

// encode cannot fail: a doc holds only what was decoded or written literally.
func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

// decode reads JSON, or the inside of an XML document's root.
func decode(body []byte) (doc, error) {
	d := doc{}
	body = bytes.TrimSpace(body)
	if len(body) == 0 {
		return d, nil
	}
	if body[0] != '<' {
		err := json.Unmarshal(body, &d)
		return d, err
	}
	var root element
	err := xml.Unmarshal(body, &root)
	if inside, ok := root.value().(doc); ok {
		d = inside
	}
	return d, err
}

type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) value() any {
	if len(e.Children) == 0 {
		return strings.TrimSpace(e.Text)
	}
	d := doc{}
	for _, c := range e.Children {
		if key := c.XMLName.Local; d[key] == nil {
			d[key] = c.value()
		} else {
			d[key] = append(items(d, key), c.value())
		}
	}
	return d
}

// withoutNewest takes the newest item out of one of moto's lists, which are
// in order of creation unless their items carry a time.
func withoutNewest(body []byte) ([]byte, error) {
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) {
		return withoutNewestElement(body)
	}
	d, err := decode(body)
	for key, value := range d {
		list, _ := value.([]any)
		if len(list) == 0 {
			continue
		}
		newest, latest := 0, 0.0
		for i, item := range list {
			fields, _ := item.(doc)
			if created := number(fields, "creationTime"); created >= latest {
				newest, latest = i, created
			}
		}
		d[key] = slices.Delete(list, newest, newest+1)
	}
	return encode(d), err
}

func withoutNewestElement(body []byte) ([]byte, error) {
	var from, to int64
	var latest string
	decoder := xml.NewDecoder(bytes.NewReader(body))
	for {
		offset := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return slices.Concat(body[:from], body[to:]), nil
		}
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok && slices.Contains([]string{"member", "Bucket", "Contents", "Version"}, start.Name.Local) {
			var item struct{ CreateDate string }
			if err := decoder.DecodeElement(&item, &start); err != nil {
				return nil, err
			}
			if item.CreateDate >= latest {
				from, to, latest = offset, decoder.InputOffset(), item.CreateDate
			}
		}
	}
}

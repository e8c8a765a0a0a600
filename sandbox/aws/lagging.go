package aws

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"

	"terraform.local/steady/sandbox/raw"
)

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
			if created := raw.Number(fields, "creationTime"); created >= latest {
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

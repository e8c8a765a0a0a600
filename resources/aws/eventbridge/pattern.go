// Package eventbridge has the hooks of EventBridge's resources.
package eventbridge

import (
	"encoding/json"
	"strings"

	"terraform.local/steady/provider/value"
)

// compactPattern drops white space, which counts towards a pattern's limit, and spells out the < and > of numeric
// comparisons, which jsonencode escapes.
var compactPattern = value.Codec{ToAPI: compact, FromAPI: compact}

func compact(document string) string {
	var parsed any
	var written strings.Builder
	decoder, encoder := json.NewDecoder(strings.NewReader(document)), json.NewEncoder(&written)
	decoder.UseNumber()
	encoder.SetEscapeHTML(false)
	if decoder.Decode(&parsed) != nil || encoder.Encode(parsed) != nil {
		return document
	}
	return strings.TrimSpace(written.String())
}

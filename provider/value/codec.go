package value

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Codec translates text between Terraform's form and the API's. A nil side changes nothing, and neither side sees
// empty text. A spec names one with `as`.
type Codec struct {
	ToAPI, FromAPI func(string) string
}

// Encode returns the API's form.
func (c Codec) Encode(v Value) Value { return v.mapText(c.ToAPI) }

// Decode returns Terraform's form.
func (c Codec) Decode(v Value) Value { return v.mapText(c.FromAPI) }

func (v Value) mapText(change func(string) string) Value {
	if change == nil || !v.IsSet() || v.String() == "" {
		return v
	}
	if items, isList := v.raw.([]any); isList {
		return Value{each(items, func(item any) any { return change(text(item)) }), v.presence}
	}
	return Value{change(v.String()), v.presence}
}

var (
	// Seconds is a number that the API writes as "60s".
	Seconds = Codec{
		ToAPI: func(seconds string) string { return seconds + "s" },
		FromAPI: func(duration string) string {
			parsed, err := time.ParseDuration(duration)
			if err != nil {
				Failf("%.40q is not a duration", duration)
			}
			return strconv.Itoa(int(parsed.Seconds()))
		},
	}

	// Base64 is text that the API carries in base64.
	Base64 = Codec{
		ToAPI: func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },
		FromAPI: func(encoded string) string {
			decoded, err := base64.StdEncoding.DecodeString(encoded)
			if err != nil {
				Failf("a value in the reply is not base64") // and may be a secret
			}
			return string(decoded)
		},
	}

	// LastSegment is a short name that the API returns as a path.
	LastSegment = Codec{FromAPI: lastSegment}

	// AfterColon is a name that the API returns as the end of an ARN.
	AfterColon = Codec{FromAPI: func(arn string) string { return arn[strings.LastIndex(arn, ":")+1:] }}

	// SortedJSON is a document that is kept as jsonencode writes it, whatever order the API returns.
	SortedJSON = Codec{FromAPI: func(document string) string {
		return FromJSON(json.RawMessage(document)).Or(From(document)).String()
	}}

	// PEM is a key or certificate that is sent with CRLF and no byte order mark, however its file was saved.
	PEM = Codec{ToAPI: func(text string) string { return withLineEnds(text, "\r\n") }}
	// Unquoted is text that the API returns in double quotes.
	Unquoted = Codec{FromAPI: func(quoted string) string { return strings.Trim(quoted, `"`) }}

	// Unescaped is text that the API returns URL-encoded.
	Unescaped = Codec{FromAPI: func(escaped string) string {
		if text, err := url.PathUnescape(escaped); err == nil {
			return text
		}
		return escaped
	}}
)

package route53

import (
	"fmt"
	"regexp"
	"strings"

	"terraform.local/steady/provider/value"
)

// domainName is a name that Route 53 returns with a last dot.
var domainName = value.Codec{FromAPI: normalName}

var escapable = regexp.MustCompile(`\\[0-7]{3}|[^a-z0-9._-]`)

// normalName spells a name as Route 53 does, in lower case and with octal escapes, but without the last dot.
func normalName(name string) string {
	if name == "." {
		return name
	}
	return escapable.ReplaceAllStringFunc(strings.ToLower(strings.TrimSuffix(name, ".")), func(found string) (escaped string) {
		if len(found) > 1 && found[0] == '\\' {
			return found
		}
		for _, octet := range []byte(found) {
			escaped += fmt.Sprintf(`\%03o`, octet)
		}
		return escaped
	})
}

// fullName adds the zone's name to one that does not end in it. A wildcard stays as it is written.
func fullName(name, zone string) string {
	if name, zone = normalName(name), normalName(zone); !strings.HasSuffix(name, zone) {
		name = strings.Trim(name+"."+zone, ".")
	}
	if rest, wild := strings.CutPrefix(name, `\052.`); wild {
		return "*." + rest
	}
	return name
}

package secretsmanager

import (
	"strings"

	"terraform.local/steady/provider/convert"
)

// pemText sends a key with CRLF and no byte order mark, however its file was saved.
var pemText = convert.Codec{ToAPI: strings.NewReplacer("\ufeff", "", "\r", "", "\n", "\r\n").Replace}

func samePEM(old, now string) bool {
	bare := strings.NewReplacer("\ufeff", "", "\r", "", "\n", "")
	return bare.Replace(old) == bare.Replace(now)
}

package cloudwatchlogs

import (
	"fmt"
	"hash/crc32"

	"terraform.local/steady/provider/value"
)

var checksum = value.Codec{FromAPI: func(group string) string { return fmt.Sprint(crc32.ChecksumIEEE([]byte(group + "-"))) }}

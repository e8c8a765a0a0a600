package sdk

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
)

var validators sync.Map // by folder, a func() []byte

// Requires reports a field of the request without which an AWS client refuses to send it. Only its source says so.
func (c *Call) Requires(field string) bool {
	read, _ := validators.LoadOrStore(c.dir, sync.OnceValue(func() []byte {
		source, _ := os.ReadFile(filepath.Join(c.dir, "validators.go")) // only AWS has that file
		return source
	}))
	_, rest, _ := bytes.Cut(read.(func() []byte)(), []byte("\nfunc validateOp"+c.Name+"Input("))
	body, _, _ := bytes.Cut(rest, []byte("\n}\n"))
	return bytes.Contains(body, []byte(`NewErrParamRequired("`+field+`")`))
}

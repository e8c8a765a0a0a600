package example

import (
	"fmt"
	"testing/fstest"

	"terraform.local/steady/internal/tfcli"
)

// CodeFile is the archive that a configuration may expect beside it.
const CodeFile = "code.zip"

const program = `REVISION = %d


def handler(*_):
    return str(REVISION)


main = hello = handler
`

// Code returns the contents of CodeFile: a function that either cloud can deploy. Each revision has other bytes.
func Code(revision int) ([]byte, error) {
	return tfcli.Zip(fstest.MapFS{"main.py": {Data: fmt.Appendf(nil, program, revision)}})
}

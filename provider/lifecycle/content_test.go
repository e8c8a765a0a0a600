package lifecycle

import (
	"crypto/md5"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/convert"
)

func TestThePlansDigestServesItsApplyUntilTheFileIsWritten(t *testing.T) {
	t.Setenv("TF_DATA_DIR", t.TempDir())
	path := filepath.Join(t.TempDir(), "code.zip")
	build := func(code string) { // as a reproducible build does, with a fixed time
		epoch := time.Unix(1e9, 0)
		if err := errors.Join(os.WriteFile(path, []byte(code), 0o600), os.Chtimes(path, epoch, epoch)); err != nil {
			t.Fatal(err)
		}
	}
	inNewProcess := func() *Data {
		attributes, file := convert.Schema{"file": {Type: schema.TypeString, Optional: true}}, values{"file": path}.cty()
		return &Data{Object: convert.NewObject(attributes, values(nil).cty(), file, file), task: &task{
			resource: &Resource{Content: &Content{File: "file", Algorithm: content.MD5}}, session: NewSession(nil, nil),
		}}
	}
	digest := func() (content.Source, string) {
		source, digest, err := inNewProcess().localDigest()
		if err != nil {
			t.Fatal(err)
		}
		return source, digest
	}

	build("one")
	source, _ := digest()
	planner := inNewProcess()
	planner.session.notes.Leave(planner.noteKey(), &content.Note{Digest: "from the plan", Stamp: source.Stamp()})
	_, got := digest()
	equal(t, "digest of the untouched file", got, "from the plan")

	time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
	build("two")
	_, got = digest()
	equal(t, "digest of the rebuilt file", got, fmt.Sprintf("%x", md5.Sum([]byte("two"))))
}

package aws

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"terraform.local/steady/sandbox/rules"
)

func TestEveryFileIsWellFormed(t *testing.T) {
	files, err := fs.Glob(serviceFiles, "services/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("no files: ", err)
	}
	for _, file := range files {
		if err := rules.Load(serviceFiles, file, &settings{}); err != nil {
			t.Error(err)
		}
		if name := strings.TrimSuffix(path.Base(file), ".yaml"); name != strings.ToLower(name) || strings.ContainsAny(name, "-_") {
			t.Errorf("%s is not named after a Go SDK package", file)
		}
	}
}

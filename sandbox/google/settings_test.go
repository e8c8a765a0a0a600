package google

import (
	"io/fs"
	"path"
	"strings"
	"testing"
)

func TestEveryFileFitsItsAPI(t *testing.T) {
	files, err := fs.Glob(data, "apis/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("no files: ", err)
	}
	for _, file := range files {
		name, version, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".yaml"), ".")
		if _, err := findAPI(name, version); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

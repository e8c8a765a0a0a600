package content

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFileIsTheOneThatTheSystemOpens(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	if err := errors.Join(
		os.MkdirAll(at("far/inner"), 0o700), os.Symlink(at("far/inner"), at("link")),
		os.WriteFile(at("far/x"), []byte("behind the link"), 0o600), os.WriteFile(at("x"), []byte("beside the link"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	source, err := File(at("link") + "/../x")
	if err != nil {
		t.Fatal(err)
	}
	if bytes, err := source.Bytes(); err != nil || string(bytes) != "behind the link" {
		t.Errorf("read %q, %v", bytes, err)
	}
}

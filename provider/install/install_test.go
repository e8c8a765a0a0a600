package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCommandIsInstalledOverItselfAlone(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	install := func(version, binDir string) (string, error) {
		var said strings.Builder
		err := Install(self, version, binDir, &said)
		return said.String(), err
	}
	bin := filepath.Join(home, ".local", "bin")
	if said, err := install("1.0.0", ""); err != nil || !strings.Contains(said, bin+" is not on your PATH") {
		t.Fatalf("%s%v", said, err)
	}
	t.Setenv("PATH", bin+"/")
	if said, err := install("1.1.0", ""); err != nil || strings.Contains(said, "PATH") || !isSteady(filepath.Join(bin, "steady")) {
		t.Fatalf("%s%v", said, err)
	}

	other := filepath.Join(t.TempDir(), "steady")
	if err := os.WriteFile(other, []byte("another program"), 0o755); err != nil {
		t.Fatal(err)
	}
	_, err = install("1.1.0", filepath.Dir(other))
	if kept, _ := os.ReadFile(other); err == nil || string(kept) != "another program" {
		t.Errorf("it holds %.20q, after the error %v", kept, err)
	}
	if _, err := install("../1", ""); err == nil {
		t.Error("a path passed for a version")
	}
}

package surface

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"terraform.local/steady/generator/golang"
)

// At reads the generated code under a folder as a git revision has it.
func At(revision, dir string) (Surface, error) {
	var complaint bytes.Buffer
	git := exec.Command("git", "archive", "--format=tar", "--end-of-options", revision, dir)
	git.Stderr = &complaint
	archive, err := git.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot read %s at revision %q: %s (%w)", dir, revision, strings.TrimSpace(complaint.String()), err)
	}
	surface := Surface{}
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return surface, nil
		} else if err != nil {
			return nil, err
		}
		if !strings.HasSuffix(header.Name, golang.Suffix) {
			continue
		}
		source, err := io.ReadAll(files)
		if err := errors.Join(err, surface.Add(revision+":"+header.Name, source)); err != nil {
			return nil, err
		}
	}
}

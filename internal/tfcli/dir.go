package tfcli

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Dir is a working folder: one configuration and its state.
type Dir struct {
	Path string
	// Env is added to this process's environment, from which every Ambient variable is left out.
	Env []string
	// Steady runs each command through the steady command.
	Steady bool
	// OnEvent, if set, receives the progress of plan, apply and destroy as it happens.
	OnEvent func(Event)
	// OnStart, if set, receives each command's process id, for measuring it and its providers.
	OnStart func(pid int)

	cli   *CLI
	plans int
}

// NewDir makes an empty working folder whose commands run with env, usually a sandbox tenant's.
func (c *CLI) NewDir(env []string) (*Dir, error) {
	path, err := os.MkdirTemp(c.scratch, "work")
	if err != nil {
		return nil, err
	}
	return &Dir{Path: path, Env: slices.Clone(env), Steady: c.options.Steady, cli: c}, nil
}

// Remove deletes the folder without waiting for CLI.Close.
func (d *Dir) Remove() error {
	return os.RemoveAll(d.Path)
}

// WriteFile writes a file, and the folders above it, relative to the working folder.
func (d *Dir) WriteFile(name string, content []byte) error {
	path := filepath.Join(d.Path, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

// WriteConfig replaces main.tf.
func (d *Dir) WriteConfig(config string) error {
	return d.WriteFile("main.tf", []byte(config))
}

// WriteVariables replaces the values of the configuration's variables.
func (d *Dir) WriteVariables(values map[string]any) error {
	content, err := json.Marshal(values)
	if err != nil {
		return err
	}
	return d.WriteFile("terraform.tfvars.json", content)
}

// Copy writes a file or folder of source ("." for all of it) into the working folder, over any of the same name.
func (d *Dir) Copy(source fs.FS, root string) error {
	return fs.WalkDir(source, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return d.WriteFile(name, content)
	})
}

// Zip returns an archive of files. It records no times, so the same files give the same bytes.
func Zip(files fs.FS) ([]byte, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		_, err = file.Write(content)
		return err
	})
	if err != nil {
		return nil, err
	}
	err = archive.Close()
	return buffer.Bytes(), err
}

// Package workspace reads what a working folder holds: the lock file, the types that the configuration and the state use,
// and steady.hcl.
package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Folder is the absolute path of a root module.
type Folder string

// Path resolves a path as the CLI does, which runs in the folder.
func (f Folder) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(string(f), path)
}

// data returns a path in the folder that init fills.
func (f Folder) data(parts ...string) string {
	return filepath.Join(f.Path(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")), filepath.Join(parts...))
}

// Source is a provider's namespace and type in lower case, as in hashicorp/aws. It leaves out the host, which differs
// between the CLIs.
type Source string

// SourceOf takes an address with or without its host and namespace.
func SourceOf(address string) Source {
	parts := append([]string{"hashicorp"}, strings.Split(strings.ToLower(address), "/")...)
	return Source(strings.Join(parts[len(parts)-2:], "/"))
}

// LockFile is the name of the file in which init records the providers.
const LockFile = ".terraform.lock.hcl"

// Lock is one provider of the lock file.
type Lock struct {
	Address string   `hcl:"address,label"`
	Version string   `hcl:"version"`
	Hashes  []string `hcl:"hashes,optional"`
	Rest    hcl.Body `hcl:",remain"`
}

// Locks returns none if there is no lock file.
func (f Folder) Locks() ([]Lock, error) {
	var file struct {
		Providers []Lock   `hcl:"provider,block"`
		Rest      hcl.Body `hcl:",remain"`
	}
	err := decodeFile(f.Path(LockFile), &file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file.Providers, err
}

// PackageDir returns where init put a provider.
func (f Folder) PackageDir(lock Lock) string {
	return f.data("providers", filepath.FromSlash(lock.Address), lock.Version, runtime.GOOS+"_"+runtime.GOARCH)
}

func decodeFile[T any](path string, into *T) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, problems := hclsyntax.ParseConfig(content, path, hcl.InitialPos)
	if !problems.HasErrors() {
		problems = gohcl.DecodeBody(file.Body, nil, into)
	}
	return errors.Join(problems.Errs()...)
}

package official

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/djherbis/times"
	"golang.org/x/mod/sumdb/dirhash"
)

// Package is an installed provider that matches its lock file.
type Package struct {
	Executable string
	checksum   string
	cache      Cache
}

// ErrChecksum says that a package is not the one that was locked.
var ErrChecksum = errors.New("it matches none of the checksums in the lock file")

var checksumForm = regexp.MustCompile(`^h1:[A-Za-z0-9+/]{43}=$`)

// Open checks the package of a provider type, such as aws, against a lock file's checksums. As for the CLIs, any
// package matches a lock that has none.
func Open(dir, providerType string, locked []string, cache Cache) (*Package, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	executable, err := findExecutable(dir, providerType)
	if err != nil {
		return nil, err
	}
	stamp, err := stampOf(dir)
	if err != nil {
		return nil, err
	}
	allowed := func(checksum string) bool { return len(locked) == 0 || slices.Contains(locked, checksum) }
	path := cache.path("checksum", stamp)
	kept := cache.read(path)
	if kept != nil && !checksumForm.Match(kept) {
		cache.damaged(path, errors.New("it holds no checksum"))
	} else if kept != nil && allowed(string(kept)) {
		return &Package{executable, string(kept), cache}, nil
	}
	checksum, err := dirhash.HashDir(dir, "", dirhash.Hash1)
	if err != nil {
		return nil, err
	} else if !allowed(checksum) {
		return nil, ErrChecksum
	}
	cache.write(path, []byte(checksum))
	return &Package{executable, checksum, cache}, nil
}

func findExecutable(dir, providerType string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		rest, named := strings.CutPrefix(entry.Name(), "terraform-provider-"+providerType)
		if named && !entry.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Abs(filepath.Join(dir, entry.Name()))
		}
	}
	return "", fmt.Errorf("%s holds no provider: %w", dir, fs.ErrNotExist)
}

// stampOf changes whenever a file of the package does. Unlike the time of modification, that of change cannot be set back.
func stampOf(dir string) (string, error) {
	var stamp strings.Builder
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		changed, err := times.Stat(path)
		if fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano()); err == nil && changed.HasChangeTime() {
			fmt.Fprintln(&stamp, changed.ChangeTime().UnixNano())
		}
		return err
	})
	return stamp.String(), err
}

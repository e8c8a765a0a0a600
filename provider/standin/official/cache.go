package official

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Cache keeps what takes seconds to learn of a package: its checksum and its schema.
type Cache struct {
	Dir string // none keeps nothing
	// Warn hears of a file that is damaged or cannot be written. The work goes on without it.
	Warn func(error)
}

func (c Cache) path(kind, key string) string {
	return filepath.Join(c.Dir, digest(key)+"."+kind)
}

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// read returns nil if there is no such file.
func (c Cache) read(path string) []byte {
	if c.Dir == "" {
		return nil
	}
	content, _ := os.ReadFile(path) // if it cannot be read, the write that follows says why
	return content
}

func (c Cache) damaged(path string, cause error) {
	c.Warn(fmt.Errorf("the cache file %s is damaged (%w), so it is made again", path, cause))
}

// write lets no other run see half a file.
func (c Cache) write(path string, content []byte) {
	if c.Dir == "" {
		return
	}
	err := os.MkdirAll(c.Dir, 0o700)
	if err == nil {
		var file *os.File
		if file, err = os.CreateTemp(c.Dir, "partial"); err == nil {
			_, err = file.Write(content)
			if err = errors.Join(err, file.Close()); err == nil {
				err = os.Rename(file.Name(), path)
			}
			_ = os.Remove(file.Name())
		}
	}
	if err != nil {
		c.Warn(fmt.Errorf("cannot write the cache, so the next run will be as slow as this one: %w", err))
	}
}

package output

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// Formatter formats Go, which is most of a run's work, unless the file on disk is known to be the result already.
//
// What it knows are digests of a Go version, a source and what that version made of it. Such a fact cannot go stale:
// a change to any of the three gives another digest. Its zero value knows none.
type Formatter struct {
	known map[digest]bool

	mutex sync.Mutex
	seen  []byte // the digests of this run
}

type digest = [sha256.Size]byte

// LoadFormatter takes in what Save wrote. A file that is missing or damaged only costs time.
func LoadFormatter(path string) *Formatter {
	saved, _ := os.ReadFile(path)
	f := &Formatter{known: map[digest]bool{}}
	for one := range slices.Chunk(saved[:len(saved)-len(saved)%sha256.Size], sha256.Size) {
		f.known[digest(one)] = true
	}
	return f
}

// Save keeps what this run has formatted or confirmed, and no more.
func (f *Formatter) Save(path string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, f.seen, 0o644))
}

// Format returns the source of the file at a path as gofmt would. It is safe for any number of goroutines.
func (f *Formatter) Format(path string, source []byte) ([]byte, error) {
	formatted, _ := os.ReadFile(path) // one that is missing has no digest either
	sum := digestOf(source, formatted)
	if !f.known[sum] {
		var err error
		if formatted, err = format.Source(source); err != nil {
			return nil, fmt.Errorf("the code for %s does not parse, which is a fault in the generator: %w", path, err)
		}
		sum = digestOf(source, formatted)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.seen = append(f.seen, sum[:]...)
	return formatted, nil
}

func digestOf(source, formatted []byte) digest {
	return sha256.Sum256(fmt.Appendf(nil, "%s %x %x", runtime.Version(), sha256.Sum256(source), sha256.Sum256(formatted)))
}

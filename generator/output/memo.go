package output

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Memo spares a run the files that are on disk already. What it knows are digests of a path, of all that went into
// that file, and of the result; a change to any of them gives another digest. Its zero value knows none.
type Memo struct {
	known map[digest]bool

	mutex sync.Mutex
	seen  []byte // the digests of this run
}

type digest = [sha256.Size]byte

// LoadMemo takes in what Save wrote. A file that is missing or damaged only costs time.
func LoadMemo(path string) *Memo {
	saved, _ := os.ReadFile(path)
	m := &Memo{known: map[digest]bool{}}
	for one := range slices.Chunk(saved[:len(saved)-len(saved)%sha256.Size], sha256.Size) {
		m.known[digest(one)] = true
	}
	return m
}

// Save keeps what this run has noted, and no more.
func (m *Memo) Save(path string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, m.seen, 0o644))
}

// Recall returns the file on disk if it is what these inputs gave, and else nil.
func (m *Memo) Recall(path string, inputs []byte) []byte {
	if present, err := os.ReadFile(path); err == nil && m.known[digestOf(path, inputs, present)] {
		return present
	}
	return nil
}

// Note records what the inputs give. It is safe for any number of goroutines.
func (m *Memo) Note(path string, inputs, result []byte) {
	sum := digestOf(path, inputs, result)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.seen = append(m.seen, sum[:]...)
}

func digestOf(path string, inputs, result []byte) digest {
	return sha256.Sum256(fmt.Appendf(nil, "%s %x %x", path, sha256.Sum256(inputs), sha256.Sum256(result)))
}

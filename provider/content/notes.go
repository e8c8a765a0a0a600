package content

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// Note is what a plan saw of a resource's content.
//
// Terraform plans each resource again while it applies, and shows the provider nothing of the saved plan. So a plan
// with a pending change leaves a note in Terraform's data folder. Notes only improve a message and save a hash: without
// one, as when a plan file travels alone to another machine, the apply uses the content as it is then.
type Note struct {
	Digest  string `json:"digest"`
	Changed bool   `json:"changed"`
	Stamp   string `json:"stamp,omitempty"` // of the file that was hashed
}

// Stamp names this revision of the file, as the running Terraform command sees it. That command starts one provider
// process to plan and another to apply. A later command does not rely on the file's times.
func (s Source) Stamp() string { return fmt.Sprint(s.revision(), os.Getppid()) }

// Notes keeps the notes of one run. Its zero value is ready.
type Notes struct{ earlier sync.Map }

// Earlier returns the note that stood when this run first asked, nil if there was none.
func (n *Notes) Earlier(key string) *Note {
	once, _ := n.earlier.LoadOrStore(key, sync.OnceValue(func() *Note {
		var note *Note
		if encoded, err := os.ReadFile(notePath(key)); err != nil || json.Unmarshal(encoded, &note) != nil {
			return nil
		}
		return note
	}))
	return once.(func() *Note)()
}

// Leave writes a note for the run that applies this plan, or removes it if note is nil.
func (n *Notes) Leave(key string, note *Note) {
	n.Earlier(key)
	path := notePath(key)
	if note == nil {
		_ = os.Remove(path)
		return
	}
	encoded, _ := json.Marshal(note)
	_ = os.Mkdir(filepath.Dir(path), 0o700) // fails, as it should, outside an initialised folder
	_ = os.WriteFile(path, encoded, 0o600)
}

func notePath(key string) string {
	return filepath.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "steady", fmt.Sprintf("%x", sha256.Sum256([]byte(key))))
}

var started = time.Now()

// MadeByThisCommand reports whether the file was written after the running Terraform command began, as by one of its
// other resources.
func (s Source) MadeByThisCommand() bool {
	// Process times share an error of up to a second, so only their difference is used.
	lead := startOf(os.Getpid()).Sub(startOf(os.Getppid()))
	return s.Modified.After(started.Add(-lead))
}

func startOf(pid int) time.Time {
	millis, _ := (&process.Process{Pid: int32(pid)}).CreateTime()
	return time.UnixMilli(millis)
}

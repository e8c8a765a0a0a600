package aws

import (
	"time"

	"terraform.local/steady/sandbox/raw"
)

// note returns a copy of what was noted about an object, or nil.
func (s *state) note(kind, id string) doc {
	s.notes.Lock()
	defer s.notes.Unlock()
	if o := s.notes.Get(kind, id); o != nil {
		return raw.Clone(o.Data)
	}
	return nil
}

// setNote replaces a note; nil removes it.
func (s *state) setNote(kind, id string, note doc) {
	s.notes.Lock()
	defer s.notes.Unlock()
	if note == nil {
		s.notes.Delete(kind, id)
	} else {
		s.notes.Put(kind, id, raw.Clone(note))
	}
}

// mark leaves a note that expires.
func (s *state) mark(kind, id string, lasts time.Duration) { s.markWith(kind, id, doc{}, lasts) }

func (s *state) markWith(kind, id string, note doc, lasts time.Duration) {
	s.notes.Lock()
	defer s.notes.Unlock()
	o := s.notes.Put(kind, id, raw.Clone(note))
	s.notes.After(lasts, func() {
		if s.notes.Get(kind, id) == o {
			s.notes.Delete(kind, id)
		}
	})
}

func (s *state) marked(kind, id string) bool { return s.note(kind, id) != nil }

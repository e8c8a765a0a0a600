package sim

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform.local/steady/sandbox/raw"
)

// Object is one thing in a cloud, as the JSON that its API returns.
type Object struct {
	Kind  string     `json:"kind"`
	ID    string     `json:"id"`
	State string     `json:"state,omitempty"`
	Data  raw.Object `json:"data"`

	Created time.Time `json:"-"`
	// Hidden keeps fixtures, operations and tombstones out of Alive.
	Hidden bool `json:"-"`
	// Private is for what the cloud knows of the object but never shows.
	Private any `json:"-"`

	serial int
}

// Store holds objects and the changes that are scheduled for them. Its zero
// value is ready to use. Every method but Alive needs the lock held.
type Store struct {
	mu      sync.Mutex
	kinds   map[string]map[string]*Object
	serial  int
	pending []transition
	running time.Time // when the transition now running was due
}

type transition struct {
	due time.Time
	run func()
}

// Lock takes the store and runs the transitions that have come due, in order.
func (s *Store) Lock() {
	s.mu.Lock()
	for now := time.Now(); len(s.pending) > 0 && !s.pending[0].due.After(now); {
		next := s.pending[0]
		s.pending, s.running = s.pending[1:], next.due
		next.run()
	}
	s.running = time.Time{}
}

// Unlock releases the store.
func (s *Store) Unlock() { s.mu.Unlock() }

// Now is the current time, or inside a transition the time it was due.
func (s *Store) Now() time.Time {
	if s.running.IsZero() {
		return time.Now()
	}
	return s.running
}

// After runs a change, with the lock held, at the first Lock once d has passed.
func (s *Store) After(d time.Duration, change func()) {
	due := s.Now().Add(d)
	at := len(s.pending)
	for at > 0 && s.pending[at-1].due.After(due) {
		at--
	}
	s.pending = slices.Insert(s.pending, at, transition{due, change})
}

// Put adds an object, in place of any with the same kind and id.
func (s *Store) Put(kind, id string, data raw.Object) *Object {
	if s.kinds == nil {
		s.kinds = map[string]map[string]*Object{}
	}
	if s.kinds[kind] == nil {
		s.kinds[kind] = map[string]*Object{}
	}
	s.serial++
	o := &Object{Kind: kind, ID: id, Data: data, Created: s.Now(), serial: s.serial}
	s.kinds[kind][id] = o
	return o
}

// Get returns the object itself, to read or change, or nil.
func (s *Store) Get(kind, id string) *Object { return s.kinds[kind][id] }

// Delete removes an object, if it is there.
func (s *Store) Delete(kind, id string) { delete(s.kinds[kind], id) }

// List returns the objects of a kind whose id has the prefix, oldest first.
func (s *Store) List(kind, prefix string) []*Object {
	var found []*Object
	for id, o := range s.kinds[kind] {
		if strings.HasPrefix(id, prefix) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *Object) int { return cmp.Compare(a.serial, b.serial) })
	return found
}

// Alive takes the lock and returns a copy of each object that is not Hidden.
func (s *Store) Alive() []Object {
	s.Lock()
	defer s.Unlock()
	var alive []Object
	for _, objects := range s.kinds {
		for _, o := range objects {
			if !o.Hidden {
				alive = append(alive, Object{Kind: o.Kind, ID: o.ID, State: o.State, Data: raw.Clone(o.Data), Created: o.Created})
			}
		}
	}
	return alive
}

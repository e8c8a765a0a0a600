package resource

import "sync/atomic"

// sharedReads are the answers of one API that resources share.
type sharedReads struct {
	clock   atomic.Int64 // orders events, which the time of day cannot on every system
	written atomic.Int64 // when our latest write ended
	answers table[string, *answer]
}

type answer struct {
	reading      chan struct{} // holds a token while one resource looks or reads
	began, ended int64
	value        any
	err          error
}

func (s *Session) sharedReads(api string) *sharedReads {
	return s.shared.get(api, func() *sharedReads { return new(sharedReads) })
}

func (s *sharedReads) outdate() { s.written.Store(s.clock.Add(1)) }

// Shared makes a read once for all resources that ask with the same key. An answer serves only if its read began after
// our latest write to the API, and a resource that asks again, as a waiter does, gets one from after its question.
// Callers must not change the result.
func Shared[T any](d *Data, key string, read func() (T, error)) (T, error) {
	reads := d.session.sharedReads(d.step.API)
	a := reads.answers.get(d.step.Call+" "+key, func() *answer { return &answer{reading: make(chan struct{}, 1)} })
	asked, oldest := reads.clock.Add(1), reads.written.Load()
	if _, again := d.answers.LoadOrStore(a, true); again {
		oldest = asked
	}
	a.reading <- struct{}{}
	defer func() { <-a.reading }()
	if a.began <= oldest || a.err != nil && a.ended < asked {
		a.began = reads.clock.Add(1)
		a.value, a.err = read()
		a.ended = reads.clock.Add(1)
	}
	value, _ := a.value.(T)
	return value, a.err
}

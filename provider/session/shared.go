package session

import "sync/atomic"

// Reads are the results of one API's reads that resources share.
type Reads struct {
	clock   atomic.Int64 // orders events, which the time of day cannot on every system
	written atomic.Int64 // when our latest write ended
	results Table[string, *result]
}

type result struct {
	reading      chan struct{} // a lock, held while one resource checks or reads
	began, ended int64
	value        any
	err          error
}

// Reads returns those of an API.
func (s *Session) Reads(api string) *Reads {
	return s.reads.Get(api, func() *Reads { return new(Reads) })
}

// Invalidate follows a write to the API.
func (r *Reads) Invalidate() { r.written.Store(r.clock.Add(1)) }

// Read makes a read once for all who ask with the same key. A result serves only if its read began after our latest
// write to the API. Whoever asks again, as a waiter does, gets one from after that question.
func Read[T any](reads *Reads, asker *Member, key string, read func() (T, error)) (T, error) {
	r := reads.results.Get(key, func() *result { return &result{reading: make(chan struct{}, 1)} })
	asked, oldest := reads.clock.Add(1), reads.written.Load()
	if _, again := asker.asked.LoadOrStore(r, true); again {
		oldest = asked
	}
	r.reading <- struct{}{}
	defer func() { <-r.reading }()
	if r.began <= oldest || r.err != nil && r.ended < asked {
		began := reads.clock.Add(1)
		r.value, r.err = read()
		r.began, r.ended = began, reads.clock.Add(1)
	}
	typed, _ := r.value.(T)
	return typed, r.err
}

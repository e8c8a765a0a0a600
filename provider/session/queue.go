package session

import (
	"context"
	"slices"
	"sync"
)

// Queue lines up the writes that share a lock. Its head holds the lock, and may send the others' changes in its own
// request: a batch. Its zero value is ready.
type Queue[T any] struct {
	mutex  sync.Mutex
	places []*Place[T]
}

// Place is one write's place in a queue. It serves for all the write's attempts.
type Place[T any] struct {
	Writer T

	queue *Queue[T]
	turn  chan struct{} // closed when it is the head, or done
	batch []*Place[T]   // the writes that its request makes too
	alone bool          // it joins no batch, since one that it was in was refused

	inBatch chan struct{} // set while it is in the head's batch; closed when that request has ended
	done    bool          // such a request succeeded
}

// Enter waits until the place is the head, or a batch has made its change. It reports false if the context ends first.
func (p *Place[T]) Enter(ctx context.Context, q *Queue[T]) bool {
	q.mutex.Lock()
	p.queue, p.turn, p.done = q, make(chan struct{}), false
	if q.places = append(q.places, p); len(q.places) == 1 {
		close(p.turn)
	}
	q.mutex.Unlock()

	select {
	case <-p.turn:
		return true
	case <-ctx.Done():
		p.Leave()
		return p.done
	}
}

// Done reports, after Enter, that another's request has made this write's change.
func (p *Place[T]) Done() bool { return p.done }

// Leave gives the place up. One that is in a batch stays for the outcome, or the cloud could hold a change that state
// does not.
func (p *Place[T]) Leave() {
	q := p.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for p.inBatch != nil {
		ended := p.inBatch
		q.mutex.Unlock()
		<-ended
		q.mutex.Lock()
	}
	if i := slices.Index(q.places, p); i >= 0 {
		if q.places = slices.Delete(q.places, i, i+1); i == 0 && len(q.places) > 0 {
			close(q.places[0].turn)
		}
	}
}

// StartBatch takes the waiting writes that fit into the head's request.
func (p *Place[T]) StartBatch(fits func(T) bool) (others []T) {
	p.queue.mutex.Lock()
	defer p.queue.mutex.Unlock()
	for _, other := range p.queue.places[1:] {
		if fits(other.Writer) && !other.alone && !p.alone {
			other.inBatch = make(chan struct{})
			p.batch, others = append(p.batch, other), append(others, other.Writer)
		}
	}
	return others
}

// EndBatch tells those writes how the request ended. A refusal may be the fault of any of them, so each then goes
// alone to get its own answer, and the head must send again too.
func (p *Place[T]) EndBatch(succeeded, refused bool) (again bool) {
	q := p.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, other := range p.batch {
		if other.done, other.alone = succeeded, refused; other.done {
			close(other.turn)
		}
		close(other.inBatch)
		other.inBatch = nil
	}
	q.places = slices.DeleteFunc(q.places, func(other *Place[T]) bool { return other.done })
	again, p.batch = refused && len(p.batch) > 0, nil
	p.alone = p.alone || again
	return again
}

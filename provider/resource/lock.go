package resource

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// queue lines up the writes that share a parent. Its head holds the lock.
type queue struct {
	mutex  sync.Mutex
	places []*place
}

// place is one write's place in a queue.
type place struct {
	queue   *queue
	writer  *writer
	called  chan struct{} // closed when it is the head, or done
	carried []*place      // the writes that its request makes too

	settled chan struct{} // while the head carries it; closed when that request has ended
	done    bool          // such a request succeeded
}

// lineUp waits until the writer holds the resource's lock, or another's request has made its change.
func (w *writer) lineUp(ctx context.Context) (*place, error) {
	named := w.fork()
	named.deriveAhead() // the key may name a value that follows from others
	key, q := named.Format(w.resource.Lock).String(), new(queue)
	if key != "" {
		q = w.session.queues.get(key, func() *queue { return q })
	}
	p := &place{queue: q, writer: w, called: make(chan struct{})}
	q.mutex.Lock()
	if q.places = append(q.places, p); len(q.places) == 1 {
		close(p.called)
	}
	q.mutex.Unlock()

	select {
	case <-p.called:
	case <-ctx.Done():
		if !p.leave() {
			return nil, &fault.Fault{Message: "Still waiting for another write to " + key + " to end."}
		}
	}
	return p, nil
}

// leave gives the place up and reports whether its change was made. One that is being carried stays for the outcome,
// or the cloud could hold a change that state does not.
func (p *place) leave() (done bool) {
	q := p.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for p.settled != nil {
		settled := p.settled
		q.mutex.Unlock()
		<-settled
		q.mutex.Lock()
	}
	if i := slices.Index(q.places, p); i >= 0 {
		if q.places = slices.Delete(q.places, i, i+1); i == 0 && len(q.places) > 0 {
			close(q.places[0].called)
		}
	}
	return p.done
}

// Batch returns this resource, and those that wait for its lock to run the same step. The hook that asks must put all
// their changes into its request, and each change must be safe to repeat.
func (d *Data) Batch() []*Data {
	batch, p := []*Data{d}, d.place
	if p == nil {
		return batch
	}
	p.queue.mutex.Lock()
	defer p.queue.mutex.Unlock()
	for _, other := range p.queue.places[1:] {
		if other.writer.step == p.writer.step && !other.writer.alone && !p.writer.alone {
			other.settled = make(chan struct{})
			p.carried, batch = append(p.carried, other), append(batch, other.writer.Data)
		}
	}
	return batch
}

// settle tells the carried writes how the request ended. A refusal may be the fault of any of them, so each then goes
// alone to get its own answer, and settle reports that the head must too.
func (p *place) settle(err error) (again bool) {
	status := value.Val(p.writer.Fault(err)).Status
	refused := status >= http.StatusBadRequest && status < http.StatusInternalServerError && status != http.StatusTooManyRequests
	q := p.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, other := range p.carried {
		if other.done, other.writer.alone = err == nil, refused; other.done {
			close(other.called)
		}
		close(other.settled)
		other.settled = nil
	}
	q.places = slices.DeleteFunc(q.places, func(other *place) bool { return other.done })
	again, p.carried = refused && len(p.carried) > 0, nil
	p.writer.alone = p.writer.alone || again
	return again
}

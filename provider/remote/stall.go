package remote

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync"
	"time"

	"terraform.local/steady/provider/fault"
)

// stallLimit is how long a request or a reply may go without moving a byte. Between the two the cloud is at work, and
// each cloud has its own limit for that.
const stallLimit = time.Minute

type mayPauseKey struct{}

// MayPause marks a call whose reply may begin, and then pause for as long as the cloud works on it.
func MayPause(ctx context.Context) context.Context {
	return context.WithValue(ctx, mayPauseKey{}, true)
}

// stallWatch cancels one request when its transfer stops, however slowly it moved until then.
type stallWatch struct {
	ctx      context.Context
	cancel   context.CancelCauseFunc
	mayPause bool

	mutex sync.Mutex
	timer *time.Timer
	now   transfer
}

// transfer is what is moving on a connection.
type transfer struct {
	request bool // it is being written
	header  bool // that of the reply has begun
	replied bool // the header is whole, so the request no longer counts
	body    bool // a read of the reply's body is waiting
}

// sendWatched sends a request, and fails it or the reading of its reply with fault.ErrStalled.
func sendWatched(next http.RoundTripper, request *http.Request) (*http.Response, error) {
	w := &stallWatch{mayPause: request.Context().Value(mayPauseKey{}) != nil}
	w.ctx, w.cancel = context.WithCancelCause(request.Context())
	response, err := next.RoundTrip(w.watch(request))
	w.progress(func(t *transfer) { t.replied = true })
	if err != nil || response.Body == nil {
		defer w.cancel(nil)
		return response, w.explain(err)
	}
	response.Body = &watchedReply{response.Body, w}
	return response, nil
}

func (w *stallWatch) watch(request *http.Request) *http.Request {
	watched := request.WithContext(httptrace.WithClientTrace(w.ctx, &httptrace.ClientTrace{
		GotConn:              func(httptrace.GotConnInfo) { w.progress(func(t *transfer) { t.request, t.header = true, false }) },
		WroteRequest:         func(httptrace.WroteRequestInfo) { w.progress(func(t *transfer) { t.request = false }) },
		GotFirstResponseByte: func() { w.progress(func(t *transfer) { t.header = true }) },
		Got100Continue:       func() { w.progress(func(t *transfer) { t.header = false }) },
	}))
	if request.Body == nil || request.Body == http.NoBody {
		return watched
	}
	watched.Body = &watchedUpload{request.Body, w}
	if request.GetBody != nil {
		watched.GetBody = func() (io.ReadCloser, error) {
			body, err := request.GetBody()
			return &watchedUpload{body, w}, err
		}
	}
	return watched
}

// progress applies a change, and starts the limit anew if bytes are still due.
func (w *stallWatch) progress(change func(*transfer)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.now)
	if w.timer != nil {
		w.timer.Stop()
	}
	sending, receiving := w.now.request && !w.now.replied, w.now.header && !w.now.replied || w.now.body
	if sending || receiving && !w.mayPause {
		w.timer = time.AfterFunc(stallLimit, func() { w.cancel(fault.ErrStalled) })
	}
}

func (w *stallWatch) explain(err error) error {
	if err != nil && errors.Is(context.Cause(w.ctx), fault.ErrStalled) {
		return fault.ErrStalled
	}
	return err
}

// watchedUpload takes each read as progress: the transport asks for more only once the last piece has gone out.
type watchedUpload struct {
	io.ReadCloser
	watch *stallWatch
}

func (u *watchedUpload) Read(p []byte) (int, error) {
	defer u.watch.progress(func(*transfer) {})
	return u.ReadCloser.Read(p)
}

// watchedReply counts only the time within a read, so that a slow reader is no stall.
type watchedReply struct {
	io.ReadCloser
	watch *stallWatch
}

func (r *watchedReply) Read(p []byte) (int, error) {
	r.watch.progress(func(t *transfer) { t.body = true })
	defer r.watch.progress(func(t *transfer) { t.body = false })
	n, err := r.ReadCloser.Read(p)
	return n, r.watch.explain(err)
}

func (r *watchedReply) Close() error {
	defer r.watch.cancel(nil)
	return r.ReadCloser.Close()
}

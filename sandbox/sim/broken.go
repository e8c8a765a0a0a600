package sim

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"time"
)

const (
	gatewayPage = "<!DOCTYPE html>\n<html><head><title>Gateway</title></head><body><p>One moment, please.</p></body></html>\n"
	// longestStall outlasts every default timeout. A server that has stopped reading cannot see its client leave.
	longestStall = time.Hour
)

func (r *Request) hitBy(kind Kind) bool { return r.fired != nil && r.fired.Kind == kind }

// content reads a reply's body, streamed or not.
func (reply *Reply) content() []byte {
	if reply.Stream == nil {
		return reply.Body
	}
	defer reply.discard()
	body, _ := io.ReadAll(reply.Stream) // it is about to be broken anyway
	return body
}

// corrupt replaces the body of a success. A refusal stays as it is.
func corrupt(r *Request, reply *Reply, body string) *Reply {
	if reply.Status >= http.StatusMultipleChoices {
		return reply
	}
	whole, corrupted := reply.content(), &Reply{Status: reply.Status, Header: reply.Header.Clone()}
	for _, name := range []string{"Content-Length", "X-Amz-Crc32"} {
		corrupted.Header.Del(name)
	}
	switch body {
	case "", CutBody:
		corrupted.Body = whole[:len(whole)/2]
	case EmptyBody:
	case HTMLBody:
		clear(r.ReplyHeader)
		return &Reply{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(gatewayPage)}
	default:
		corrupted.Body = []byte(body)
	}
	return corrupted
}

// sendHalf stops in the middle of the body or, if there is none, of the header.
func sendHalf(w http.ResponseWriter, r *Request, reply *Reply) {
	body, control := reply.content(), http.NewResponseController(w)
	if len(body) == 0 || r.HTTP.Method == http.MethodHead || reply.Status == http.StatusNoContent {
		if connection, _, err := control.Hijack(); err == nil {
			_, _ = fmt.Fprintf(connection, "HTTP/1.1 %d %s\r\n", reply.Status, http.StatusText(reply.Status))
			_ = connection.SetReadDeadline(time.Now().Add(r.fired.stallLasts()))
			_, _ = io.Copy(io.Discard, connection) // until the client leaves
			_ = connection.Close()
		}
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), reply.Header)
	maps.Copy(w.Header(), r.ReplyHeader)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(reply.Status)
	_, _ = w.Write(body[:len(body)/2])
	_ = control.Flush()
}

// stall keeps the connection open while the stall lasts, and then drops it.
func stall(r *Request) {
	select {
	case <-time.After(r.fired.stallLasts()):
	case <-r.HTTP.Context().Done():
	}
	panic(http.ErrAbortHandler)
}

func (f Fault) stallLasts() time.Duration { return cmp.Or(f.Delay, longestStall) }

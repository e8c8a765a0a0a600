package remote

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

const (
	pieces, pieceSize = 8, 32 << 10
	forever           = time.Hour
)

// line is a connection's pace: how long each piece of the request and of the reply takes, and the cloud in between.
type line struct{ upload, work, header, reply time.Duration }

func (l line) serve(ctx context.Context, connection net.Conn) {
	defer func() { _ = connection.Close() }()
	request, err := http.ReadRequest(bufio.NewReader(connection))
	if err != nil {
		return
	}
	for range pieces {
		if _, err := io.CopyN(io.Discard, request.Body, pieceSize); err != nil || !retry.Sleep(ctx, l.upload) {
			return
		}
	}
	say := func(after time.Duration, text string) {
		if retry.Sleep(ctx, after) {
			_, _ = io.WriteString(connection, text)
		}
	}
	say(l.work, "HTTP/1.1 200 OK\r\n")
	say(l.header, "Content-Length: 4\r\n\r\na")
	for range 3 {
		say(l.reply, "a")
	}
}

func (l line) call(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	network := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) {
		client, server := net.Pipe()
		go l.serve(ctx, server)
		return client, nil
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, "http://api.test/", bytes.NewReader(make([]byte, pieces*pieceSize)))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Transport: Transport(network)}).Do(request)
	if err != nil {
		return err
	}
	_, err = io.ReadAll(response.Body)
	return errors.Join(err, response.Body.Close())
}

func TestAStalledTransferIsALostReplyAfterAMinute(t *testing.T) {
	for name, l := range map[string]line{"upload": {upload: forever}, "header": {header: forever}, "body": {reply: forever}} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			if f := fault.OfNetwork(l.call(t.Context())); f == nil || !f.Ambiguous() {
				t.Errorf("%s: got %v, want a lost reply", name, f)
			}
			equal(t, name, time.Since(began), time.Minute)
		})
	}
}

func TestASlowTransferIsNotCut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const slow = 55 * time.Second
		equal(t, "slow line", line{slow, 10 * time.Minute, slow, slow}.call(t.Context()), nil)
		equal(t, "a call that may pause", line{header: forever, reply: forever}.call(MayPause(t.Context())), nil)
		equal(t, "its upload stalls", errors.Is(line{upload: forever}.call(MayPause(t.Context())), fault.ErrStalled), true)
	})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

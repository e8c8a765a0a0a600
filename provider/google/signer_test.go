package google

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

func storageServedBy(t *testing.T, serve http.HandlerFunc) *cloud {
	t.Helper()
	server := httptest.NewServer(serve)
	t.Cleanup(server.Close)
	return connect(t, settings{"access_token": "token", "storage_custom_endpoint": server.URL + "/storage/v1/"})
}

func TestRedirectGetsNoToken(t *testing.T) {
	var reached atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer other.Close()
	c := storageServedBy(t, http.RedirectHandler(other.URL, http.StatusFound).ServeHTTP)
	if f := faultIn(c, listBuckets(t, c)); reached.Load() || f == nil || f.Status != http.StatusFound {
		t.Errorf("followed: %t, fault: %v", reached.Load(), f)
	}
}

func TestEmptyReplyIsALostOne(t *testing.T) {
	c := storageServedBy(t, func(http.ResponseWriter, *http.Request) {})
	if err := listBuckets(t, c); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestLibrariesLogNothing(t *testing.T) {
	key := keyOf(t, signedOut(t))
	t.Setenv("GOOGLE_SDK_GO_LOGGING_LEVEL", "debug")
	path := write(t, "stderr", "")
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	stderr := os.Stderr
	os.Stderr = file
	err = listBuckets(t, connect(t, settings{"credentials": key}))
	os.Stderr = stderr
	must(t, errors.Join(err, file.Close()))
	logged, err := os.ReadFile(path)
	must(t, err)
	if len(logged) > 0 {
		t.Errorf("%d lines of requests and replies were logged", strings.Count(string(logged), "\n"))
	}
}

func TestAGatewaysNotFoundIsNotGoogles(t *testing.T) {
	for body, want := range map[string]int{
		`{"error": {"code": 404, "message": "No such bucket."}}`: http.StatusNotFound,
		`{"message": "no Route matched with those values"}`:      0,
		`{"error": "not found"}`:                                 0,
	} {
		c := storageServedBy(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, http.StatusNotFound) })
		if f := faultIn(c, listBuckets(t, c)); f.Status != want {
			t.Errorf("%s gave %+v", body, f)
		}
	}
}

package remote

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"terraform.local/steady/provider/fault"
)

// faultFrom sends one request to a server, or through it if the address is another's.
func faultFrom(t *testing.T, address string, header http.Header, serve http.HandlerFunc) *fault.Fault {
	t.Helper()
	server := httptest.NewServer(serve)
	defer server.Close()
	network := &http.Transport{Proxy: func(*http.Request) (*url.URL, error) { return url.Parse(server.URL) }}
	defer network.CloseIdleConnections()
	client := &http.Client{Transport: Transport(JSONReplies(network, func(_ string, status int) bool { return status == http.StatusOK }))}
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header = header
	response, err := client.Do(request)
	if err == nil {
		_ = response.Body.Close()
		return &fault.Fault{Code: "replied"}
	}
	own, _ := errors.AsType[*fault.Fault](err)
	if f := cmp.Or(own, fault.OfNetwork(err)); f != nil {
		return f
	}
	return &fault.Fault{Code: "plain error"}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestTransportTellsWhetherACallMayHaveRun(t *testing.T) {
	for name, test := range map[string]struct {
		scheme, header string
		serve          http.HandlerFunc
		want           string
	}{
		"whole reply":            {"http", "", answering(200, `{}`), "replied"},
		"the API's own 404":      {"http", "", answering(404, `{"error": {}}`), "replied"},
		"empty reply":            {"http", "", answering(200, ""), fault.CodeNoReply},
		"half a reply":           {"http", "", answering(200, `{"name":`), fault.CodeNoReply},
		"null":                   {"http", "", answering(200, "null"), fault.CodeNoReply},
		"a page in place of 202": {"http", "", answering(202, "<html>Wait</html>"), fault.CodeNoReply},
		"half a 202":             {"http", "", answering(202, `{"id":`), fault.CodeNoReply},
		"an empty 202":           {"http", "", answering(202, ""), "replied"},
		"dropped connection":     {"http", "", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, fault.CodeNoReply},
		"a web server's 404":     {"http", "", answering(404, "<!DOCTYPE html>"), "NotTheAPI"},
		"a proxy that refuses":   {"https", "", answering(403, ""), fault.CodeUnreachable},
		"line break in a header": {"http", "a\nb", answering(200, `{}`), "InvalidHeader"},
	} {
		if f := faultFrom(t, test.scheme+"://api.test/", http.Header{"Note": {test.header}}, test.serve); f.Code != test.want {
			t.Errorf("%s: got %v, want %s", name, f, test.want)
		}
	}
}

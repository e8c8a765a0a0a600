package sandbox

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestProxyServesOnlyTheSandboxsOwnHosts(t *testing.T) {
	s, err := Start(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the proxy dialled out") }))
	defer other.Close()

	for address, fromAWS := range map[string]bool{other.URL: false, "http://123456789012." + s.clouds["aws"].address: true} {
		reply := httptest.NewRecorder()
		s.serveProxy(reply, httptest.NewRequest(http.MethodGet, address+"/", nil))
		if reply.Code != http.StatusForbidden || (reply.Header().Get("X-Amz-Request-Id") != "") != fromAWS {
			t.Errorf("%s: got %d %s", address, reply.Code, reply.Body)
		}
	}
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}

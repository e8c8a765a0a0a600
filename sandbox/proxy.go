package sandbox

import (
	"net/http"
	"strings"
)

// guards send whatever has no endpoint setting to the proxy, which refuses it.
func (s *Sandbox) guards() []string {
	proxy := "http://" + s.proxy.address
	return []string{
		"HTTP_PROXY=" + proxy,
		"HTTPS_PROXY=" + proxy,
		"NO_PROXY=127.0.0.1,localhost",
		"http_proxy=" + proxy,
		"https_proxy=" + proxy,
		"no_proxy=127.0.0.1,localhost",
		"AWS_EC2_METADATA_DISABLED=true",
		"GCE_METADATA_HOST=" + s.proxy.address,
		"CHECKPOINT_DISABLE=1",
	}
}

// serveProxy never dials out. It serves hosts that an SDK made by putting a
// label before a cloud's address, as S3 Control does with the account id.
func (s *Sandbox) serveProxy(w http.ResponseWriter, r *http.Request) {
	for _, site := range s.clouds {
		if r.Method != http.MethodConnect && strings.HasSuffix("."+r.Host, "."+site.address) {
			site.server.Handler.ServeHTTP(w, r)
			return
		}
	}
	http.Error(w, "the sandbox does not reach "+r.Host, http.StatusForbidden)
}

package acceptance

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"terraform.local/steady/internal/acctest"
)

// Storage may answer with no objects and a token, as it does where many were just deleted.
func TestGoogleBucketIsEmptiedPastAnEmptyPage(t *testing.T) {
	c := acctest.New(t)
	const variable = "GOOGLE_STORAGE_CUSTOM_ENDPOINT"
	cloud, err := url.Parse(strings.TrimSuffix(c.Tenant().Getenv(variable), "/storage/v1/"))
	c.Must(err)
	var firstPages atomic.Int64
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/o") || r.URL.Query().Get("pageToken") != "":
			httputil.NewSingleHostReverseProxy(cloud).ServeHTTP(w, r)
		case firstPages.Add(1) > 10:
			http.Error(w, "the first page is asked for again and again", http.StatusBadRequest)
		default:
			_, _ = io.WriteString(w, `{"nextPageToken": "0"}`)
		}
	}))
	defer front.Close()
	dir := c.Dir(gcsBucketConfig("force_destroy = true"))
	dir.Setenv(variable, front.URL+"/storage/v1/")
	c.Apply(dir)
	gcsUpload(t, c, "stray", "bytes")
	c.Destroy(dir)
	if firstPages.Load() == 0 {
		t.Error("no empty page was served")
	}
}

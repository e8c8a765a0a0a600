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

func TestS3BucketIsEmptiedPastAnEmptyPage(t *testing.T) {
	c := acctest.New(t)
	const variable = "AWS_ENDPOINT_URL"
	cloud, err := url.Parse(c.Tenant().Getenv(variable))
	c.Must(err)
	var followed atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if query.Has("versions") && !query.Has("key-marker") {
			_, _ = io.WriteString(w, `<ListVersionsResult><IsTruncated>true</IsTruncated>
				<EncodingType>url</EncodingType><NextKeyMarker>gone+%C3%A9</NextKeyMarker></ListVersionsResult>`)
			return
		}
		if query.Get("key-marker") == "gone é" {
			followed.Store(true)
			query.Del("key-marker") // no key sorts before it, and moto lists nothing after a key that it lacks
			r.URL.RawQuery = query.Encode()
		}
		httputil.NewSingleHostReverseProxy(cloud).ServeHTTP(w, r)
	}))
	defer front.Close()
	dir := c.Dir(strings.Replace(s3Bucket, "var.name", "var.name\nforce_destroy = true", 1))
	dir.Setenv(variable, front.URL)
	c.Apply(dir)
	s3Put(t, c, "stray", "text")
	c.Destroy(dir)
	if !followed.Load() {
		t.Error("the empty page's marker was not followed")
	}
}

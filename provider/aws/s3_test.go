package aws

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/fault"
)

func TestOnlyS3CanSayThatAnObjectIsGone(t *testing.T) {
	const noSuchKey = `<Error><Code>NoSuchKey</Code></Error>`
	for name, test := range map[string]struct {
		id, body, want string
		requests       int
	}{
		"S3":                         {"r-1", noSuchKey, "NotFound", 1},
		"a store with no request id": {"", noSuchKey, "NoSuchKey", 2},
		"a silent proxy":             {"", "", "NotTheAPI", 2},
		"a proxy's page":             {"", "<html><body>Blocked</body></html>", "NotTheAPI", 2},
		"a proxy's broken page":      {"", "<!DOCTYPE html><p>Blocked<br>", "NotTheAPI", 2},
		"a web server":               {"", "404 page not found", "NotTheAPI", 2},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int64
			store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				requests.Add(1)
				w.Header()["X-Amz-Request-Id"] = strings.Fields(test.id)
				w.WriteHeader(http.StatusNotFound)
				_, _ = io.WriteString(w, test.body)
			}))
			defer store.Close()
			c := isolate(t).connect(t, withKeys(values{"endpoints": []values{{"s3": store.URL}}}))
			client, err := clientIn(t.Context(), c, "", "s3", s3.NewFromConfig)
			must(t, err)
			codeOf := func(err error) string {
				own, _ := errors.AsType[*fault.Fault](err)
				return cmp.Or(own, c.Fault(err)).Code
			}

			_, err = client.HeadObject(t.Context(), &s3.HeadObjectInput{Bucket: new("files"), Key: new("a")})
			equal(t, codeOf(err), test.want)
			equal(t, int(requests.Load()), test.requests)
			_, err = client.HeadBucket(t.Context(), &s3.HeadBucketInput{Bucket: new("files")})
			equal(t, codeOf(err), test.want)
			_, err = client.DeleteObject(t.Context(), &s3.DeleteObjectInput{Bucket: new("files"), Key: new("a")})
			equal(t, codeOf(err) == "NotTheAPI", test.want == "NotTheAPI")
		})
	}
}

func TestOnlyAHeadsBadRequestSuggestsAnExpiredToken(t *testing.T) {
	s := isolate(t)
	c := s.connect(t, withKeys(values{"endpoints": []values{{"s3": s.URL}}}))
	client, err := clientIn(t.Context(), c, "", "s3", s3.NewFromConfig)
	must(t, err)
	s.refuseNext(http.StatusBadRequest, "")
	_, err = client.HeadBucket(t.Context(), &s3.HeadBucketInput{Bucket: new("files")})
	equal(t, slices.Contains(c.Fault(err).Aliases, "ExpiredToken"), true)
	s.refuseNext(http.StatusBadRequest, "<Error><Code>BadRequest</Code></Error>")
	_, err = client.DeleteBucketTagging(t.Context(), &s3.DeleteBucketTaggingInput{Bucket: new("files")})
	equal(t, len(c.Fault(err).Aliases), 0)
}

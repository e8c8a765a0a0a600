package remote

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"terraform.local/steady/provider/fault"
)

// JSONReplies wraps the transport of an API that answers in JSON. The SDKs report a reply that breaks off as plain
// text, which would hide that the call ran, and they take anyone's 404 for the API's.
// holdsObject says whether a successful reply must have a body.
func JSONReplies(next http.RoundTripper, holdsObject func(method string, status int) bool) http.RoundTripper {
	return &jsonReplies{next, holdsObject}
}

type jsonReplies struct {
	next        http.RoundTripper
	holdsObject func(method string, status int) bool
}

func (j *jsonReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := j.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := BufferBody(response)
	if err != nil {
		return nil, err
	}
	status, body := response.StatusCode, bytes.TrimSpace(body)
	succeeded := status < http.StatusMultipleChoices
	switch {
	case succeeded && IsHTML(body):
		return nil, fault.Unreadable("is a web page")
	case len(body) == 0 && j.holdsObject(request.Method, status) && !continuesUpload(response.Header):
		return nil, fault.Unreadable("is empty")
	case len(body) > 0 && succeeded && !IsJSONObject(body) && (j.holdsObject(request.Method, status) || body[0] == '{' || string(body) == "null"):
		return nil, fault.Unreadable("is no whole JSON object")
	case (status == http.StatusNotFound || status == http.StatusGone) && !IsJSONObject(body):
		return nil, fault.NotTheAPI(request.URL, status)
	}
	return response, nil
}

// continuesUpload reports the start of a resumable upload, or a chunk of one. Those are answered in headers alone.
func continuesUpload(header http.Header) bool {
	return strings.Contains(header.Get("Location"), "upload_id=") || header.Get("X-Http-Status-Code-Override") != ""
}

// BufferBody reads a reply's body and puts a copy in its place, so that a break in it is an error of the transport.
func BufferBody(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	response.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

// IsJSONObject reports whether a body is one whole JSON object.
func IsJSONObject(body []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) && json.Valid(body)
}

// IsHTML goes by the body, since servers that imitate a cloud label all sorts of things text/html.
func IsHTML(body []byte) bool { return strings.HasPrefix(http.DetectContentType(body), "text/html") }

// NoRedirects is an http.Client's CheckRedirect where the transport signs: a redirect would carry the token to another host.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

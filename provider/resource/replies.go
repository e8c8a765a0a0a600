package resource

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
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
		return nil, Unreadable("is a web page")
	case len(body) == 0 && j.holdsObject(request.Method, status) && !continuesUpload(response.Header):
		return nil, Unreadable("is empty")
	case len(body) > 0 && succeeded && !IsJSONObject(body) && (j.holdsObject(request.Method, status) || body[0] == '{' || string(body) == "null"):
		return nil, Unreadable("is no whole JSON object")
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

// unreadableError is a success that does not say what happened, so the call may or may not have run.
type unreadableError struct{ defect string }

func (e unreadableError) Error() string { return "the reply reports success, but " + e.defect }
func (unreadableError) Unwrap() error   { return io.ErrUnexpectedEOF }

// Unreadable describes such a reply by what is wrong with it, such as "is empty".
// It quotes nothing: a success may hold secrets that we do not know yet.
func Unreadable(defect string) error { return unreadableError{defect} }

// Filled wraps a call that never succeeds with nothing to tell. The SDKs decode an empty body or {} as an object with no
// settings, which would be stored, and then planned away.
func Filled[T any](result T, err error) (T, error) {
	if err == nil && isBlank(reflect.ValueOf(result)) {
		return result, Unreadable("holds no result")
	}
	return result, err
}

func isBlank(result reflect.Value) bool {
	if result = reflect.Indirect(result); !result.IsValid() || result.Kind() != reflect.Struct {
		return !result.IsValid()
	}
	for i := range result.NumField() {
		name := result.Type().Field(i).Name
		if aboutHTTP := name == "ResultMetadata" || name == "ServerResponse"; !aboutHTTP && !result.Field(i).IsZero() {
			return false
		}
	}
	return true
}

// NoRedirects is an http.Client's CheckRedirect where the transport signs: a redirect would carry the token to another host.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

package lifecycle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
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
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	switch status := response.StatusCode; {
	case j.holdsObject(request.Method, status) && !json.Valid(body):
		return nil, fmt.Errorf("the body of the HTTP %d is no whole JSON: %w", status, io.ErrUnexpectedEOF)
	case (status == http.StatusNotFound || status == http.StatusGone) && json.Unmarshal(body, &struct{}{}) != nil:
		return nil, NotTheAPI(request.URL, status)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// codeNotTheAPI marks a "not found" from something other than the API, such as a proxy. Believing it would lose the object.
const codeNotTheAPI = "NotTheAPI"

// NotTheAPI describes such a reply.
func NotTheAPI(asked *url.URL, status int) *Fault {
	return &Fault{Code: codeNotTheAPI, Message: fmt.Sprintf(
		"%s answered %s with an HTTP %d that is not the API's own, and so says nothing of the object. Check the endpoint and the proxy.", asked.Host, asked.Path, status)}
}

// NotFrom describes one that passed for the cloud's until its body was read.
func (f *Fault) NotFrom(cloud string) *Fault {
	return &Fault{Code: codeNotTheAPI, Message: fmt.Sprintf("This HTTP %d is not %s's own, so check the endpoint and the proxy: %s", f.Status, cloud, f.Message)}
}

// NoRedirects is an http.Client's CheckRedirect where the transport signs: a redirect would carry the token to another host.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

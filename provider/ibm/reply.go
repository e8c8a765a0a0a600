package ibm

import (
	"bytes"
	"net/http"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/remote"
)

// refuseBlank makes a lost reply of a read that gets {}. IBM's lists say that they are empty, and its objects never are.
func refuseBlank(next http.RoundTripper) http.RoundTripper {
	return remote.Send(func(request *http.Request) (*http.Response, error) {
		response, err := next.RoundTrip(request)
		if err != nil || !holdsObject(request.Method, response.StatusCode) {
			return response, err
		}
		body, err := remote.BufferBody(response)
		if err == nil && string(bytes.Join(bytes.Fields(body), nil)) == "{}" {
			err = fault.Unreadable("holds no result")
		}
		if err != nil {
			return nil, err
		}
		return response, nil
	})
}

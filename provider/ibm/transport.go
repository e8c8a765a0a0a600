package ibm

import "net/http"

// holdsObject leaves out the writes that answer 200, since some of those have no body.
func holdsObject(method string, status int) bool {
	return status == http.StatusCreated || status == http.StatusOK && method == http.MethodGet
}

// signer adds the access token. The SDK's authenticators can neither be cancelled nor drop a token that was refused,
// and they report IAM's status as the service's, where a 404 would mean that the resource is gone.
type signer struct {
	tokens *tokenSource
	next   http.RoundTripper
}

func (s signer) RoundTrip(request *http.Request) (*http.Response, error) {
	token, err := s.tokens.get(request.Context(), "")
	if err != nil {
		return nil, err
	}
	response, err := s.next.RoundTrip(signed(request, token))
	if err != nil || response.StatusCode != http.StatusUnauthorized {
		return response, err
	}
	fresh, err := s.tokens.get(request.Context(), token)
	if err != nil {
		return nil, err
	}
	if fresh == token {
		return response, nil
	}
	again := signed(request, fresh)
	if request.GetBody != nil {
		if again.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	return s.next.RoundTrip(again)
}

func signed(request *http.Request, token string) *http.Request {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return request
}

package google

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"google.golang.org/api/googleapi"
	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/remote"
)

const codeBadCredentials = "InvalidCredentials"

// rateCodes name a rate quota. The older APIs send them with HTTP 403.
var rateCodes = []string{"RATE_LIMIT_EXCEEDED", "rateLimitExceeded", "userRateLimitExceeded"}

// status is an error as Google's JSON has it, in a reply or in an operation.
type status struct {
	Code    int32
	Status  string
	Message string
	Errors  []struct{ Reason string }
	Details []struct {
		Reason     string            // of an ErrorInfo
		Metadata   map[string]string // likewise
		RetryDelay string            // of a RetryInfo
		Violations []struct{ Type string }
	}
}

// httpStatuses has the HTTP status that each google.rpc code stands for.
var httpStatuses = map[code.Code]int{
	code.Code_CANCELLED: 499, code.Code_UNKNOWN: 500, code.Code_INVALID_ARGUMENT: 400, code.Code_DEADLINE_EXCEEDED: 504,
	code.Code_NOT_FOUND: 404, code.Code_ALREADY_EXISTS: 409, code.Code_PERMISSION_DENIED: 403, code.Code_RESOURCE_EXHAUSTED: 429,
	code.Code_FAILED_PRECONDITION: 400, code.Code_ABORTED: 409, code.Code_OUT_OF_RANGE: 400, code.Code_UNIMPLEMENTED: 501,
	code.Code_INTERNAL: 500, code.Code_UNAVAILABLE: 503, code.Code_DATA_LOSS: 500, code.Code_UNAUTHENTICATED: 401,
}

// fault goes by every name that Google gives the error: its status's name and number, and its reasons old and new.
func (s *status) fault(httpStatus int) *fault.Fault {
	f := &fault.Fault{Status: httpStatus, Message: s.Message, Details: map[string]string{}}
	name := func(name string) {
		if f.Code = cmp.Or(f.Code, name); name != "" && name != f.Code && !slices.Contains(f.Aliases, name) {
			f.Aliases = append(f.Aliases, name)
		}
	}
	name(s.Status)
	if number, known := code.Code_value[s.Status]; known {
		name(strconv.Itoa(int(number)))
	}
	for _, detail := range s.Details {
		name(detail.Reason)
		for _, violation := range detail.Violations {
			name(violation.Type)
		}
		maps.Copy(f.Details, detail.Metadata)
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
			f.RetryAfter = delay
		}
	}
	for _, legacy := range s.Errors {
		name(legacy.Reason)
	}
	return f
}

// Fault translates the error of a call.
func (c *cloud) Fault(err error) *fault.Fault {
	refusal, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return nil
	}
	f := replyFault(refusal)
	switch {
	case f.Status == http.StatusUnauthorized:
		f.Message = "Google does not accept the provider's credentials. " + f.Message
	case f.Status == http.StatusNotFound && refusal.Message == "" && f.Code == "": // Google gives one or the other
		return f.NotFrom("Google")
	}
	return f
}

func replyFault(refusal *googleapi.Error) *fault.Fault {
	var body struct{ Error status }
	_ = json.Unmarshal([]byte(refusal.Body), &body) // a proxy's page is no JSON, and is quoted instead
	body.Error.Message = cmp.Or(body.Error.Message, refusal.Message)
	f := body.Error.fault(refusal.Code)
	if f.Message == "" {
		f.Message, f.QuotesBody = refusal.Body, true
	}
	f.Throttled = isRateLimit(f)
	return f
}

func isRateLimit(f *fault.Fault) bool {
	return f.Status == http.StatusForbidden && f.HasCode(rateCodes...)
}

// signInClient keeps what went wrong with a token request, which the library would flatten into text.
func (c *cloud) signInClient() *http.Client {
	return &http.Client{Transport: remote.Send(func(request *http.Request) (*http.Response, error) {
		response, err := c.network.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		body, err := remote.BufferBody(response)
		switch {
		case err != nil:
			return nil, err
		case response.StatusCode >= http.StatusBadRequest:
			return nil, googleapi.CheckResponse(response)
		case request.Method == http.MethodPost && response.StatusCode == http.StatusOK && !remote.IsJSONObject(body): // a GET may fetch a token as plain text
			return nil, fault.Unreadable("is no whole JSON object")
		}
		return response, nil
	})}
}

// signInFault says that the call itself was never sent, whatever became of the token request. No status of that
// request may pass for the call's own: its 404 is not "the object is gone".
func signInFault(origin string, err error) *fault.Fault {
	_, passing := errors.AsType[*url.Error](err)
	reason := &fault.Fault{Message: err.Error()}
	if refusal, ok := errors.AsType[*googleapi.Error](err); ok {
		passing, reason = refusal.Code >= http.StatusInternalServerError || refusal.Code == http.StatusTooManyRequests, replyFault(refusal)
	}
	message := "cannot sign in to Google with " + origin + ": " + reason.Error()
	if passing {
		return &fault.Fault{Code: fault.CodeUnreachable, Message: message, QuotesBody: reason.QuotesBody}
	}
	return &fault.Fault{Status: http.StatusUnauthorized, Code: codeBadCredentials, Message: message, QuotesBody: reason.QuotesBody}
}

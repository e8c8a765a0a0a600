package google

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"time"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/sim"
)

// failure is one error, which can be told as an HTTP answer or as the end of an operation.
type failure struct {
	code    code.Code
	status  int
	message string
	// reason is an ErrorInfo reason when in capitals, and otherwise a legacy one.
	reason     string
	metadata   object
	retryAfter time.Duration
}

var httpStatus = map[code.Code]int{
	code.Code_CANCELLED: 499, code.Code_UNKNOWN: 500, code.Code_INVALID_ARGUMENT: 400, code.Code_DEADLINE_EXCEEDED: 504,
	code.Code_NOT_FOUND: 404, code.Code_ALREADY_EXISTS: 409, code.Code_PERMISSION_DENIED: 403, code.Code_RESOURCE_EXHAUSTED: 429,
	code.Code_FAILED_PRECONDITION: 400, code.Code_ABORTED: 409, code.Code_OUT_OF_RANGE: 400, code.Code_UNIMPLEMENTED: 501,
	code.Code_INTERNAL: 500, code.Code_UNAVAILABLE: 503, code.Code_DATA_LOSS: 500, code.Code_UNAUTHENTICATED: 401,
}

// usual is the code and the legacy reason that go with an HTTP status when nothing more is known.
var usual = map[int]struct {
	code   code.Code
	reason string
}{
	400: {code.Code_INVALID_ARGUMENT, "invalid"}, 401: {code.Code_UNAUTHENTICATED, "authError"},
	403: {code.Code_PERMISSION_DENIED, "forbidden"}, 404: {code.Code_NOT_FOUND, "notFound"},
	409: {code.Code_ALREADY_EXISTS, "conflict"}, 412: {code.Code_FAILED_PRECONDITION, "conditionNotMet"},
	429: {code.Code_RESOURCE_EXHAUSTED, "rateLimitExceeded"}, 500: {code.Code_INTERNAL, "backendError"},
	501: {code.Code_UNIMPLEMENTED, "notImplemented"}, 502: {code.Code_UNAVAILABLE, "badGateway"},
	503: {code.Code_UNAVAILABLE, "backendError"}, 504: {code.Code_DEADLINE_EXCEEDED, "backendError"},
}

// legacyReasons holds the older twin of each ErrorInfo reason that has one.
var legacyReasons = map[string]string{"SERVICE_DISABLED": "accessNotConfigured", "RATE_LIMIT_EXCEEDED": "rateLimitExceeded"}

func fail(c code.Code, format string, args ...any) *failure {
	return &failure{code: c, status: httpStatus[c], message: fmt.Sprintf(format, args...)}
}

func invalid(format string, args ...any) *failure {
	return fail(code.Code_INVALID_ARGUMENT, format, args...)
}

func notFound(format string, args ...any) *failure {
	return fail(code.Code_NOT_FOUND, format, args...)
}

func denied(format string, args ...any) *failure {
	return fail(code.Code_PERMISSION_DENIED, format, args...)
}

func taken(format string, args ...any) *failure {
	return fail(code.Code_ALREADY_EXISTS, format, args...)
}

func unmet(format string, args ...any) *failure {
	return fail(code.Code_FAILED_PRECONDITION, format, args...)
}

func conditionNotMet() *failure {
	f := unmet("At least one of the pre-conditions you specified did not hold.")
	f.status = http.StatusPreconditionFailed
	return f
}

func asFailure(err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if refusal, ok := errors.AsType[*sim.Error](err); ok { // from a rule
		return fail(cmp.Or(code.Code(code.Code_value[refusal.Code]), code.Code_INVALID_ARGUMENT), "%s", refusal.Message)
	}
	// Not a 5xx, since a fault of the sandbox's own is not worth retrying.
	return unmet("sandbox: %v", err)
}

func (f *failure) Error() string { return f.message }

func (f *failure) because(reason string) *failure {
	f.reason = reason
	return f
}

func (f *failure) hasErrorInfo() bool { return f.reason != "" && f.reason == capital(f.reason) }

// inOperation is the google.rpc.Status form.
func (f *failure) inOperation() object {
	status := object{"code": float64(f.code), "message": f.message}
	var details []any
	if f.hasErrorInfo() {
		info := object{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": f.reason, "domain": "googleapis.com"}
		if f.metadata != nil {
			info["metadata"] = f.metadata
		}
		details = append(details, info)
	}
	if f.retryAfter > 0 {
		details = append(details, object{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": fmt.Sprintf("%.3fs", f.retryAfter.Seconds())})
	}
	if details != nil {
		status["details"] = details
	}
	return status
}

// inAnswer is the body of an HTTP error.
func (f *failure) inAnswer(legacyOnly bool) object {
	body := f.inOperation()
	body["code"] = float64(f.status)
	reason := f.reason
	if f.hasErrorInfo() {
		reason = legacyReasons[reason]
	}
	if !legacyOnly || f.hasErrorInfo() {
		body["status"] = f.code.String()
	}
	if reason == "" && legacyOnly {
		reason = usual[f.status].reason
	}
	if reason != "" {
		body["errors"] = []any{object{"message": f.message, "domain": "global", "reason": reason}}
	}
	return object{"error": body}
}

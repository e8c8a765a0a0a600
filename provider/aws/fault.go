package aws

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/redact"
	"terraform.local/steady/provider/value"
)

// sqsCodes pairs the modelled and the legacy name of an error. Which one arrives depends on a header.
var sqsCodes = [][]string{
	{"QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"},
	{"QueueDeletedRecently", "AWS.SimpleQueueService.QueueDeletedRecently"},
	{"QueueNameExists", "QueueAlreadyExists"},
}

var expiryCodes = []string{"ExpiredToken", "ExpiredTokenException", "InvalidToken", "TokenRefreshRequired"}

// Fault translates an error of the SDK.
func (c *cloud) Fault(err error) *fault.Fault {
	f := replyFault(err)
	if f != nil && (slices.Contains(expiryCodes, f.Code) || slices.Contains(f.Aliases, expiryCodes[0])) {
		c.signer.expired.Store(true) // whatever our clock says, the next attempt needs new credentials
	}
	if setup, failed := errors.AsType[*setupError](err); failed {
		return setup.fault()
	}
	return f
}

// replyFault returns nil if there was no reply.
func replyFault(err error) *fault.Fault {
	response, sent := errors.AsType[*awshttp.ResponseError](err)
	if !sent || response.HTTPStatusCode() == 0 {
		return nil
	}
	f := &fault.Fault{Status: response.HTTPStatusCode(), RequestID: response.ServiceRequestID()}
	refusal, understood := errors.AsType[smithy.APIError](err)
	switch {
	case understood:
		describe(f, refusal.ErrorCode(), refusal.ErrorMessage())
		f.RetryAfter = retryAfter(refusal)
	case f.Status < http.StatusMultipleChoices:
		f.Code, f.Aliases, f.Message = fault.CodeNoReply, []string{fault.CodeUnreadable}, "the reply could not be read: "+response.Err.Error()
	}
	if wrongClock(f.Code, response.Response.Response) {
		f.Code, f.Message = codeWrongClock, "This machine's clock differs from AWS's. "+f.Error()
	}
	if f.Code == "BadRequest" && value.Val(response.Response.Request).Method == http.MethodHead { // S3's reply to a HEAD has no body, and an expired token is the usual cause
		f.Aliases = expiryCodes[:1]
	}
	if region := response.Response.Header.Get("X-Amz-Bucket-Region"); region != "" && f.Status == http.StatusMovedPermanently {
		f.Message = "The bucket is in region " + region + ". Set that as the resource's region, or import with an id that ends in @" + region + "."
	}
	return f
}

// describe fills in what follows from an API's code and message.
func describe(f *fault.Fault, code, message string) {
	f.Code, f.Message = code, withoutEnvironment(message)
	_, f.Throttled = retry.DefaultThrottleErrorCodes[strings.TrimPrefix(code, "KMS.")]
	for _, names := range sqsCodes {
		if slices.Contains(names, code) {
			f.Aliases = names
		}
	}
}

// withoutEnvironment takes out the variables of a function, which Lambda quotes whole when it refuses them. No schema
// marks them sensitive, but they often hold secrets.
func withoutEnvironment(message string) string {
	return regexp.MustCompile(`(?s)String measured:.*|"variables":\{.*\}`).ReplaceAllString(message, redact.Mask)
}

// retryAfter reads the hint that some services put in an error, each in a type of its own.
func retryAfter(refusal smithy.APIError) time.Duration {
	hint := reflect.Indirect(reflect.Indirect(reflect.ValueOf(refusal)).FieldByName("RetryAfterSeconds"))
	switch {
	case hint.CanInt():
		return time.Duration(hint.Int()) * time.Second
	case hint.Kind() == reflect.String:
		seconds, _ := strconv.Atoi(hint.String())
		return time.Duration(seconds) * time.Second
	}
	return 0
}

// replied reports whether an AWS API, and not just the metadata service, refused something.
func replied(err error) bool {
	_, understood := errors.AsType[smithy.APIError](err)
	return understood
}

// setupError is a failure to get or check credentials. The call that needed them was never sent.
type setupError struct {
	summary string
	cause   error
}

func (e *setupError) Error() string { return e.summary + ": " + e.cause.Error() }
func (e *setupError) Unwrap() error { return e.cause }

// fault has no status, and no code that could mean "not found": those would speak of the wrong object.
func (e *setupError) fault() *fault.Fault {
	if inner, nested := errors.AsType[*setupError](e.cause); nested {
		return inner.fault()
	}
	reply := replyFault(e.cause)
	if reply == nil {
		_, unsent := errors.AsType[*smithyhttp.RequestSendError](e.cause)
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](e.cause)
		passes := unsent && !untrusted && !errors.Is(e.cause, http.ErrSchemeMismatch)
		return &fault.Fault{Code: cmp.Or(value.If(passes, fault.CodeUnreachable), "CredentialsError"), Message: e.Error()}
	}
	f := &fault.Fault{Code: reply.Code, Message: e.summary + ": " + reply.Error(), RequestID: reply.RequestID, RetryAfter: reply.RetryAfter}
	switch {
	case reply.Status >= http.StatusInternalServerError, reply.Status == http.StatusTooManyRequests, reply.Code == fault.CodeNoReply:
		f.Code = fault.CodeUnreachable
	case reply.Status == http.StatusNotFound, reply.Code == "":
		f.Code = "CredentialsError"
	}
	return f
}

var unsupportedCodes = []string{"MethodNotAllowed", "NotImplemented", "XNotImplemented", "UnsupportedOperation", "UnknownOperationException"}

// Unsupported reports a call that this region, or a service that imitates AWS, does not have.
func Unsupported(f *fault.Fault) bool {
	return f != nil && (f.Status == http.StatusMethodNotAllowed || f.Status == http.StatusNotImplemented || slices.Contains(unsupportedCodes, f.Code))
}

// Unavailable reports a call that is unsupported or denied, which AWS does not always tell apart.
func Unavailable(f *fault.Fault) bool { return f.Denied() || Unsupported(f) }

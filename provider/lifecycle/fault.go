package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Fault is a failed call, a failed operation or an object in a failed state, in one form for all clouds.
type Fault struct {
	Kind       Kind
	Status     int // HTTP status, or the one that an operation's code stands for
	Code       string
	Aliases    []string // other names that the cloud gives the same error; rules match these too
	Message    string
	RequestID  string
	RetryAfter time.Duration
	Throttled  bool              // a rate quota refused the call, though not with HTTP 429
	QuotesBody bool              // Message ends in a whole body that is not the API's own, such as a proxy's page
	Details    map[string]string // for rule conditions
	missing    bool
}

// Kind says where a fault came from.
type Kind int

// The kinds of fault.
const (
	FailedCall Kind = iota
	FailedOperation
	FailedState
)

// Codes of the faults that come with no reply.
const (
	CodeUnreachable = "ConnectionFailed" // nothing was sent
	CodeNoReply     = "ConnectionLost"   // the call may have run
)

// CodeUnreadable is an alias of CodeNoReply, for a success whose body is empty, cut or not the API's.
const CodeUnreadable = "UnreadableReply"

func (f *Fault) Error() string {
	if f.Code == "" {
		return f.reason()
	}
	return f.Code + ": " + f.reason()
}

func (f *Fault) reason() string {
	switch {
	case strings.TrimSpace(f.Message) != "":
		return f.Message
	case f.Status != 0:
		return fmt.Sprintf("%s; the cloud gave no further reason", http.StatusText(f.Status))
	}
	return "the cloud gave no reason"
}

// NotFound is what a read or find returns when the object is not there.
func NotFound(format string, args ...any) error {
	return &Fault{Code: "NotFound", Message: fmt.Sprintf(format, args...), missing: true}
}

// unclear reports whether the call may have taken effect although it failed. A throttled one never ran, whatever its status.
func (f *Fault) unclear() bool {
	return f.Kind == FailedCall && !f.throttled() && (f.Code == CodeNoReply || f.Status >= http.StatusInternalServerError)
}

func (f *Fault) throttled() bool {
	return f != nil && f.Kind == FailedCall && (f.Throttled || f.Status == http.StatusTooManyRequests)
}

// faultOf returns nil for an error that did not come from the cloud or the way there.
func faultOf(cloud Cloud, err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if fault := cloud.Fault(err); fault != nil {
		return fault
	}
	network, isNetwork := errors.AsType[*net.OpError](err)
	request, isRequest := errors.AsType[*url.Error](err)
	unsent, isUnsent := errors.AsType[unsentError](err)
	unreadable, isUnreadable := errors.AsType[unreadableError](err)
	switch {
	case isUnreadable:
		return &Fault{Code: CodeNoReply, Aliases: []string{CodeUnreadable}, Message: unreadable.Error()}
	case errors.Is(err, errStalled):
		return &Fault{Code: CodeNoReply, Message: errStalled.Error()}
	case isUnsent && isRequest && !isSetupError(request):
		return &Fault{Code: CodeUnreachable, Message: "no connection was made: " + unsent.Error()}
	case isNetwork && (network.Op == "dial" || network.Op == "proxyconnect"):
		return &Fault{Code: CodeUnreachable, Message: network.Error()}
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded), isRequest && request.Timeout():
		return &Fault{Code: CodeNoReply, Message: "the cloud did not answer in time"}
	case isNetwork, errors.Is(err, io.ErrUnexpectedEOF), isRequest && !isSetupError(request):
		return &Fault{Code: CodeNoReply, Message: "the connection broke before the reply: " + err.Error()}
	}
	return nil
}

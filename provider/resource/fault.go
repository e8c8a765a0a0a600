package resource

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"

	"terraform.local/steady/provider/fault"
)

// faultOf returns nil for an error that did not come from the cloud or the way there.
func faultOf(cloud Cloud, err error) *fault.Fault {
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		return f
	}
	if f := cloud.Fault(err); f != nil {
		return f
	}
	network, isNetwork := errors.AsType[*net.OpError](err)
	request, isRequest := errors.AsType[*url.Error](err)
	unsent, isUnsent := errors.AsType[unsentError](err)
	unreadable, isUnreadable := errors.AsType[unreadableError](err)
	switch {
	case isUnreadable:
		return &fault.Fault{Code: fault.CodeNoReply, Aliases: []string{fault.CodeUnreadable}, Message: unreadable.Error()}
	case errors.Is(err, errStalled):
		return &fault.Fault{Code: fault.CodeNoReply, Message: errStalled.Error()}
	case isUnsent && isRequest && !isSetupError(request):
		return &fault.Fault{Code: fault.CodeUnreachable, Message: "no connection was made: " + unsent.Error()}
	case isNetwork && (network.Op == "dial" || network.Op == "proxyconnect"):
		return &fault.Fault{Code: fault.CodeUnreachable, Message: network.Error()}
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded), isRequest && request.Timeout():
		return &fault.Fault{Code: fault.CodeNoReply, Message: "the cloud did not answer in time"}
	case isNetwork, errors.Is(err, io.ErrUnexpectedEOF), isRequest && !isSetupError(request):
		return &fault.Fault{Code: fault.CodeNoReply, Message: "the connection broke before the reply: " + err.Error()}
	}
	return nil
}

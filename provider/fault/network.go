package fault

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
)

// ErrStalled ends a request or a reply that has stopped moving.
var ErrStalled = errors.New("the transfer made no progress for a minute")

type unsentError struct{ error }

func (e unsentError) Unwrap() error { return e.error }

// Unsent marks a failure that came before there was a connection, such as a proxy's refusal or a broken handshake.
func Unsent(err error) error { return unsentError{err} }

// OfNetwork translates a failure on the way to the cloud or back, and returns nil for any other error.
func OfNetwork(err error) *Fault {
	network, isNetwork := errors.AsType[*net.OpError](err)
	request, isRequest := errors.AsType[*url.Error](err)
	unsent, isUnsent := errors.AsType[unsentError](err)
	unreadable, isUnreadable := errors.AsType[unreadableError](err)
	switch {
	case isUnreadable:
		return &Fault{Code: CodeNoReply, Aliases: []string{CodeUnreadable}, Message: unreadable.Error()}
	case errors.Is(err, ErrStalled):
		return &Fault{Code: CodeNoReply, Message: ErrStalled.Error()}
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

// isSetupError reports a request that no retry can help: a bad address, or a server that we cannot trust.
func isSetupError(request *url.Error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](request)
	address, err := url.Parse(request.URL)
	return untrusted || err != nil || address.Host == "" || errors.Is(request, http.ErrSchemeMismatch)
}

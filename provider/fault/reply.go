package fault

import (
	"fmt"
	"io"
	"net/url"
)

// codeNotTheAPI marks a "not found" from something other than the API, such as a proxy. Believing it would lose the object.
const codeNotTheAPI = "NotTheAPI"

// NotTheAPI describes such a reply.
func NotTheAPI(asked *url.URL, status int) *Fault {
	return &Fault{Code: codeNotTheAPI, Message: fmt.Sprintf(
		"%s answered %s with an HTTP %d that is not the API's own, and so says nothing of the object. Check the endpoint and the proxy.", asked.Host, asked.Path, status)}
}

// NotFrom describes one that passed for the cloud's until its body was read.
func (f *Fault) NotFrom(cloud string) *Fault {
	return &Fault{Code: codeNotTheAPI, QuotesBody: f.QuotesBody, Message: fmt.Sprintf("This HTTP %d is not %s's own, so check the endpoint and the proxy: %s", f.Status, cloud, f.Message)}
}

// unreadableError is a success that does not say what happened, so the call may or may not have run.
type unreadableError struct{ defect string }

func (e unreadableError) Error() string { return "the reply reports success, but " + e.defect }
func (unreadableError) Unwrap() error   { return io.ErrUnexpectedEOF }

// Unreadable describes such a reply by what is wrong with it, such as "is empty".
// It quotes nothing: a success may hold secrets that we do not know yet.
func Unreadable(defect string) error { return unreadableError{defect} }

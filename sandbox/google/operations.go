package google

import (
	"time"

	"terraform.local/steady/sandbox/raw"
)

const kindOperation = "google/operation"

var operations = &kind{
	name: kindOperation, generic: []string{"Get"},
	locate: func(r *request) string { return r.api.id() + " " + r.name },
}

// work is what a long-running operation does when its time is up.
type work struct {
	takes time.Duration
	// finish makes the change and returns the operation's response.
	finish func() (object, error)
	// failed, if set, leaves behind what the cloud leaves after a fault or an error of finish.
	failed func(*failure)
}

// operate stores and returns op, the first form of an operation that does w.
func (r *request) operate(op object, w work) object {
	id := r.api.id() + " " + text(op, "name")
	r.save(kindOperation, id, op)
	injected := r.injectedEnd()
	r.store.After(w.takes, func() {
		done := raw.Clone(op)
		done["done"] = true
		var response object
		err := injected
		if err == nil {
			response, err = w.finish()
		}
		if err == nil {
			done["response"] = response
		} else {
			done["error"] = asFailure(err).inOperation()
			if w.failed != nil {
				w.failed(asFailure(err))
			}
		}
		r.save(kindOperation, id, done)
	})
	return op
}

// typed returns a copy of o as a google.protobuf.Any.
func typed(message string, o object) object {
	o = public(o)
	o["@type"] = "type.googleapis.com/" + message
	return o
}

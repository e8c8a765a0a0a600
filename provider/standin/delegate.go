package standin

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"terraform.local/steady/provider/standin/official"
	"terraform.local/steady/provider/standin/wire"
)

// delegate is the official provider behind one stand-in. It starts, and is configured, when a call first needs it.
type delegate struct {
	executable  string
	log         io.Writer
	needsSchema bool

	mutex   sync.Mutex // held while it starts and is configured
	process atomic.Pointer[official.Process]
	pending *wire.Message // the configuration that it has yet to get
	refusal *wire.Message // its answer to that, if it failed
	ended   bool
}

func (d *delegate) configureLater(request wire.Message) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.pending = &request
}

func (d *delegate) refusedBlock() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.refusal != nil
}

// ready returns the process, with what it said of its configuration if this call gave it that.
func (d *delegate) ready(ctx context.Context) (_ *official.Process, configured wire.Message, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	process, configured := d.process.Load(), wire.Configure.Response()
	switch {
	case d.ended:
		return nil, configured, errors.New("the provider is shutting down")
	case d.refusal != nil:
		configured.Report(wire.Error, "The official provider could not be configured", d.refusal.Errors()[0].Text("summary"))
	case process == nil:
		if process, err = official.Start(d.executable, d.log); err != nil {
			return nil, configured, err
		}
		if d.process.Store(process); d.needsSchema {
			_, err = process.Call(ctx, wire.GetSchema, wire.GetSchema.Request())
		}
	}
	if err == nil && d.pending != nil {
		if configured, err = process.Call(ctx, wire.Configure, *d.pending); err == nil {
			d.pending = nil
		}
		if configured.Failed() {
			d.refusal = &configured
		}
	}
	return process, configured, err
}

func (d *delegate) call(ctx context.Context, method wire.Method, request wire.Message) (wire.Message, error) {
	response := method.Response()
	process, configured, err := d.ready(ctx)
	if err == nil && (!configured.Failed() || !response.Reports()) {
		response, err = process.Call(ctx, method, request)
	} else if method == wire.Apply { // with no state in the answer, Terraform would forget the object
		response.Copy("new_state", request, "prior_state")
		response.Copy("private", request, "planned_private")
		response.Copy("new_identity", request, "planned_identity")
	}
	if configured.Has("diagnostics") && response.Reports() {
		response.SetList("diagnostics", append(configured.List("diagnostics"), response.List("diagnostics")...))
	}
	return response, err
}

// interrupt passes Ctrl-C on, if there is a process to hear it.
func (d *delegate) interrupt(ctx context.Context) {
	if process := d.process.Load(); process != nil {
		_, _ = process.Call(ctx, wire.Stop, wire.Stop.Request()) // each call under way gives its own error
	}
}

func (d *delegate) end() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if process := d.process.Load(); process != nil && !d.ended {
		process.End()
	}
	d.ended = true
}

package resource

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
)

// SignsIn is a Cloud that can try its credentials ahead of the calls that need them.
type SignsIn interface {
	// SignIn returns nil also if the credentials are not known yet.
	SignIn(ctx context.Context, d *Data) error
}

// entrance is one cloud's sign-in, which all its resources share.
type entrance struct {
	trying  *semaphore.Weighted // guards tried and refusal
	tried   bool
	refusal error

	telling sync.Mutex
	told    map[string]bool // the reasons that an error has given in full; true once one has failed the run too
}

func (d *Data) entrance() *entrance {
	return d.session.entrances.get(d.resource.Policy, func() *entrance {
		return &entrance{trying: semaphore.NewWeighted(1), told: map[string]bool{}}
	})
}

// signInError is a failure that every resource of the cloud would meet.
type signInError struct{ error }

func (e signInError) Unwrap() error { return e.error }

// signIn tries the credentials once for all resources, under the rules.
func (d *Data) signIn(ctx context.Context) error {
	cloud, signsIn := d.Cloud().(SignsIn)
	if !signsIn {
		return nil
	}
	e := d.entrance()
	if e.trying.Acquire(ctx, 1) != nil {
		return &fault.Fault{Message: "Still waiting to sign in."}
	}
	defer e.trying.Release(1)
	if !e.tried {
		err := d.Call(ctx, "signing in", func(ctx context.Context) error { return cloud.SignIn(ctx, d) })
		if ctx.Err() != nil { // the next resource may have more time
			return err
		}
		if e.tried = true; err != nil {
			e.refusal = signInError{err}
		}
	}
	return e.refusal
}

// blameSignIn gives the credentials' failure in place of an error that follows from it.
func (d *Data) blameSignIn(ctx context.Context, err error) error {
	if f := d.Fault(err); f != nil && f.Code != fault.CodeUnreachable && ctx.Err() == nil { // no connection was retried already
		return cmp.Or(d.signIn(ctx), err)
	}
	return err
}

// credentialsFault returns what tells one failure of the credentials from another, or "" for any other error.
func (d *Data) credentialsFault(err error) string {
	if _, refused := errors.AsType[signInError](err); refused {
		return "sign-in"
	}
	if f := d.Fault(err); f != nil && f.Status == http.StatusUnauthorized {
		return f.Error()
	}
	return ""
}

// tellOnce shortens an error about the credentials that another resource has given. It also reports whether the run
// is sure to fail for it, which a data source's error does not settle: in a check block that is only a warning.
func (d *Data) tellOnce(err error) (runFails bool, _ error) {
	reason := d.credentialsFault(err)
	if reason == "" {
		return false, err
	}
	e := d.entrance()
	e.telling.Lock()
	defer e.telling.Unlock()
	stopped, told := e.told[reason]
	e.told[reason], runFails = stopped || !d.resource.DataSource, stopped && !d.resource.DataSource
	if told {
		err = errors.New("the provider could not sign in, as another error explains")
	}
	return runFails, err
}

// API returns the SDK package that the resource is read with.
func (d *Data) API() string { return d.resource.Read[0].API }

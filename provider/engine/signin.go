package engine

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/session"
)

func (op *operation) access() *session.SignIn { return op.Session.SignIn(op.Resource.Policy.Cloud) }

// signIn tries the credentials once for all resources, under the rules.
func signIn(ctx context.Context, o *object) error {
	return o.access().Once(ctx, func() error {
		return o.Call(ctx, "signing in", func(ctx context.Context) error { return o.Cloud().SignIn(ctx, o.Data, o.Resource.Read[0].API) })
	})
}

// blameSignIn gives the credentials' failure in place of an error that follows from it.
func blameSignIn(ctx context.Context, o *object, err error) error {
	if f := o.Fault(err); f != nil && f.Code != fault.CodeUnreachable && ctx.Err() == nil { // no connection was retried already
		return cmp.Or(signIn(ctx, o), err)
	}
	return err
}

// reportedError is one that reportSignInOnce leaves as it is.
type reportedError struct{ error }

// reportSignInOnce shortens an error about the credentials that another resource has given. It also reports whether the
// run has failed for it. A data source's error does not count: in a check block that is only a warning.
func reportSignInOnce(o *object, err error) (runFailed bool, _ error) {
	var reason string
	if reported, is := errors.AsType[reportedError](err); is {
		return false, reported.error
	} else if _, refused := errors.AsType[session.SignInError](err); refused {
		reason = "sign-in"
	} else if f := o.Fault(err); f != nil && f.Status == http.StatusUnauthorized {
		reason = f.Error()
	} else {
		return false, err
	}
	repeated, runFailed := o.access().Report(reason, !o.Resource.DataSource)
	if repeated {
		err = errors.New("the provider could not sign in, as another error explains")
	}
	return runFailed && !o.Resource.DataSource, err
}

package ibm

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"strconv"

	"github.com/IBM/go-sdk-core/v5/core"

	"terraform.local/steady/provider/remote"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// Reply keeps the result and the error of an SDK call. A reply with no body gives an empty result, never a nil pointer.
func Reply[T any](result T, response *core.DetailedResponse, err error) (T, error) {
	if value := reflect.ValueOf(&result).Elem(); value.Kind() == reflect.Pointer && value.IsNil() {
		value.Set(reflect.New(value.Type().Elem()))
	}
	return result, NoReply(response, err)
}

// NoReply keeps the error of an SDK call that has no result. The older SDK packages leave the refusal out of their
// errors, so it is put back.
func NoReply(response *core.DetailedResponse, err error) error {
	if _, kept := errors.AsType[*core.HTTPProblem](err); kept || err == nil || value.Val(response).StatusCode < http.StatusMultipleChoices {
		return err
	}
	problem := &core.IBMProblem{Summary: err.Error(), Component: new(core.ProblemComponent)} // errors.Is needs a component
	return &core.HTTPProblem{IBMProblem: problem, Response: response}
}

// Ask makes a side call of a hook, under the rules. Its "not found" is a plain error: it says nothing of the resource.
func Ask[T any](ctx context.Context, d *resource.Data, call string, send func(context.Context) (T, *core.DetailedResponse, error)) (result T, err error) {
	err = d.Call(ctx, call, func(ctx context.Context) (err error) {
		result, err = Reply(send(ctx))
		return err
	})
	if d.IsNotFound(err) {
		return result, errors.New(call + ": " + err.Error())
	}
	return result, err
}

// Pager is a list in the SDKs' usual shape. It moves on only after a page has been read.
type Pager[T any] interface {
	HasNext() bool
	GetNextWithContext(context.Context) ([]T, error)
}

// All reads a whole list. A fault on a later page repeats only that page.
func All[T any](ctx context.Context, d *resource.Data, call string, pager Pager[T]) (all []T, _ error) {
	pages := 0
	err := resource.Paged(ctx, d, call, func(string) ([]T, string, error) {
		items, err := pager.GetNextWithContext(ctx)
		pages++
		return items, value.If(pager.HasNext(), strconv.Itoa(pages)), err
	}).Each(func(item T) bool {
		all = append(all, item)
		return true
	})
	return all, err
}

// Once reads what does not change during a run, such as the catalog, a single time for all resources.
func Once[T any](d *resource.Data, key string, read func() (T, error)) (T, error) {
	return remote.Cached(&cloudOf(d).facts, key, read)
}

// Search looks through what Once has read. It reads again before it believes fault.NotFound, which then becomes a
// plain error: it says nothing of the resource.
func Search[T any](ctx context.Context, d *resource.Data, name string, search func() (T, error)) (result T, err error) {
	err = d.Confirm(ctx, name, func(context.Context) (err error) {
		if result, err = search(); d.IsNotFound(err) {
			cloudOf(d).facts.Clear()
		}
		return err
	})
	if d.IsNotFound(err) {
		return result, errors.New(d.Fault(err).Message)
	}
	return result, err
}

package spectest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/sandbox/sim"
)

// patience bounds one apply. A refusal that is retried for longer is no clear error.
const patience = time.Minute

// valuesTrial tries a type's arguments on the objects that one of its examples describes.
type valuesTrial struct {
	*trial
	client    *client
	newConfig func(name string) map[string]any
	base      map[string]any // the example's configuration, and
	object    instance       // the object made from it, while no case has changed it
}

// Values checks that the cloud holds what is written. Each argument is created with its zero, false or empty value,
// changed to that, and removed. For an argument that no read returns, it can only check that the next plan is empty.
func Values(t *testing.T, typeName string) {
	t.Helper()
	r := &valuesTrial{trial: begin(t, typeName, false)}
	r.Tenant() // a live run would take hours
	r.client = newClient(r.resource, r.settings())
	r.object = r.client.none()
	arguments, excused := argumentsOf(r.resource.Schema(), nil), maps.Clone(r.Values)
	bases := r.bases()
	for _, a := range arguments {
		if i := baseFor(a, bases); i >= 0 {
			bases[i].arguments = append(bases[i].arguments, a)
		} else if r.Values[a.path[0]] == "" {
			t.Errorf("no example has the block around %s; add one to %s", a, example.VariantsFile)
		} else {
			delete(excused, a.path[0])
		}
	}
	for _, base := range bases {
		if len(base.arguments) > 0 {
			r.step("try %d arguments on %s", len(base.arguments), base.name)
			r.newConfig = r.evaluate(base)
		}
		for _, a := range base.arguments {
			if err := r.try(a); err != nil && r.Values[a.String()] == "" {
				t.Errorf("%s of %s:\n%v", a, base.name, err)
			} else if err != nil {
				delete(excused, a.String())
			}
		}
		r.discard(&r.object)
	}
	for path := range excused {
		t.Errorf("test.yaml excuses %s, which does not fail", path)
	}
}

// baseFor finds a base that sets the argument or, failing that, has the block around it.
func baseFor(a argument, bases []*base) int {
	having := func(path []string) int {
		return slices.IndexFunc(bases, func(b *base) bool { return writes(b.subject, path) })
	}
	if i := having(a.path); i >= 0 {
		return i
	}
	return having(a.path[:len(a.path)-1])
}

func (r *valuesTrial) try(a argument) error {
	var errs []error
	note := func(what string, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", what, err))
		}
	}
	note("created with its zero value", r.createWithZero(a))
	note("changed to its zero value", r.changeTo(a, a.zero()))
	if !a.Required {
		note("removed", r.changeTo(a, nil))
	}
	return errors.Join(errs...)
}

func (r *valuesTrial) createWithZero(a argument) error {
	read, err := r.createOnce(a, a.zero())
	if err != nil || read == nil || r.cloudChooses(a, a.zero()) {
		return err
	}
	if r.checkHeld(a, read, a.zero()) == nil { // a new object has nothing to reset
		return nil
	}
	return r.checkHeld(a, read, r.expected(a, a.zero(), read))
}

// changeTo takes nil for a removal.
func (r *valuesTrial) changeTo(a argument, v any) error {
	if r.object.state.IsNull() {
		r.base = r.newConfig(scenario.NewName())
		r.object = r.create(r.base)
	}
	config, before := a.with(r.base, v), attributesOf(r.object.state)
	if reflect.DeepEqual(a.values(config), a.values(r.base)) {
		return nil
	}
	planned, err := r.client.plan(r.t.Context(), r.object, config)
	if err != nil || planned.action == replaced { // the new object is the one that is created with the value
		return nil
	}
	read := before
	if planned.action != unchanged {
		var refused bool
		defer r.discard(&r.object)
		if r.object, refused, err = r.carryOut(a, planned); err != nil {
			return value.If(!refused || v == nil && r.canCreate(a, v), err)
		}
		if read, err = r.settled(&r.object, config); err != nil {
			return err
		}
	}
	switch removal := r.resource.Removals[a.String()]; {
	case v == nil && removal.Action == value.Keep:
		return r.checkHeld(a, read, value.First(a.values(before)))
	case !r.cloudChooses(a, v):
		err := r.checkHeld(a, read, r.expected(a, v, read))
		return value.If(err != nil && r.canCreate(a, v), err)
	case slices.ContainsFunc(a.values(r.base), func(written any) bool { return written != nil }) && !r.cannotChange(a):
		return r.checkChosenAgain(a, v, before, read)
	}
	return nil
}

// cloudChooses reports whether writing the value, or nil for none, leaves it to the cloud what it holds.
func (r *valuesTrial) cloudChooses(a argument, v any) bool {
	switch removal := r.resource.Removals[a.String()]; {
	case value.IsBlock(a.Schema):
		return v != nil || a.Computed
	case removal.Action != 0:
		return removal.Action == value.Reset && removal.To == ""
	}
	return a.Computed && (v == nil || isText(a) || a.ForceNew && !isScalar(a))
}

// cannotChange reports a computed argument whose removal must not make a new object, or that is no setting of the cloud's.
func (r *valuesTrial) cannotChange(a argument) bool {
	var ofContent []string
	if c := r.resource.Content; c != nil {
		ofContent = slices.Concat(c.Arguments(), c.Hashes, c.Triggers)
	}
	inherited := slices.ContainsFunc(r.resource.Inherited, func(i resource.Inherited) bool { return i.Name == a.String() })
	return a.ForceNew || inherited || slices.Contains(ofContent, a.String())
}

func (r *valuesTrial) expected(a argument, v any, read map[string]any) any {
	to := r.resource.Removals[a.String()].To
	switch {
	case v != nil && isScalar(a) && !isText(a):
		return v
	case to != "":
		state, err := configOf(r.client.schema, r.client.shape, read)
		r.Must(err)
		formatted := value.NewSettings(r.client.schema, state).Format(to).String()
		if isScalar(a) {
			return formatted
		}
		return []any{formatted}
	}
	return a.Default
}

func (r *valuesTrial) checkHeld(a argument, read map[string]any, want any) error {
	for _, held := range a.values(read) {
		if entries, isMap := held.(map[string]any); isMap && a.DiffSuppressFunc != nil {
			maps.DeleteFunc(entries, func(key string, value any) bool { return a.DiffSuppressFunc("."+key, text(value), "", nil) })
		}
		if value.IsBlock(a.Schema) && !holdsArguments(a, held) {
			continue
		}
		emptyText := isText(a) && a.Default != nil && isEmpty(held) // as written, where unset would be the default
		if value.IsBlock(a.Schema) && want == nil || !emptyText && !reflect.DeepEqual(held, want) && !sameValue(a.Schema, want, held) {
			return fmt.Errorf("the cloud holds %v, want %v", held, want)
		}
	}
	return nil
}

// holdsArguments reports blocks in which something is on. Some APIs keep one that is off in place of none.
func holdsArguments(block argument, held any) bool {
	root := map[string]any{"block": held}
	return slices.ContainsFunc(argumentsOf(inside(block.Schema), []string{"block"}), func(a argument) bool {
		return !value.IsBlock(a.Schema) && slices.ContainsFunc(a.values(root), func(value any) bool { return !isEmpty(value) })
	})
}

// checkChosenAgain accepts a value that stayed only if a new object of the same configuration gets it too.
func (r *valuesTrial) checkChosenAgain(a argument, value any, before, read map[string]any) error {
	if !reflect.DeepEqual(a.values(before), a.values(read)) {
		return nil
	}
	fresh, err := r.createOnce(a, value)
	if chosen := a.values(fresh); fresh != nil && !sameChoice(a, chosen, a.values(read)) {
		return fmt.Errorf("the cloud still holds %v, where a new object gets %v; see on_remove", a.values(read), chosen)
	}
	return err
}

// canCreate reports whether the value makes a valid configuration. An update need not reach one that is not.
func (r *valuesTrial) canCreate(a argument, value any) bool {
	fresh, err := r.createOnce(a, value)
	return fresh != nil || err != nil
}

// createOnce returns what a new object with the value holds, or nil if it is refused.
func (r *valuesTrial) createOnce(a argument, v any) (map[string]any, error) {
	config := a.with(r.newConfig(scenario.NewName()), v)
	planned, err := r.client.plan(r.t.Context(), r.client.none(), config)
	if err != nil {
		return nil, nil // a refusal at plan time does no harm
	}
	r.discard(&r.object) // some types have room for only one
	made, refused, err := r.carryOut(a, planned)
	defer r.discard(&made)
	if err != nil {
		return nil, value.If(!refused, err)
	}
	return r.settled(&made, config)
}

func sameChoice(a argument, first, second []any) bool {
	return slices.EqualFunc(first, second, func(x, y any) bool {
		return len(differences("", value.Schema{"value": a.Schema}, map[string]any{"value": x}, map[string]any{"value": y}, nil)) == 0
	})
}

// carryOut applies a change. refused says that the error is a clear one: it came at once, and from no fault of the cloud's.
func (r *valuesTrial) carryOut(a argument, planned *change) (_ instance, refused bool, _ error) {
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	earlier := len(r.Tenant().Calls())
	object, err := r.client.apply(ctx, planned)
	if err == nil {
		return object, false, nil
	}
	broke := slices.ContainsFunc(r.Tenant().Calls()[earlier:], func(call sim.Call) bool { return call.Status >= http.StatusInternalServerError })
	summary, _, _ := strings.Cut(err.Error(), "Call:")
	r.t.Logf("%s: %s", a, strings.Join(strings.Fields(summary), " "))
	return object, ctx.Err() == nil && !broke, err
}

// settled reads the object afresh, and requires an empty plan.
func (r *valuesTrial) settled(object *instance, config map[string]any) (read map[string]any, _ error) {
	refreshed, err := r.client.refresh(r.t.Context(), *object)
	if err != nil {
		return nil, err
	}
	*object, read = refreshed, attributesOf(refreshed.state)
	planned, err := r.client.plan(r.t.Context(), refreshed, config)
	if err == nil && planned.action != unchanged {
		err = fmt.Errorf("the next plan is not empty: %s", planned)
	}
	return read, err
}

func (r *valuesTrial) create(config map[string]any) instance {
	r.t.Helper()
	planned, err := r.client.plan(r.t.Context(), r.client.none(), config)
	r.Must(err)
	object, err := r.client.apply(r.t.Context(), planned)
	r.Must(err)
	object, err = r.client.refresh(r.t.Context(), object)
	r.Must(err)
	return object
}

// discard destroys an object. One that is protected stays, and goes with the tenant.
func (r *valuesTrial) discard(object *instance) {
	if object.state.IsNull() {
		return
	}
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	planned, err := r.client.plan(ctx, *object, nil)
	if err == nil {
		_, err = r.client.apply(ctx, planned)
	}
	if *object = r.client.none(); err != nil {
		r.t.Logf("an object stays: %v", err)
	}
}

func isText(a argument) bool { return a.Type == schema.TypeString }

func isScalar(a argument) bool {
	return a.Type != schema.TypeList && a.Type != schema.TypeSet && a.Type != schema.TypeMap
}

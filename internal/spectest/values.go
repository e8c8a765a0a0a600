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
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
	"terraform.local/steady/sandbox/sim"
)

// patience bounds one apply. A refusal that is retried for longer is no clear error.
const patience = time.Minute

// valuesTrial tries a type's arguments on the objects that one of its examples describes.
type valuesTrial struct {
	*trial
	client    *client
	newConfig func() map[string]any
	base      map[string]any // the example's configuration, and
	object    instance       // the object made from it, while no case has changed it
}

// Values checks that the cloud holds what is written. Each argument that an example reaches is created with its zero,
// false or empty value, changed to that, and removed.
func Values(t *testing.T, typeName string) {
	t.Helper()
	r := &valuesTrial{trial: begin(t, typeName, false)}
	r.client = newClient(r.resource, map[string]any{
		"access_key": r.Tenant().Getenv("AWS_ACCESS_KEY_ID"), "secret_key": r.Tenant().Getenv("AWS_SECRET_ACCESS_KEY"),
		"access_token": r.Tenant().Google().AccessToken, "project": r.GoogleProject, "ibmcloud_api_key": r.Tenant().Getenv("IC_API_KEY"),
	})
	r.object = r.client.none()
	byExample := r.assign(argumentsOf(r.resource.Schema(), nil))
	excused := maps.Clone(r.Exceptions.Values)
	for _, name := range slices.Sorted(maps.Keys(byExample)) {
		r.newConfig = r.evaluate(r.Configs[name])
		for _, a := range byExample[name] {
			if err := r.try(a); err != nil && r.Exceptions.Values[a.String()] == "" {
				t.Errorf("%s of %s.tf:\n%v", a, name, err)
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

// assign gives each argument to an example that sets it or, failing that, has the block around it.
func (r *valuesTrial) assign(arguments []argument) map[string][]argument {
	byExample := map[string][]argument{}
	var unreached []argument
	for _, a := range arguments {
		if name := r.exampleWith(a.path); name != "" {
			byExample[name] = append(byExample[name], a)
		} else if name := r.exampleWith(a.path[:len(a.path)-1]); name != "" {
			byExample[name] = append(byExample[name], a)
		} else {
			unreached = append(unreached, a)
		}
	}
	r.t.Logf("%d arguments; no example has the block around %d: %v", len(arguments), len(unreached), unreached)
	return byExample
}

func (r *valuesTrial) exampleWith(path []string) string {
	for _, name := range []string{example.Full, example.Changed, example.Minimal} {
		if config, exists := r.Configs[name]; exists {
			if _, subject := r.parse(config); writes(subject.Body(), path) {
				return name
			}
		}
	}
	return ""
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
	config := a.with(r.newConfig(), a.zero())
	planned, err := r.client.plan(r.t.Context(), r.client.none(), config)
	if err != nil {
		return nil // a refusal at plan time does no harm
	}
	r.discard(&r.object) // some types have room for only one
	made, refused, err := r.carryOut(a, planned)
	defer r.discard(&made)
	if err != nil {
		return convert.If(!refused, err)
	}
	read, err := r.settled(&made, config)
	if err != nil || r.cloudChooses(a, a.zero()) {
		return err
	}
	return r.checkHeld(a, read, r.expected(a, a.zero(), read))
}

// changeTo takes nil for a removal.
func (r *valuesTrial) changeTo(a argument, value any) error {
	if r.object.state.IsNull() {
		r.base = r.newConfig()
		r.object = r.create(r.base)
	}
	config, before := a.with(r.base, value), attributesOf(r.object.state)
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
			return convert.If(!refused || value == nil, err)
		}
		if read, err = r.settled(&r.object, config); err != nil {
			return err
		}
	}
	switch removal := r.resource.Removals[a.String()]; {
	case value == nil && removal.Action == convert.Keep:
		return r.checkHeld(a, read, convert.First(a.values(before)))
	case !r.cloudChooses(a, value):
		return r.checkHeld(a, read, r.expected(a, value, read))
	case slices.ContainsFunc(a.values(r.base), func(written any) bool { return written != nil }) && !r.cannotChange(a):
		return r.checkChosenAgain(a, value, before, read)
	}
	return nil
}

// cloudChooses reports whether writing the value, or nil for none, leaves it to the cloud what it holds.
func (r *valuesTrial) cloudChooses(a argument, value any) bool {
	switch removal := r.resource.Removals[a.String()]; {
	case convert.IsBlock(a.Schema):
		return value != nil || a.Computed
	case removal.Action != 0:
		return removal.Action == convert.Reset && removal.To == ""
	}
	return a.Computed && (value == nil || isText(a) || a.ForceNew && !isScalar(a))
}

// cannotChange reports a computed argument whose removal must not make a new object, or that is no setting of the cloud's.
func (r *valuesTrial) cannotChange(a argument) bool {
	var ofContent []string
	if c := r.resource.Content; c != nil {
		ofContent = slices.Concat(c.Arguments(), c.Triggers)
	}
	inherited := slices.ContainsFunc(r.resource.Inherited, func(i lifecycle.Inherited) bool { return i.Name == a.String() })
	return a.ForceNew || inherited || slices.Contains(ofContent, a.String())
}

func (r *valuesTrial) expected(a argument, value any, read map[string]any) any {
	to := r.resource.Removals[a.String()].To
	switch {
	case value != nil && isScalar(a) && !isText(a):
		return value
	case to != "":
		state, err := configOf(r.client.schema, r.client.shape, read)
		r.Must(err)
		formatted := convert.NewSettings(r.client.schema, state).Format(to).String()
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
		if convert.IsBlock(a.Schema) && !holdsArguments(a, held) {
			continue
		}
		emptyText := isText(a) && a.Default != nil && isEmpty(held) // as written, where unset would be the default
		if convert.IsBlock(a.Schema) && want == nil || !emptyText && !reflect.DeepEqual(held, want) && !sameValue(a.Schema, want, held) {
			return fmt.Errorf("the cloud holds %v, want %v", held, want)
		}
	}
	return nil
}

// holdsArguments reports blocks in which something is on. Some APIs keep one that is off in place of none.
func holdsArguments(block argument, held any) bool {
	root := map[string]any{"block": held}
	return slices.ContainsFunc(argumentsOf(inside(block.Schema), []string{"block"}), func(a argument) bool {
		return !convert.IsBlock(a.Schema) && slices.ContainsFunc(a.values(root), func(value any) bool { return !isEmpty(value) })
	})
}

// checkChosenAgain accepts a value that stayed only if a new object of the same configuration gets it too.
func (r *valuesTrial) checkChosenAgain(a argument, value any, before, read map[string]any) error {
	if !reflect.DeepEqual(a.values(before), a.values(read)) {
		return nil
	}
	r.discard(&r.object)
	planned, err := r.client.plan(r.t.Context(), r.client.none(), a.with(r.newConfig(), value))
	if err != nil {
		return nil // it cannot be left out
	}
	fresh, refused, err := r.carryOut(a, planned)
	defer r.discard(&fresh)
	if err != nil {
		return convert.If(!refused, err)
	}
	if chosen := a.values(attributesOf(fresh.state)); !sameChoice(a, chosen, a.values(read)) {
		return fmt.Errorf("the cloud still holds %v, where a new object gets %v; see on_remove", a.values(read), chosen)
	}
	return nil
}

func sameChoice(a argument, first, second []any) bool {
	return slices.EqualFunc(first, second, func(x, y any) bool {
		return len(differences("", convert.Schema{"value": a.Schema}, map[string]any{"value": x}, map[string]any{"value": y}, nil)) == 0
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
		err = fmt.Errorf("the next plan is not empty: %s", strings.Join(differences("", r.client.schema, attributesOf(planned.planned), read, nil), "; "))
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

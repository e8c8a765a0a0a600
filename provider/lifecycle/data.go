package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"

	"terraform.local/steady/provider/convert"
)

type phase string

const (
	planning   phase = "plan"
	creating   phase = "create"
	refreshing phase = "read"
	updating   phase = "update"
	deleting   phase = "delete"
)

// Data is one resource during one plan, create, read, update or delete: its values, and the way to its cloud.
type Data struct {
	*convert.Object
	*task
	statuses []Status
	complete bool // all read steps have run
}

// task is what a Data shares with the copies that reads fill.
type task struct {
	resource *Resource
	schema   convert.Schema
	session  *Session
	phase    phase
	began    time.Time
	timeout  time.Duration

	step       *Step
	operation  *Operation
	seen       *Data             // the latest read since the latest write
	replied    map[string]bool   // attributes from a write's reply, which a lagging read must not undo
	answers    sync.Map          // the shared reads that it has asked for
	place      *place            // in the queue of its lock, while it writes
	owner      map[string]string // provider settings in the identity in state
	token      string
	replies    replyLog
	recoveries []string
	noting     sync.Mutex // parts of an upload recover side by side
	plan       planner
}

// Cloud returns the resource's cloud, for its package to narrow.
func (d *Data) Cloud() Cloud { return d.session.clouds[d.resource.Policy.Cloud]() }

// ID returns the id, which is empty until the object exists.
func (d *Data) ID() string { return d.String("id") }

// Creating reports whether this is the create of a new object, or its plan.
func (d *Data) Creating() bool { return d.Old("id").IsZero() && d.phase != refreshing }

// Refreshing reports whether this is a refresh, an import or a data source's read, and so not the read after a write.
func (d *Data) Refreshing() bool { return d.phase == refreshing }

// Began returns when this operation started.
func (d *Data) Began() time.Time { return d.began }

// Token returns an idempotency token that stays the same across the resends of a write.
func (d *Data) Token() string {
	d.token = cmp.Or(d.token, uuid.NewString())
	return d.token
}

// ReplyHeader returns the headers of the latest reply, such as an ETag that the SDK does not pass on.
func (d *Data) ReplyHeader() http.Header { return d.replies.latest().header }

// Fault translates an error, and returns nil if it did not come from the cloud or the way there.
func (d *Data) Fault(err error) *Fault {
	if err == nil {
		return nil
	}
	f := faultOf(d.Cloud(), err)
	if f != nil && f.Status != 0 && f.Kind == FailedCall {
		latest, filled := d.replies.latest(), *f // a copy: shared reads share their faults too
		filled.RequestID, filled.RetryAfter = cmp.Or(f.RequestID, latest.requestID), max(f.RetryAfter, latest.retryAfter())
		return &filled
	}
	return f
}

func (d *Data) fork() *Data { return &Data{Object: d.Clone(), task: d.task} }

// prepare fills in what the provider block supplies.
func (d *Data) prepare(ctx context.Context) error {
	for _, argument := range d.resource.Inherited {
		if d.Is(argument.Name) {
			continue
		}
		value, err := d.inherited(ctx, argument)
		if err != nil {
			return err
		}
		if value == "" && d.schema[argument.Name].ForceNew {
			return fmt.Errorf("%s is not set: set it here, or set %s in the provider block", argument.Name, argument.Variable)
		}
		d.SetString(argument.Name, value)
	}
	return d.loadVariables(ctx)
}

func (d *Data) inherited(ctx context.Context, argument Inherited) (string, error) {
	if value, holder := d.heldInForm(argument.Name); holder != "" {
		return value, nil
	}
	value, err := d.variable(ctx, argument.Variable)
	return cmp.Or(value, argument.Fallback), err
}

// heldInForm finds an argument's value inside another that the user wrote. It is empty while that one is unknown.
func (d *Data) heldInForm(name string) (value, holder string) {
	for _, form := range d.resource.Forms {
		if !slices.Contains(form.Template.Names(), name) || !d.Configured(form.Name) && !d.Refreshing() {
			continue
		}
		if parts := d.fork(); !d.Known(form.Name) {
			return "", form.Name
		} else if parts.Parse(form.Template, d.String(form.Name)) {
			return parts.String(name), form.Name
		}
	}
	return "", ""
}

func (d *Data) loadVariables(ctx context.Context) error {
	for _, name := range d.resource.Variables {
		value, err := d.variable(ctx, name)
		if err != nil {
			return err
		}
		d.SetString(name, value)
	}
	return nil
}

func (d *Data) variable(ctx context.Context, name string) (value string, err error) {
	err = d.consult(ctx, "looking up the provider's "+name, func(ctx context.Context) (err error) {
		value, err = d.Cloud().Variable(ctx, d, name)
		return err
	})
	return value, err
}

// consult asks the cloud's package something that it mostly knows without a call, and applies the rules if one fails.
func (d *Data) consult(ctx context.Context, name string, ask func(context.Context) error) error {
	if err := ask(ctx); d.Fault(err) == nil {
		return err
	}
	return d.Call(ctx, name, ask)
}

// generateNames runs once for a create, so that every attempt sends the same name.
func (d *Data) generateNames() {
	for name, prefix := range d.resource.Generated {
		if !d.Is(name) {
			d.SetString(name, id.PrefixedUniqueId(cmp.Or(d.String(prefix), id.UniqueIdPrefix)))
		}
	}
}

func (v Derived) value(d *Data) convert.Value { return v.As.Decode(d.Format(v.Template)) }

// derive fills in the attributes that follow from others.
func (d *Data) derive() {
	for _, derived := range d.resource.Derived {
		d.Set(derived.Name, derived.value(d))
	}
	for name, prefix := range d.resource.Generated {
		if match := regexp.MustCompile(`^(.*)\d{18}[0-9a-f]{8}(\.\w+)?$`).FindStringSubmatch(d.String(name)); match != nil {
			d.SetString(prefix, match[1])
		}
	}
}

// deriveAhead fills in those that are still empty and already follow, since a call may need one, such as an ARN.
func (d *Data) deriveAhead() {
	for _, derived := range d.resource.Derived {
		if !d.Is(derived.Name) {
			d.Fill(derived.Name, derived.value(d))
		}
	}
}

func (d *Data) assignID() { d.Fill("id", d.Format(d.resource.ID)) }

// arguments lists what a configuration sets or a step sends, less what the steps in except send.
func (d *Data) arguments(sent []string, except []*Step) (names []string) {
	for name, s := range d.schema {
		if (convert.IsArgument(s) || slices.Contains(sent, name)) && !d.followsContent(name) &&
			!slices.ContainsFunc(except, func(step *Step) bool { return slices.Contains(step.Fields, name) }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

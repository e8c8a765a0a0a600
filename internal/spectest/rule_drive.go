package spectest

import (
	"bytes"
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/sandbox/sim"
)

// shortTimeout holds a rule's long pause to half of it.
const shortTimeout = 12 * time.Second

// ruleTrial takes a type's examples to where a rule's call is made. It drives the provider in process, and the subject
// alone, so nothing else can meet the fault.
type ruleTrial struct {
	*trial
	rule   Rule
	client *client
	// object is the subject, made from written.
	object  instance
	written map[string]any
}

// encounter is the operation during which the fault fired.
type encounter struct {
	phase     string
	decisions []acctest.Decision
	warnings  []string
	err       error
}

func (r *ruleTrial) isCall(call sim.Call) bool {
	return call.Service == r.rule.Fault.Service && call.Call == r.rule.Fault.Call
}

// drive returns nil if the fault never fired.
func (r *ruleTrial) drive() *encounter {
	r.t.Helper()
	for _, phase := range r.rule.Phases {
		starts := r.Names()
		if phase == "update" {
			starts = starts[min(1, len(starts)-1):][:1] // from full.tf, the updates visit all the others
		}
		for _, name := range starts {
			r.step("%s, starting from %s.tf", phase, name)
			r.start(phase)
			r.use(name)
			if met := r.reach(phase); met != nil {
				return met
			}
			r.destroyAll()
			r.Name = scenario.NewName() // a cloud may keep the old one
		}
	}
	return nil
}

func (r *ruleTrial) start(phase string) {
	shortened := *r.resource
	if limits := &shortened.Timeouts; r.rule.LongPause {
		*map[string]*time.Duration{"create": &limits.Create, "read": &limits.Read, "update": &limits.Update, "delete": &limits.Delete}[phase] = shortTimeout
	}
	r.client = newClient(&shortened, r.settings())
	r.object, r.config = r.client.none(), ""
}

// use keeps the earlier example's parents, which the subject may need until it has been updated.
func (r *ruleTrial) use(name string) {
	r.t.Helper()
	_, subject := r.parse(r.Configs[name])
	r.written = r.evaluate(&base{config: r.withBlocksOf(r.config, r.Configs[name]), subject: subject.Body()})(r.Name)
}

func (r *ruleTrial) reach(phase string) *encounter {
	r.t.Helper()
	if r.DataSource {
		return r.armed(phase, func(ctx context.Context) error { return r.client.read(ctx, r.written) })
	}
	if phase == "create" {
		return r.armed(phase, r.applying(r.plan(r.written)))
	}
	r.Must(r.applying(r.plan(r.written))(r.t.Context()))
	switch phase {
	case "read":
		return r.armed(phase, r.refresh)
	case "update":
		return r.reachUpdate()
	}
	return r.armed(phase, r.applying(r.plan(nil)))
}

func (r *ruleTrial) reachUpdate() *encounter {
	r.t.Helper()
	for _, name := range []string{example.Changed, example.Minimal, example.Full} {
		if _, exists := r.Configs[name]; !exists {
			continue
		}
		r.step("go to %s.tf, with new code", name)
		r.writeNewCode()
		r.use(name)
		if planned := r.plan(r.written); planned.action == replaced {
			r.Must(r.applying(r.plan(nil))(r.t.Context()))
			r.Must(r.applying(r.plan(r.written))(r.t.Context()))
		} else if met := r.armed("update", r.applying(planned)); met != nil {
			return met
		}
	}
	return nil
}

// plan takes nil for a destroy.
func (r *ruleTrial) plan(written map[string]any) *change {
	r.t.Helper()
	planned, err := r.client.plan(r.t.Context(), r.object, written)
	r.Must(err)
	return planned
}

func (r *ruleTrial) applying(planned *change) func(context.Context) error {
	return func(ctx context.Context) (err error) {
		r.object, err = r.client.apply(ctx, planned)
		return err
	}
}

func (r *ruleTrial) refresh(ctx context.Context) (err error) {
	r.object, err = r.client.refresh(ctx, r.object)
	return err
}

func (r *ruleTrial) destroyAll() {
	r.t.Helper()
	if !r.object.state.IsNull() {
		r.Must(r.applying(r.plan(nil))(r.t.Context()))
	}
	r.Destroy(r.dir)
}

// armed runs an operation with the fault armed for it alone. If the fault does not fire, the operation must succeed.
func (r *ruleTrial) armed(phase string, operation func(context.Context) error) *encounter {
	r.t.Helper()
	once := r.rule.Fault
	once.Times = 1
	injection := r.Tenant().Inject(once)
	var log bytes.Buffer
	r.client.warnings = nil
	err := operation(tflog.SetField(tflogtest.RootLogger(r.t.Context(), &log), "tf_resource_type", r.Type))
	r.Tenant().ClearFaults()
	if injection.Fired() > 0 {
		return &encounter{phase, acctest.Decisions(log.String()), r.client.warnings, err}
	}
	if err != nil {
		r.t.Fatalf("the %s failed before the fault fired: %v", phase, err)
	}
	return nil
}

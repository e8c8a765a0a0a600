package sim

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Tenants is every tenant of one sandbox.
type Tenants struct {
	// OnFault, if set, hears of each call that a fault hits, as it fires.
	OnFault func(Call)

	mu  sync.Mutex
	all []*Tenant
}

// New adds a tenant. The first is number 1, the default one.
func (ts *Tenants) New() *Tenant {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := &Tenant{
		Number:   len(ts.all) + 1,
		onFault:  ts.OnFault,
		limiters: map[string]*rate.Limiter{},
		answers:  map[string]answers{},
	}
	ts.all = append(ts.all, t)
	return t
}

// Get returns the tenant with that number, or nil.
func (ts *Tenants) Get(number int) *Tenant {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if number < 1 || number > len(ts.all) {
		return nil
	}
	return ts.all[number-1]
}

// Tenant is one isolated customer of all three clouds. Each cloud derives its
// credentials and account ids from Number.
type Tenant struct {
	Number int

	onFault func(Call)
	states  sync.Map

	mu       sync.Mutex
	faults   []*Injection
	refuse   func(Call) *Error
	calls    []Call
	timing   Timing
	quotas   bool
	limiters map[string]*rate.Limiter
	writes   int
	answers  map[string]answers
}

// StateOf returns the tenant's one value of type T, built on first use. A
// cloud keeps its stores and fixtures in a type of its own.
func StateOf[T any](t *Tenant, build func() *T) *T {
	once, _ := t.states.LoadOrStore((*T)(nil), sync.OnceValue(build))
	return once.(func() *T)()
}

// Inject arms a fault; earlier ones are tried first. It panics on one that
// does not Validate.
func (t *Tenant) Inject(f Fault) *Injection {
	if err := f.Validate(); err != nil {
		panic("sim: bad fault: " + err.Error())
	}
	injection := &Injection{Fault: f, dice: rand.New(rand.NewPCG(f.Seed, 0))}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = append(t.faults, injection)
	return injection
}

// RefuseWhen has decide see each call that no injected fault hits, and answers
// with the error that it returns, if any. It sees one call at a time, and must
// not use the tenant. Nil removes it.
func (t *Tenant) RefuseWhen(decide func(Call) *Error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.refuse = decide
}

// ClearFaults disarms every injected fault.
func (t *Tenant) ClearFaults() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = nil
}

func (t *Tenant) fire(r *Request, kinds []Kind) *Fault {
	now := time.Now()
	var fault *Fault
	t.mu.Lock()
	for _, i := range t.faults {
		if slices.Contains(kinds, i.Fault.Kind) && i.Fault.selects(r) && i.due(now) {
			fault = new(i.Fault)
			break
		}
	}
	if fault == nil && t.refuse != nil && slices.Contains(kinds, Refuse) {
		if e := t.refuse(r.logEntry(now, 0)); e != nil {
			fault = &Fault{Kind: Refuse, Status: e.Status, Code: e.Code, Message: e.Message, RetryAfter: e.RetryAfter}
		}
	}
	t.mu.Unlock()
	if fault == nil {
		return nil
	}
	r.fired = fault
	if t.onFault != nil {
		t.onFault(r.logEntry(now, 0))
	}
	return fault
}

package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

// Tenant is one customer of all the clouds, with objects, faults, timing and a
// call log of its own.
type Tenant struct {
	*sim.Tenant
	sandbox *Sandbox
}

// NewTenant adds a tenant that shares nothing with the others.
func (s *Sandbox) NewTenant() *Tenant { return &Tenant{Tenant: s.tenants.New(), sandbox: s} }

// Env lists the NAME=value pairs that point Steady, the official providers and
// the clouds' SDKs at this tenant, and keep them on loopback. It panics if the
// sandbox's scratch folder cannot be written, as after Close.
func (t *Tenant) Env() []string {
	env := t.sandbox.guards()
	for _, name := range t.sandbox.cloudNames() {
		more, err := t.sandbox.clouds[name].cloud.Env(t.Tenant)
		if err != nil {
			panic(fmt.Sprintf("sandbox: preparing %s credentials: %v", name, err))
		}
		env = append(env, more...)
	}
	return env
}

// Getenv returns one value of Env, or "".
func (t *Tenant) Getenv(name string) string {
	for _, pair := range t.Env() {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// Objects lists what the tenant's users made and is still alive, sorted by kind
// and id. It adds nothing to the call log and meets no faults.
func (t *Tenant) Objects(ctx context.Context) ([]sim.Object, error) {
	var all []sim.Object
	for name, site := range t.sandbox.clouds {
		objects, err := site.cloud.Objects(ctx, t.Tenant)
		if err != nil {
			return nil, fmt.Errorf("listing %s objects: %w", name, err)
		}
		all = append(all, objects...)
	}
	slices.SortFunc(all, func(a, b sim.Object) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return all, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

// permission is the right to make one call about one variant. All variants share the calls that name none.
type permission struct{ owner, call string }

// qualified matches a name with a version or an alias after it.
var qualified = regexp.MustCompile(anyName.String() + `:[$\w]+$`)

func permissionFor(c sim.Call) permission {
	p := permission{ownerOfCall(c), c.Service + " " + c.Call}
	// AWS grants these apart from the same call on the object itself.
	if c.Query.Has("Qualifier") || c.Query.Has("versionId") || qualified.MatchString(c.Target) {
		p.call += " on a version"
	}
	return p
}

// mostRefusals is how often one call may be refused. After that it passes, so that a retry loop fails the check at once.
const mostRefusals = 8

// limits are what Steady is put under.
type limits struct {
	// permissions refuses the calls that the official provider did not make.
	permissions bool
	// outage answers the first attempt of each write with a 503.
	outage bool
}

// gate applies limits to the calls of one phase.
type gate struct {
	limits
	granted map[permission]bool
	// refusals counts by permission and target, and failed holds the writes that had their 503.
	refusals map[attempt]int
	failed   map[attempt]bool
}

type attempt struct {
	permission
	target string
}

func newGate(l limits, official []sim.Call) *gate {
	g := &gate{limits: l, granted: map[permission]bool{}, refusals: map[attempt]int{}, failed: map[attempt]bool{}}
	for _, c := range official {
		g.granted[permissionFor(c)] = true
	}
	return g
}

func (g *gate) decide(c sim.Call) *sim.Error {
	a := attempt{permissionFor(c), c.Target}
	if g.permissions && !g.granted[a.permission] {
		// Many variants may share a call that names none, so its count says nothing.
		if g.refusals[a]++; g.refusals[a] <= mostRefusals || a.owner == "" {
			return &sim.Error{Status: http.StatusForbidden, Message: "The caller is not authorized to perform " + c.Call}
		}
	}
	if g.outage && c.Access == sim.Write && !g.failed[a] {
		g.failed[a] = true
		return &sim.Error{Status: http.StatusServiceUnavailable, Message: "The service is unavailable"}
	}
	return nil
}

// refused lists the calls about an owner that were refused more often than the count.
func (g *gate) refused(owner string, count int) string {
	calls := map[string]bool{}
	for a, n := range g.refusals {
		if a.owner == owner && n > count {
			calls[a.call] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(calls)), ", ")
}

// restrict puts each phase under the limits, and reports the variants that Steady then fails on.
func (t *trial) restrict(official *life, l limits) func(*workspace, phase) judge {
	return func(w *workspace, p phase) judge {
		g := newGate(l, official.Calls[p.name])
		w.tenant.RefuseWhen(g.decide)
		step := p.name
		if l.outage {
			step += " with a 503"
		}
		return func(running []*variant, failed failures) {
			w.tenant.RefuseWhen(nil)
			if shared := g.refused("", 0); shared != "" {
				t.report.note(inPermissions, t.cloud, step+": refused "+shared)
			}
			for _, v := range running {
				switch refused, repeated := g.refused(v.name, 0), g.refused(v.name, mostRefusals); {
				case failed[v.name] != "":
					t.report.judge(inPermissions, v.String(), p.where(v), fmt.Sprintf("%s: fails without [%s]: %s", step, refused, failed[v.name]))
				case repeated != "":
					t.report.judge(inPermissions, v.String(), p.where(v), fmt.Sprintf("%s: keeps trying %s", step, repeated))
				case refused != "":
					t.report.note(inPermissions, v.String(), step+": passes without "+refused)
				}
			}
		}
	}
}

// proveOutages checks that each write met its 503.
func (t *trial) proveOutages(own *life) error {
	outages := 0
	for _, p := range phases {
		hit := map[attempt]bool{}
		for _, c := range own.Calls[p.name] {
			a := attempt{permissionFor(c), c.Target}
			if c.Fault != nil && c.Status == http.StatusServiceUnavailable {
				hit[a] = true
				outages++
			} else if c.Access == sim.Write && c.Fault == nil && !hit[a] {
				return fmt.Errorf("%s met no 503", c)
			}
		}
	}
	if outages == 0 && slices.ContainsFunc(t.samples, func(s sample) bool { return !s.examples.DataSource }) {
		return errors.New("no write met a 503")
	}
	t.report.progress(fmt.Sprintf("%s: answer %d writes with a 503", t, outages))
	return nil
}

// proveGate checks that a create fails when its write is not granted.
func (w *workspace) proveGate(ctx context.Context, official *life, control []*variant) error {
	if len(control) == 0 {
		return nil
	}
	reads := slices.DeleteFunc(slices.Clone(official.Calls[creating.name]), func(c sim.Call) bool { return c.Access == sim.Write })
	g := newGate(limits{permissions: true}, reads)
	w.tenant.RefuseWhen(g.decide)
	failed, err := w.runSubjects(ctx, control, creating.do, creating.arguments)
	w.tenant.RefuseWhen(nil)
	if err == nil && len(failed) == 0 && g.refused(control[0].name, mostRefusals) == "" {
		err = errors.New("the refusals did not fire: " + control[0].title + " was created with no right to write")
	}
	return err
}

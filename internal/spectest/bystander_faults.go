package spectest

import (
	"net/http"
	"slices"

	"terraform.local/steady/sandbox/sim"
)

// trouble is what goes wrong with one call.
type trouble struct {
	name   string
	faults []sim.Fault // in the order in which they fire
}

var (
	unavailable = sim.Fault{Kind: sim.Refuse, Status: http.StatusServiceUnavailable, Times: 1}
	lost        = sim.Fault{Kind: sim.Lost, Status: http.StatusServiceUnavailable, Times: 1}
	denied      = sim.Fault{Kind: sim.Refuse, Status: http.StatusForbidden, Times: 1}
	forbidden   = sim.Fault{Kind: sim.Refuse, Status: http.StatusForbidden}
	// An outage outlasts the retries. It has a status of its own, so that shortOutages leaves a 503 to the usual rules.
	outage       = sim.Fault{Kind: sim.Refuse, Status: http.StatusGatewayTimeout}
	shortOutages = map[string]any{"status": outage.Status, "within": "1ms"}

	// lag hides the bystander from every look ahead of the create.
	lag = trouble{"lag", []sim.Fault{{Kind: sim.Missing}}}

	lookTroubles = []trouble{
		{"no fault", nil},
		{"one 503", []sim.Fault{unavailable}},
		{"one 403", []sim.Fault{denied}},
		{"503, then 403", []sim.Fault{unavailable, denied}},
		{"403 throughout", []sim.Fault{forbidden}},
		{"an outage", []sim.Fault{outage}},
	}
	createTroubles = []trouble{
		{"no fault", nil},
		{"a 503 after it ran", []sim.Fault{lost}},
		{"one 403", []sim.Fault{denied}},
		{"503, then 403", []sim.Fault{unavailable, denied}},
		{"an outage", []sim.Fault{outage}},
		{"one 503", []sim.Fault{unavailable}},
	}
)

func (t trouble) has(faults ...sim.Fault) bool {
	return slices.ContainsFunc(t.faults, func(fault sim.Fault) bool { return slices.Contains(faults, fault) })
}

// passes reports trouble that retries get past.
func (t trouble) passes() bool { return !t.has(denied, forbidden, outage) }

// endpoint is a call as the sandbox names it.
type endpoint struct{ service, call string }

func endpointOf(call sim.Call) endpoint { return endpoint{call.Service, call.Call} }

// arm returns the injection that fires first, if there is one. Lag lasts for the given number of calls.
func (t trouble) arm(tenant *sim.Tenant, at endpoint, calls int) (first []*sim.Injection) {
	for i, fault := range t.faults {
		if fault.Service, fault.Call = at.service, at.call; fault.Kind == sim.Missing {
			fault.Times = calls
		}
		if injection := tenant.Inject(fault); i == 0 {
			first = append(first, injection)
		}
	}
	return first
}

func anyFired(injections []*sim.Injection) bool {
	return slices.ContainsFunc(injections, func(injection *sim.Injection) bool { return injection.Fired() > 0 })
}

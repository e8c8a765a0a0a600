package main

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"terraform.local/steady/sandbox/sim"
)

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomFaults aims at the calls that a stage makes when nothing goes wrong. All of them pass: a read lags for at most
// two calls in a row, since an object that stays hidden for longer cannot be told from one that is not there.
func randomFaults(random *rand.Rand, calls []sim.Call) (faults []sim.Fault) {
	writes := slices.DeleteFunc(slices.Clone(calls), func(call sim.Call) bool { return call.Access != sim.Write })
	lagging := map[string]bool{}
	for range 3 + random.IntN(6) {
		call := pick(random, calls...)
		if len(writes) > 0 && random.IntN(3) == 0 {
			call = pick(random, writes...)
		}
		fault := sim.Fault{Service: call.Service, Call: call.Call, Skip: pick(random, 0, 0, 0, 1, 2), Times: 1 + random.IntN(2)}
		kinds := []sim.Kind{sim.Refuse, sim.Drop, sim.Delay, sim.Unreadable}
		if call.Access == sim.Write {
			kinds = append(kinds, sim.Lost, sim.Lost, sim.Lost)
		} else if mayLag(call) && !lagging[call.Service+call.Call] {
			kinds = append(kinds, sim.Missing, sim.Missing, sim.Stale)
		}
		switch fault.Kind = pick(random, kinds...); fault.Kind {
		case sim.Refuse:
			if fault.Status = pick(random, 429, 500, 502, 503, 504); fault.Status == 429 && random.IntN(4) == 0 {
				fault.RetryAfter = time.Second
			}
		case sim.Lost:
			fault.Status = pick(random, 0, 500, 503, 504)
		case sim.Delay:
			fault.Delay = time.Duration(1+random.IntN(200)) * time.Millisecond
		case sim.Unreadable:
			fault.Body = pick(random, sim.CutBody, sim.HTMLBody, "null")
			if call.Access == sim.Write { // to some of AWS's reads, an empty body means that nothing is set
				fault.Body = pick(random, sim.CutBody, sim.HTMLBody, sim.EmptyBody)
			}
		case sim.Missing, sim.Stale:
			lagging[call.Service+call.Call] = true
		}
		faults = append(faults, fault)
	}
	return faults
}

// randomStall costs a minute, so a seed has one at most. The examples' uploads fit into a socket's buffer and so cannot stall.
func randomStall(random *rand.Rand, calls []sim.Call) sim.Fault {
	call := pick(random, calls...)
	if again := pick(random, calls...); call.Access != sim.Write {
		call = again
	}
	return sim.Fault{Service: call.Service, Call: call.Call, Kind: sim.Stall, Times: 1}
}

// ambiguous leaves the provider unable to tell whether the selected call ran.
func ambiguous(random *rand.Rand, call sim.Fault) sim.Fault {
	call.Times = 1 + random.IntN(2)
	switch call.Kind = pick(random, sim.Refuse, sim.Drop, sim.Lost, sim.Lost, sim.Unreadable); call.Kind {
	case sim.Refuse:
		call.Status = http.StatusServiceUnavailable
	case sim.Lost:
		call.Status = pick(random, 0, http.StatusServiceUnavailable)
	}
	return call
}

// bystanderFaults spoil the look ahead of a create, and then its reply. A look that lags says that the name is free,
// which only a creation time can disprove.
func bystanderFaults(random *rand.Rand, c creation) (faults []sim.Fault) {
	spoil := random.IntN(5)
	for _, look := range c.looks {
		switch {
		case spoil == 0:
			look.Kind, look.Status, look.Times = sim.Refuse, http.StatusServiceUnavailable, 1+random.IntN(3)
		case spoil == 1:
			look = refused(look)
		case spoil == 2:
			look.Until = c.create.Call
			look = refused(look)
		case spoil == 3 && c.hasTime:
			look.Kind, look.Times, look.Until = sim.Missing, 1+random.IntN(2), c.create.Call
		default:
			continue
		}
		faults = append(faults, look)
	}
	return append(faults, ambiguous(random, c.create))
}

// mayLag spares S3's lists, which AWS documents as strongly consistent, and IBM's catalog, which no user writes to.
func mayLag(call sim.Call) bool {
	if call.Service == "globalcatalogv1" {
		return false
	}
	return call.Access == sim.Get || call.Access == sim.List && call.Service != "s3"
}

func randomTiming(random *rand.Rand) sim.Timing {
	brief := func() time.Duration { return time.Duration(random.IntN(3)*random.IntN(150)) * time.Millisecond }
	return sim.Timing{Operation: brief(), Deployment: brief(), Provision: brief(), Order: brief(), Propagation: brief()}
}

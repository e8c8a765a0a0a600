package main

import (
	"math/rand/v2"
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
		kinds := []sim.Kind{sim.Refuse, sim.Drop, sim.Delay}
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
		case sim.Missing, sim.Stale:
			lagging[call.Service+call.Call] = true
		}
		faults = append(faults, fault)
	}
	return faults
}

// mayLag spares S3's lists, which AWS documents as strongly consistent.
func mayLag(call sim.Call) bool {
	return call.Access == sim.Get || call.Access == sim.List && call.Service != "s3"
}

func randomTiming(random *rand.Rand) sim.Timing {
	brief := func() time.Duration { return time.Duration(random.IntN(3)*random.IntN(150)) * time.Millisecond }
	return sim.Timing{Operation: brief(), Deployment: brief(), Provision: brief(), Order: brief(), Propagation: brief()}
}

package engine

import (
	"math/rand/v2"
	"testing"
)

// Whatever happens to a write, only an attempt that may have run is adopted, and only one that did makes an object ours.
func TestOwnershipFollowsFromTheState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p, everLost, everAccepted := progress{name: nameState(random.IntN(3))}, false, false
		for range 12 {
			switch before := p.state; random.IntN(5) {
			case 0:
				p.loseReply(errServer)
				everLost = true
				equal(t, "state after a lost reply", p.state, max(before, ambiguous))
			case 1:
				p.accept()
				everAccepted = true
			case 2:
				p.rollBack()
				everAccepted = false
			case 3:
				p.disown()
				everAccepted = false
			case 4:
				p.restart()
				everLost, everAccepted = false, false
			}
			if p.provable(true) && (!everLost || p.name == nameTaken) || p.provable(false) && p.name != nameFree || p.madeObject() && !everAccepted {
				t.Fatalf("%+v claims too much: lost %v, accepted %v", p, everLost, everAccepted)
			}
		}
	}
}

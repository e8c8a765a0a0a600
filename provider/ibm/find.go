package ibm

import (
	"cmp"
	"slices"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// Candidate is an object that looks like the one being created. IBM lets instances and certificates share a name, and
// their creates take no idempotency key.
type Candidate struct {
	ID      string
	Created int64 // in Unix milliseconds
}

// FindCreated is the find of such a create. Ahead of the send, it notes the newest candidate and gives "not found",
// since none of them is in the way. After a lost reply it sets the id to the newest one since then, whose ownership
// the engine goes on to prove.
func FindCreated(d *resource.Data, candidates []Candidate) error {
	slices.SortFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Created, a.Created) })
	baseline, noted := d.Write().Baseline()
	if !noted {
		baseline = value.First(candidates).Created
		d.Write().SetBaseline(baseline)
	}
	for _, candidate := range candidates {
		if d.SetString("id", candidate.ID); candidate.Created > baseline && !d.HeldByAnother() {
			return nil
		}
	}
	d.SetString("id", "")
	return fault.NotFound("no new object of this name is listed")
}

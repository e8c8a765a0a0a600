package ibm

import (
	"cmp"
	"slices"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// Namesake is an object that looks like the one being created. IBM lets instances and certificates share a name, and
// their creates take no idempotency key.
type Namesake struct {
	ID      string
	Created int64 // in Unix milliseconds
}

// FindNewcomer is the find of such a create. Ahead of the send, it notes the newest namesake and gives "not found",
// since none of them is in the way. After a lost reply it sets the id to the newest one since then, whose ownership
// the lifecycle goes on to prove.
func FindNewcomer(d *lifecycle.Data, namesakes []Namesake) error {
	slices.SortFunc(namesakes, func(a, b Namesake) int { return cmp.Compare(b.Created, a.Created) })
	baseline, noted := d.Baseline()
	if !noted {
		baseline = convert.First(namesakes).Created
		d.SetBaseline(baseline)
	}
	for _, namesake := range namesakes {
		if d.SetString("id", namesake.ID); namesake.Created > baseline && !d.HeldByAnother() {
			return nil
		}
	}
	d.SetString("id", "")
	return lifecycle.NotFound("no new object of this name is listed")
}

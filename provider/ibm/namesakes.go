package ibm

import (
	"slices"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// IBM lets instances and certificates share a name, and their creates take no idempotency key. So after a lost reply,
// ours is the one that was not there before and that no other create of this run has claimed. A spec that uses these
// functions locks the name, so that a sibling's reply is never still on its way.

const earlierNote = "earlier_namesakes"

// NoteNamesakes remembers the objects that look like the one about to be created.
func NoteNamesakes(d *lifecycle.Data, ids []string) { d.Set(earlierNote, convert.FromSlice(ids)) }

// Claim marks a new object as this create's, and reports whether it was free.
func Claim(d *lifecycle.Data, id string) bool {
	owner, _ := cloudOf(d).claims.LoadOrStore(id, d.Token())
	return owner == d.Token()
}

// AdoptNewcomer sets the id to the namesake that this create made, or gives "not found".
func AdoptNewcomer(d *lifecycle.Data, ids []string) error {
	earlier := d.Strings(earlierNote)
	for _, id := range ids {
		if !slices.Contains(earlier, id) && Claim(d, id) {
			d.SetString("id", id)
			return nil
		}
	}
	return lifecycle.NotFound("no new object of this name is listed")
}

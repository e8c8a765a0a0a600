package resource

import (
	"time"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/session"
)

// Private is what Steady keeps in Terraform's private state, as JSON.
type Private struct {
	// Imported holds from an import until the first apply that changes the resource.
	Imported bool `json:"imported,omitempty"`
	// Written is when an apply last created or updated the object.
	Written time.Time `json:"written,omitzero"`
	content.Record

	// These go from a plan to the next plan or the apply of the same change, and no further.

	// Assumed are the arguments whose planned change only brings state in line with the object.
	Assumed []string `json:"assumed,omitempty"`
	// Prior is the object that the plan started from.
	Prior session.Key `json:"prior,omitempty"`
	// Successor is what a create's plan left for the delete that goes with it, if it is a replacement.
	Successor string `json:"successor,omitempty"`
}

// Lasting returns the part that outlives an apply.
func (p Private) Lasting() Private {
	return Private{Imported: p.Imported, Written: p.Written, Record: content.Record{Deployed: p.Deployed}}
}

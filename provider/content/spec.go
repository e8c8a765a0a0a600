package content

import (
	"slices"

	"terraform.local/steady/provider/value"
)

// Spec says where a resource's bytes come from. The strings name attributes.
type Spec struct {
	File, Text, Base64 string
	Object             value.Template // URL of a stored object to deploy
	Version            string         // of that object

	Stores    value.Template // URL under which others find this resource
	Algorithm Algorithm
	Reported  string   // the cloud's own digest or marker
	Hashes    []string // arguments whose change uploads again, and that alone decide while one is set
	Triggers  []string // other arguments whose change uploads again
	Revert    bool     // bytes from elsewhere are overwritten, as they are officially
	Limit     int64
	OverLimit string // what to do instead
}

// Arguments lists the arguments that say where the bytes are. A new place with the same bytes uploads nothing.
func (c *Spec) Arguments() []string {
	return slices.DeleteFunc(append(c.Object.Names(), c.File, c.Text, c.Base64, c.Version), func(name string) bool { return name == "" })
}

// AllTriggers lists the arguments whose change uploads again.
func (c *Spec) AllTriggers() []string { return slices.Concat(c.Hashes, c.Triggers) }

// Hash is the attribute that records which bytes a resource holds. The update step that uploads them owns it.
const Hash = "content_hash"

// Record is what private state keeps of a resource's code.
type Record struct {
	// Deployed is the cloud's marker of the code that Steady put there.
	Deployed string `json:"deployed,omitempty"`
	// Source is what the latest refresh saw. A saved plan carries it to its apply.
	Source *SourceRecord `json:"source,omitempty"`
}

// Stand-ins for Record.Deployed.
const (
	markerUnknown = "?" // no read has shown it yet
	deployedOver  = "!" // other code went live during an apply
)

// SourceRecord is the digest that a refresh found at the source's path or URL. It is empty if nothing could be read.
type SourceRecord struct {
	At     string `json:"at"`
	Digest string `json:"digest"`
}

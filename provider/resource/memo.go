package resource

import (
	"context"
	"encoding/json"
	"time"
)

// Memo passes between the protocol server and the lifecycle what SDKv2 has no way to carry. Its JSON is kept in
// Terraform's private state.
type Memo struct {
	// Imported holds from an import until the first apply that changes the resource.
	Imported bool `json:"imported,omitempty"`
	// Written is when an apply last created or updated the object.
	Written time.Time `json:"written,omitzero"`
	// Deployed is the cloud's marker of the code that Steady put there.
	Deployed string `json:"deployed,omitempty"`
	// Source is what the latest refresh saw. A saved plan carries it to its apply.
	Source *sourceRecord `json:"source,omitempty"`

	// These go from a plan to the next plan or the apply of the same change, and no further.

	// Assumed are the arguments whose planned change only brings state in line with the object.
	Assumed []string `json:"assumed,omitempty"`
	// Prior is the object that the plan started from.
	Prior objectKey `json:"prior,omitempty"`
	// Successor is what a create's plan left for the delete that goes with it, if it is a replacement.
	Successor string `json:"successor,omitempty"`

	// Unchecked are the assumed arguments that nothing could be compared with.
	Unchecked []string `json:"-"`
	// Kept are the arguments that are to keep their value in state, whatever the configuration says.
	Kept []string `json:"-"`
	// ReplacedWith names the parent whose replacement replaces this object.
	ReplacedWith string `json:"-"`
	// Skipped says that nothing was read, and that another resource's error fails the run for the same reason.
	Skipped bool `json:"-"`
}

// Lasting returns the part that outlives an apply.
func (m *Memo) Lasting() *Memo {
	return &Memo{Imported: m.Imported, Written: m.Written, Deployed: m.Deployed}
}

const privateKey = "steady"

// ReadMemo takes the memo out of private state. What another provider keeps there holds none.
func ReadMemo(private []byte) *Memo {
	var stored struct {
		Memo `json:"steady"`
	}
	_ = json.Unmarshal(private, &stored)
	return &stored.Memo
}

// Into returns private state with this memo in place of any other.
func (m *Memo) Into(private []byte) ([]byte, error) {
	encoded, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	var entries map[string]json.RawMessage
	_ = json.Unmarshal(private, &entries) // SDKv2 writes an object, null or nothing
	switch empty := string(encoded) == "{}"; {
	case empty && entries[privateKey] == nil:
		return private, nil
	case empty:
		delete(entries, privateKey)
	case entries == nil:
		entries = map[string]json.RawMessage{privateKey: encoded}
	default:
		entries[privateKey] = encoded
	}
	return json.Marshal(entries)
}

type memoKey struct{}

// Attach hands the memo to the work that runs under the context.
func (m *Memo) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, memoKey{}, m)
}

func memoOf(ctx context.Context) *Memo {
	if memo, attached := ctx.Value(memoKey{}).(*Memo); attached {
		return memo
	}
	return &Memo{}
}

package lifecycle

import (
	"context"
	"encoding/json"
)

// Memo passes between the protocol server and the lifecycle what SDKv2 has no way to carry. Its JSON is kept in
// Terraform's private state.
type Memo struct {
	// Imported holds from an import until the first apply that changes the resource.
	Imported bool `json:"imported,omitempty"`
	// Plans counts the plans since then whose refresh reached state, the running one included.
	Plans int `json:"plans,omitempty"`
	// Assumed are the arguments whose planned change only brings state in line with the object.
	Assumed []string `json:"assumed,omitempty"`

	// Unchecked are those of them that nothing could be compared with.
	Unchecked []string `json:"-"`
	// Late are the arguments that an import cannot see, and that only a later configuration set.
	Late []string `json:"-"`
	// Kept are the arguments that are to keep their value in state, whatever the configuration says.
	Kept []string `json:"-"`
	// Skipped says that nothing was read, and that another resource's error fails the run for the same reason.
	Skipped bool `json:"-"`
}

// Trusting reports an import under its first configuration, which is taken to describe the object.
func (m *Memo) Trusting() bool { return m.Imported && m.Plans <= 1 }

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
	var entries map[string]any
	_ = json.Unmarshal(private, &entries) // SDKv2 writes an object, null or nothing
	switch {
	case m.Imported && entries == nil:
		entries = map[string]any{privateKey: m}
	case m.Imported:
		entries[privateKey] = m
	case entries[privateKey] == nil:
		return private, nil
	default:
		delete(entries, privateKey)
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

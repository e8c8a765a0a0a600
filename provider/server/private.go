package server

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"terraform.local/steady/provider/engine"
	"terraform.local/steady/provider/resource"
)

// exchange passes between a protocol call and the engine, around SDKv2, what that has no way to carry.
type exchange struct {
	private resource.Private
	result  engine.Result
}

type exchangeKey struct{}

func withExchange(ctx context.Context, private resource.Private) (context.Context, *exchange) {
	x := &exchange{private: private}
	return context.WithValue(ctx, exchangeKey{}, x), x
}

func exchangeOf(ctx context.Context) *exchange {
	if x, attached := ctx.Value(exchangeKey{}).(*exchange); attached {
		return x
	}
	return new(exchange)
}

// entry is one of our keys in Terraform's private state, where SDKv2 writes a JSON object, null or nothing.
type entry[T any] string

const (
	privateEntry entry[resource.Private] = "steady"
	appliedEntry entry[[]string]         = "steady_applied" // see clearingServer
)

// read returns the zero value for the private state of an import or of another provider.
func (e entry[T]) read(private []byte) (stored T) {
	var entries map[string]json.RawMessage
	_ = json.Unmarshal(private, &entries)
	_ = json.Unmarshal(entries[string(e)], &stored)
	return stored
}

// write returns private state with this value in place of any other. An empty value leaves no entry.
func (e entry[T]) write(private []byte, stored T) ([]byte, error) {
	encoded, err := json.Marshal(stored)
	if err != nil {
		return nil, err
	}
	var entries map[string]json.RawMessage
	if _ = json.Unmarshal(private, &entries); entries == nil {
		entries = map[string]json.RawMessage{}
	}
	switch empty := slices.Contains([]string{"{}", "[]", "null"}, string(encoded)); {
	case empty && entries[string(e)] == nil, bytes.Equal(entries[string(e)], encoded):
		return private, nil
	case empty:
		delete(entries, string(e))
	default:
		entries[string(e)] = encoded
	}
	return json.Marshal(entries)
}

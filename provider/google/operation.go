package google

import (
	"context"
	"encoding/json"
	"fmt"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
)

// operation is what every API's own Operation type has in common.
type operation struct {
	Name  string
	Done  bool
	Error *status
}

func readOperation[O any](typed *O) (op operation, err error) {
	encoded, err := json.Marshal(typed)
	if err == nil {
		err = json.Unmarshal(encoded, &op)
	}
	return op, err
}

func (op operation) failure() *fault.Fault {
	if op.Error == nil {
		return nil
	}
	ended, rpcCode := *op.Error, code.Code(op.Error.Code)
	ended.Status = rpcCode.String()
	return ended.fault(httpStatuses[rpcCode])
}

// Await makes the step wait for the operation that its call started. One that has already ended is not polled.
func Await[O any](d *resource.Data, call string, started *O, get func(ctx context.Context, name string) (*O, error)) error {
	first, err := readOperation(started)
	if err != nil {
		return fmt.Errorf("cannot read the operation: %w", err)
	}
	d.Await(resource.Operation{Name: first.Name, Call: call, Poll: func(ctx context.Context) (bool, *fault.Fault, error) {
		if first.Done {
			return true, first.failure(), nil
		}
		typed, err := get(ctx, first.Name)
		if err != nil {
			return false, nil, err
		}
		latest, err := readOperation(typed)
		return latest.Done, latest.failure(), err
	}})
	return nil
}

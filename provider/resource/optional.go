package resource

import "context"

// Optional is Call for a request that the official provider does not make. A denial is neither retried nor an error:
// the work must go on without the answer.
func (d *Data) Optional(ctx context.Context, name string, send func(context.Context) error) (denied bool, _ error) {
	err := d.Call(ctx, name, func(ctx context.Context) error {
		err := send(ctx)
		if denied = d.Fault(err).Denied(); denied {
			return nil
		}
		return err
	})
	return denied, err
}

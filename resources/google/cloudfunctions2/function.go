package cloudfunctions2

import (
	"context"
	"fmt"

	"google.golang.org/api/cloudfunctions/v2"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/lifecycle"
)

const generation = "build_config.source.storage_source.generation"

// statSource also fits state from the official provider, whose generation may be that of the API's own copy.
func statSource(ctx context.Context, d *lifecycle.Data) (string, error) {
	marker, err := google.StatObject(ctx, d)
	if d.Refreshing() && d.Is(generation) && d.IsNotFound(err) {
		d.Set(generation, convert.Value{})
		return google.StatObject(ctx, d)
	}
	return marker, err
}

// completeSource makes an update name the right code: the latest unless the configuration pins a generation, and
// the code that runs now if it names none, as after an import.
func completeSource(ctx context.Context, d *lifecycle.Data, function *cloudfunctions.Function) error {
	switch build := function.BuildConfig; {
	case build == nil:
	case build.Source == nil:
		client, err := google.Client(ctx, d, "cloudfunctions/v2", cloudfunctions.NewService)
		if err != nil {
			return err
		}
		current, err := client.Projects.Locations.Functions.Get(d.ID()).Context(ctx).Do()
		if err != nil {
			return fmt.Errorf("reading the function's present source: %w", err)
		}
		build.Source = convert.Val(current.BuildConfig).Source
	case build.Source.StorageSource != nil && d.ContentVersion() == "":
		build.Source.StorageSource.Generation = 0
	}
	return nil
}

func sameRetryPolicy(a, b string) bool {
	const retries = "RETRY_POLICY_RETRY"
	return (a == retries) == (b == retries)
}

func endedTheOperation(_ context.Context, _ *lifecycle.Data, f *lifecycle.Fault) bool {
	return f.Kind == lifecycle.FailedOperation
}

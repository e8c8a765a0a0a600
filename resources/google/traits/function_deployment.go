package traits

import (
	"context"
	"slices"

	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// KeepSecretProjects puts the ids that a function's settings name back in place of the numbers that Google answers with.
// replied has the projects of the reply's secret variables, and then those of its volumes.
func KeepSecretProjects(ctx context.Context, d *resource.Data, settings *value.Object, replied []*string) error {
	known := slices.Concat(settings.Blocks("secret_environment_variables"), settings.Blocks("secret_volumes"))
	for i := range min(len(known), len(replied)) {
		id := known[i].String("project_id")
		if id == "" || !google.IsProjectNumber(*replied[i]) {
			continue
		}
		same, err := google.SameProject(ctx, d, *replied[i], id)
		if err != nil {
			return err
		}
		if same {
			*replied[i] = id
		}
	}
	return nil
}

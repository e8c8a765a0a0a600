package traits

import (
	"context"

	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// KeepSecretProjects puts the ids that a function's settings name back in place of the numbers that Google answers with.
// known are the blocks that name a secret's project in an attribute, and replied has the reply's projects in their order.
func KeepSecretProjects(ctx context.Context, d *resource.Data, known []*value.Object, attribute string, replied []*string) error {
	for i := range min(len(known), len(replied)) {
		id := known[i].String(attribute)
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

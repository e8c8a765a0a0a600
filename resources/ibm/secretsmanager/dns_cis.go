package secretsmanager

import (
	"context"

	"terraform.local/steady/provider/lifecycle"
)

// hasNoAPIKey tells a policy that may still be spreading from a key that IAM refuses.
func hasNoAPIKey(_ context.Context, d *lifecycle.Data, _ *lifecycle.Fault) bool {
	return !d.Is("cloud_internet_services_apikey")
}

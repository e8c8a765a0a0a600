package ibm

import (
	"context"

	"terraform.local/steady/provider/resource"
)

// SignIn gets a token, which must name an account.
func (c *cloud) SignIn(ctx context.Context, d *resource.Data, _ string) error {
	if !c.settings.Known("region", "visibility", "endpoints_file_path") {
		return nil
	}
	_, err := c.Variable(ctx, d, "account_id")
	return err
}

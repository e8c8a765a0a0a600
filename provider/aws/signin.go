package aws

import (
	"context"

	"terraform.local/steady/provider/resource"
)

// SignIn has STS confirm the credentials, unless the provider block says not to.
func (c *cloud) SignIn(ctx context.Context, _ *resource.Data, _ string) error {
	if !c.settings.Known(credentialSettings...) || !c.settings.Known("region") {
		return nil
	}
	config, err := c.config()
	switch {
	case err != nil:
	case c.settings.Bool("skip_credentials_validation"):
		_, err = config.Credentials.Retrieve(ctx)
	default:
		_, err = c.identify(ctx)
	}
	if err != nil {
		return err
	}
	return c.checkAccount(ctx)
}

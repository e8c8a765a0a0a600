package aws

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/sts"

	"terraform.local/steady/provider/remote"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// Caller sends GetCallerIdentity, unless the provider has already.
func Caller(ctx context.Context, d *resource.Data, _ *sts.Client, _ *sts.GetCallerIdentityInput) (*sts.GetCallerIdentityOutput, error) {
	return cloudOf(d).identify(ctx)
}

func (c *cloud) identify(ctx context.Context) (*sts.GetCallerIdentityOutput, error) {
	return c.caller.Get("", func() (*sts.GetCallerIdentityOutput, error) {
		config, err := c.config()
		if err != nil {
			return nil, err
		}
		// The client is kept, since it learns how far our clock is off.
		client, _ := remote.Cached(&c.clients, "caller", func() (*sts.Client, error) { return sts.NewFromConfig(config, c.tuneSTS), nil })
		caller, err := client.GetCallerIdentity(ctx, nil)
		if err != nil {
			return nil, &setupError{summary: "Cannot confirm the AWS credentials with STS", cause: err}
		}
		return caller, nil
	})
}

func (c *cloud) restrictsAccounts() bool {
	return c.settings.Is("allowed_account_ids", "forbidden_account_ids")
}

// account returns "" if the provider block says not to ask.
func (c *cloud) account(ctx context.Context) (string, error) {
	if c.settings.Bool("skip_credentials_validation") && c.settings.Bool("skip_requesting_account_id") && !c.restrictsAccounts() {
		return "", nil
	}
	caller, err := c.identify(ctx)
	if err != nil {
		return "", err
	}
	return value.Val(caller.Account), nil
}

// checkAccount stands before every client, so that no call reaches an account that the provider block rules out.
func (c *cloud) checkAccount(ctx context.Context) error {
	if !c.restrictsAccounts() {
		return nil
	}
	account, err := c.account(ctx)
	allowed := c.settings.Strings("allowed_account_ids")
	switch {
	case err != nil:
		return err
	case slices.Contains(c.settings.Strings("forbidden_account_ids"), account):
		return fmt.Errorf("the credentials are for AWS account %s, which is in forbidden_account_ids", account)
	case len(allowed) > 0 && c.settings.Known("allowed_account_ids") && !slices.Contains(allowed, account):
		return fmt.Errorf("the credentials are for AWS account %s, which is not in allowed_account_ids", account)
	}
	return nil
}

// ValidARN accepts an ARN.
func ValidARN(value string) error { return setting.ValidARN(value) }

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

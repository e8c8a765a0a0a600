// Package aws connects to AWS: credentials, clients and faults. It also has the codecs and checks for its formats.
package aws

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"terraform.local/steady/provider/remote"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/session"
	"terraform.local/steady/provider/value"
)

// cloud is AWS as one provider block sees it.
type cloud struct {
	settings  *value.Object
	userAgent string

	config  func() (sdk.Config, error)
	signer  signer
	caller  session.Cache[*sts.GetCallerIdentityOutput]
	clients remote.Cache
}

// Connect reads no file and makes no call; the first client does.
func Connect(settings *value.Object, userAgent string) resource.Cloud {
	c := &cloud{settings: settings, userAgent: userAgent}
	c.config = sync.OnceValues(c.loadConfig)
	return c
}

func cloudOf(d *resource.Data) *cloud { return d.Cloud().(*cloud) }

// Client returns the client of an SDK package, for the resource's region or else the provider's.
func Client[C, O any](ctx context.Context, d *resource.Data, api string, build func(sdk.Config, ...func(*O)) *C) (*C, error) {
	return clientIn(ctx, cloudOf(d), d.InRole(resource.RoleRegion), api, build)
}

func clientIn[C, O any](ctx context.Context, c *cloud, region, api string, build func(sdk.Config, ...func(*O)) *C) (*C, error) {
	return remote.Cached(&c.clients, api+" "+region, func() (*C, error) {
		config, err := c.config()
		if err != nil {
			return nil, err
		}
		if config.Region, err = c.regionFor(api, cmp.Or(region, config.Region)); err != nil {
			return nil, err
		}
		if err := c.checkAccount(ctx); err != nil {
			return nil, err
		}
		return build(config, func(options *O) { c.tune(api, options) }), nil
	})
}

// tune applies the settings that the SDK takes per client. Each service has an Options type of its own.
func (c *cloud) tune(api string, options any) {
	c.pointAtEndpoint(api, options)
	if storage, isS3 := options.(*s3.Options); isS3 {
		c.tuneS3(storage)
	}
}

// Variable returns region, account_id, partition or dns_suffix.
func (c *cloud) Variable(ctx context.Context, d *resource.Data, name string) (string, error) {
	switch name {
	case "region":
		if region := importedRegion(d); region != "" {
			return region, nil
		}
		return c.defaultRegion()
	case "account_id":
		if !d.Refreshing() && !c.settings.Known(credentialSettings...) {
			return "", nil
		}
		return c.account(ctx)
	}
	region := d.InRole(resource.RoleRegion)
	if region == "" {
		var err error
		if region, err = c.defaultRegion(); err != nil || !c.settings.Known("region") {
			return "", err
		}
	}
	switch partition := PartitionOf(region); name {
	case "partition":
		return partition.ID, nil
	case "dns_suffix":
		return partition.DNSSuffix, nil
	}
	return "", fmt.Errorf("AWS has no variable %q", name)
}

// Secrets returns the configured secrets, and all that were fetched with them.
func (c *cloud) Secrets() []string {
	return slices.Concat(value.Secrets(c.settings), c.signer.Hidden(), []string{os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN")})
}

// Settings returns the provider block.
func Settings(d *resource.Data) *value.Object { return cloudOf(d).settings }

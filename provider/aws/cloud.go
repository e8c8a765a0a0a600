// Package aws joins the lifecycle to AWS: credentials, clients, faults, tags and the hooks that several specs share.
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

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
	"terraform.local/steady/provider/remote"
)

// cloud is AWS as one provider block sees it.
type cloud struct {
	settings  *convert.Object
	userAgent string

	config  func() (sdk.Config, error)
	signer  signer
	caller  lifecycle.Cache[*sts.GetCallerIdentityOutput]
	clients remote.Cache
}

// Connect reads no file and makes no call; the first client does.
func Connect(settings *convert.Object, userAgent string) lifecycle.Cloud {
	c := &cloud{settings: settings, userAgent: userAgent}
	c.config = sync.OnceValues(c.loadConfig)
	return c
}

func cloudOf(d *lifecycle.Data) *cloud { return d.Cloud().(*cloud) }

// Client returns the client of an SDK package, for the resource's region or else the provider's.
func Client[C, O any](ctx context.Context, d *lifecycle.Data, api string, build func(sdk.Config, ...func(*O)) *C) (*C, error) {
	return clientIn(ctx, cloudOf(d), d.String("region"), api, build)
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
	pointAtOlderEndpoint(api, options)
	c.pointAtEndpoint(api, options)
	if storage, isS3 := options.(*s3.Options); isS3 {
		c.tuneS3(storage)
	}
}

// Variable returns region, account_id, partition or dns_suffix.
func (c *cloud) Variable(ctx context.Context, d *lifecycle.Data, name string) (string, error) {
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
	region := d.String("region")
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
	return slices.Concat(c.settings.Secrets(), c.signer.Hidden(), []string{os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN")})
}

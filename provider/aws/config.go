package aws

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/smithy-go/logging"
	"github.com/mitchellh/go-homedir"

	"terraform.local/steady/provider/value"
)

// loadConfig joins the provider block with the environment and the shared files. It fetches no credentials.
func (c *cloud) loadConfig() (sdk.Config, error) {
	ctx := context.Background() // the result outlives the resource that asks first
	loaded, err := config.LoadDefaultConfig(ctx, c.generalOptions, c.fileOptions, c.metadataOptions, c.credentialOptions)
	if err != nil {
		return loaded, fmt.Errorf("cannot load the AWS configuration: %w", err)
	}
	onInstance := sdk.IsCredentialsProvider(loaded.Credentials, (*ec2rolecreds.Provider)(nil)) && !c.settings.Is("assume_role_with_web_identity")
	if onInstance && loaded.Region == "" {
		if instance, err := imds.NewFromConfig(loaded).GetRegion(ctx, nil); err == nil {
			loaded.Region = instance.Region
		}
	}
	// The sources of credentials, such as the metadata service, keep the SDK's few retries. Rules decide all others.
	loaded.Retryer, loaded.RetryMaxAttempts = func() sdk.Retryer { return sdk.NopRetryer{} }, 0
	if loaded.Credentials, err = c.assumeRoles(loaded); err != nil {
		return loaded, err
	}
	c.signer.source, c.signer.lastResort = loaded.Credentials, onInstance
	loaded.Credentials, loaded.HTTPClient = &c.signer, c.traced(loaded.HTTPClient)
	return loaded, nil
}

func (c *cloud) generalOptions(options *config.LoadOptions) error {
	options.Region = c.namedRegion()
	options.HTTPClient = c.httpClient()
	options.Logger = logging.Nop{}
	options.CredentialsCacheOptions = renewEarly
	if c.settings.Has("use_fips_endpoint") {
		options.UseFIPSEndpoint = cmp.Or(value.If(c.settings.Bool("use_fips_endpoint"), sdk.FIPSEndpointStateEnabled), sdk.FIPSEndpointStateDisabled)
	}
	if c.settings.Has("use_dualstack_endpoint") {
		options.UseDualStackEndpoint = cmp.Or(value.If(c.settings.Bool("use_dualstack_endpoint"), sdk.DualStackEndpointStateEnabled), sdk.DualStackEndpointStateDisabled)
	}
	return nil
}

func renewEarly(options *sdk.CredentialsCacheOptions) { options.ExpiryWindow = time.Minute }

func (c *cloud) fileOptions(options *config.LoadOptions) (err error) {
	options.SharedConfigProfile = c.settings.String("profile")
	if options.SharedConfigFiles, err = c.paths("shared_config_files"); err != nil {
		return err
	}
	if options.SharedCredentialsFiles, err = c.paths("shared_credentials_files"); err != nil {
		return err
	}
	if err := refuseMarkedFiles(options); err != nil {
		return err
	}
	bundles, err := c.paths("custom_ca_bundle")
	if len(bundles) == 0 || err != nil {
		return err
	}
	bundle, err := os.ReadFile(bundles[0])
	if err != nil {
		return fmt.Errorf("custom_ca_bundle: %w", err)
	}
	options.CustomCABundle = bytes.NewReader(bundle)
	return nil
}

// refuseMarkedFiles stops at a byte order mark that hides the first profile from the SDK, which would go on to other credentials.
func refuseMarkedFiles(options *config.LoadOptions) error {
	files := slices.Concat(options.SharedConfigFiles, options.SharedCredentialsFiles, []string{
		value.If(options.SharedConfigFiles == nil, cmp.Or(os.Getenv("AWS_CONFIG_FILE"), config.DefaultSharedConfigFilename())),
		value.If(options.SharedCredentialsFiles == nil, cmp.Or(os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), config.DefaultSharedCredentialsFilename())),
	})
	for _, file := range files {
		if saved, err := os.ReadFile(file); err == nil && bytes.HasPrefix(saved, []byte("\ufeff[")) {
			return fmt.Errorf("%s starts with a byte order mark: save it as UTF-8 without one", file)
		}
	}
	return nil
}

// paths returns a setting's files, with ~ and environment variables filled in.
func (c *cloud) paths(name string) (paths []string, _ error) {
	for _, path := range c.settings.Strings(name) {
		path, err := homedir.Expand(os.ExpandEnv(path))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (c *cloud) metadataOptions(options *config.LoadOptions) error {
	options.EC2IMDSEndpoint = c.settings.String("ec2_metadata_service_endpoint")
	switch strings.ToLower(c.settings.String("skip_metadata_api_check")) {
	case "true":
		options.EC2IMDSClientEnableState = imds.ClientDisabled
	case "false":
		options.EC2IMDSClientEnableState = imds.ClientEnabled
	}
	return options.EC2IMDSEndpointMode.SetFromString(c.settings.String("ec2_metadata_service_endpoint_mode"))
}

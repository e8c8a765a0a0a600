package aws

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sso"
	"github.com/aws/aws-sdk-go-v2/service/ssooidc"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/mitchellh/go-homedir"

	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// credentialSettings decide which account the provider works in.
var credentialSettings = []string{
	"access_key", "secret_key", "token", "profile", "shared_config_files", "shared_credentials_files",
	"assume_role", "assume_role_with_web_identity", "endpoints",
}

// credentialOptions takes the block's keys, and points the clients that the SDK makes for a profile at our endpoints.
func (c *cloud) credentialOptions(options *config.LoadOptions) error {
	key, secret := c.settings.String("access_key"), c.settings.String("secret_key")
	switch {
	case key != "" && secret != "":
		options.Credentials = credentials.NewStaticCredentialsProvider(key, secret, c.settings.String("token"))
	case key+secret != "" && c.settings.Known("access_key", "secret_key"):
		return errors.New("access_key and secret_key must be set together")
	}
	options.AssumeRoleCredentialOptions = func(role *stscreds.AssumeRoleOptions) {
		if client, made := role.Client.(*sts.Client); made {
			role.Client = sts.New(client.Options(), c.tuneSTS)
		}
	}
	options.WebIdentityRoleCredentialOptions = func(role *stscreds.WebIdentityRoleOptions) {
		if client, made := role.Client.(*sts.Client); made {
			role.Client = sts.New(client.Options(), c.tuneSTS)
		}
	}
	options.SSOProviderOptions = func(login *ssocreds.Options) {
		if client, made := login.Client.(*sso.Client); made {
			login.Client = sso.New(client.Options(), func(o *sso.Options) { c.tune("sso", o) })
		}
	}
	options.SSOTokenProviderOptions = func(login *ssocreds.SSOTokenProviderOptions) {
		if client, made := login.Client.(*ssooidc.Client); made {
			login.Client = ssooidc.New(client.Options(), func(o *ssooidc.Options) { c.tune("ssooidc", o) })
		}
	}
	return nil
}

func (c *cloud) tuneSTS(options *sts.Options) {
	options.Region, _ = c.regionFor("sts", options.Region) // STS has a region to fall back on
	c.tune("sts", options)
	options.Retryer = sdk.NopRetryer{}
}

// assumeRoles chains the block's roles onto the credentials that the SDK found.
func (c *cloud) assumeRoles(base sdk.Config) (sdk.CredentialsProvider, error) {
	if c.settings.Is("assume_role_with_web_identity") && c.settings.Known("assume_role_with_web_identity") && !c.settings.Is("access_key") {
		web, err := c.webIdentity(sts.NewFromConfig(base, c.tuneSTS), c.settings.Block("assume_role_with_web_identity"))
		if err != nil {
			return nil, fmt.Errorf("assume_role_with_web_identity: %w", err)
		}
		base.Credentials = sdk.NewCredentialsCache(web, renewEarly)
	}
	for _, role := range c.settings.Blocks("assume_role") {
		if !role.Is("role_arn") { // modules pass an empty one for "no role"
			continue
		}
		assumed := stscreds.NewAssumeRoleProvider(sts.NewFromConfig(base, c.tuneSTS), role.String("role_arn"), func(options *stscreds.AssumeRoleOptions) {
			options.RoleSessionName, options.Duration = role.String("session_name"), duration(role)
			options.Policy, options.PolicyARNs = value.Ptr[string](role.Get("policy")), policyARNs(role)
			options.ExternalID = value.Ptr[string](role.Get("external_id"))
			options.SourceIdentity = value.Ptr[string](role.Get("source_identity"))
			options.TransitiveTagKeys = role.Strings("transitive_tag_keys")
			tags := role.StringMap("tags")
			for _, key := range slices.Sorted(maps.Keys(tags)) {
				options.Tags = append(options.Tags, types.Tag{Key: &key, Value: new(tags[key])})
			}
		})
		base.Credentials = sdk.NewCredentialsCache(assumed, renewEarly)
	}
	return base.Credentials, nil
}

func (c *cloud) webIdentity(client *sts.Client, role *value.Object) (sdk.CredentialsProvider, error) {
	arn, token := setting.OrEnv(role, "role_arn", "AWS_ROLE_ARN"), role.String("web_identity_token")
	file, err := homedir.Expand(setting.OrEnv(role, "web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE"))
	switch {
	case err != nil:
		return nil, err
	case arn == "":
		return nil, errors.New("set role_arn")
	case cmp.Or(token, file) == "", token != "" && role.Is("web_identity_token_file"):
		return nil, errors.New("set one of web_identity_token and web_identity_token_file")
	}
	read := tokenSource(func() ([]byte, error) {
		current := token
		if current == "" { // read each time, since whoever issues the token renews the file
			saved, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			current = strings.TrimSpace(strings.TrimPrefix(string(saved), "\ufeff"))
		}
		c.signer.Hide(current)
		return []byte(current), nil
	})
	return stscreds.NewWebIdentityRoleProvider(client, arn, read, func(options *stscreds.WebIdentityRoleOptions) {
		options.RoleSessionName, options.Duration = setting.OrEnv(role, "session_name", "AWS_ROLE_SESSION_NAME"), duration(role)
		options.Policy, options.PolicyARNs = value.Ptr[string](role.Get("policy")), policyARNs(role)
	}), nil
}

type tokenSource func() ([]byte, error)

func (read tokenSource) GetIdentityToken() ([]byte, error) { return read() }

func duration(role *value.Object) time.Duration {
	parsed, _ := time.ParseDuration(role.String("duration")) // validated by the schema; zero is the SDK's default
	return parsed
}

func policyARNs(role *value.Object) (policies []types.PolicyDescriptorType) {
	for _, arn := range role.Strings("policy_arns") {
		policies = append(policies, types.PolicyDescriptorType{Arn: &arn})
	}
	return policies
}

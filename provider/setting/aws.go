package setting

import (
	_ "embed"
	"errors"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// awsServices are the keys that an endpoints block may have, so that one written for more services than ours pastes in.
//
//go:embed aws_services.txt
var awsServices string

const noRetryer = "Has no effect: rules decide all retries."

// AWS returns AWS's share of the provider block.
func AWS() value.Schema {
	return value.Schema{
		"access_key":               text("AWS access key id. Defaults to `AWS_ACCESS_KEY_ID`."),
		"secret_key":               secret("AWS secret access key. Defaults to `AWS_SECRET_ACCESS_KEY`."),
		"token":                    secret("Session token that goes with temporary AWS keys. Defaults to `AWS_SESSION_TOKEN`."),
		"profile":                  text("Profile in the shared AWS files. Defaults to `AWS_PROFILE`."),
		"shared_config_files":      texts(schema.TypeList, "AWS config files. Defaults to `AWS_CONFIG_FILE`, then `~/.aws/config`."),
		"shared_credentials_files": texts(schema.TypeList, "AWS credentials files. Defaults to `AWS_SHARED_CREDENTIALS_FILE`, then `~/.aws/credentials`."),
		"assume_role": blocks("AWS roles to assume, each with the credentials of the one before.", awsRole(value.Schema{
			"external_id":         text("External id that the role's trust policy asks for."),
			"source_identity":     text("Who is behind the session, as CloudTrail records it."),
			"tags":                texts(schema.TypeMap, "Session tags."),
			"transitive_tag_keys": texts(schema.TypeSet, "Session tags that later roles in the chain inherit."),
		})),
		"assume_role_with_web_identity": block("AWS role to assume with an OpenID Connect token, ahead of any `assume_role`. `access_key` wins over it.", awsRole(value.Schema{
			"web_identity_token":      secret("The token itself."),
			"web_identity_token_file": text("File with the token. Defaults to `AWS_WEB_IDENTITY_TOKEN_FILE`."),
		})),
		"sts_region":            text("Region for calls to AWS STS. Defaults to `region`."),
		"allowed_account_ids":   texts(schema.TypeSet, "The only AWS accounts that this provider may work in."),
		"forbidden_account_ids": texts(schema.TypeSet, "AWS accounts that this provider must not work in."),

		"default_tags": block("Tags for every AWS resource that takes tags.", value.Schema{
			"tags": texts(schema.TypeMap, "The tags, added to those from `TF_AWS_DEFAULT_TAGS_<key>` variables. A resource's own win."),
		}),
		"ignore_tags": block("AWS tags that something else manages. Steady neither shows nor changes them.", value.Schema{
			"keys":         texts(schema.TypeSet, "Whole keys, added to the comma-separated `TF_AWS_IGNORE_TAGS_KEYS`."),
			"key_prefixes": texts(schema.TypeSet, "Beginnings of keys, added to the comma-separated `TF_AWS_IGNORE_TAGS_KEY_PREFIXES`."),
		}),

		"endpoints": blocks("URLs of AWS services, by service name, ahead of `AWS_ENDPOINT_URL_<SERVICE>` and `AWS_ENDPOINT_URL`. "+
			"A service that Steady never calls has no effect.", awsEndpoints()),
		"use_fips_endpoint":              flag("Uses the FIPS endpoints of AWS. Defaults to `AWS_USE_FIPS_ENDPOINT`."),
		"use_dualstack_endpoint":         flag("Uses the AWS endpoints that also have IPv6. Defaults to `AWS_USE_DUALSTACK_ENDPOINT`."),
		"s3_use_path_style":              flag("Puts an S3 bucket's name in the path instead of the host name."),
		"s3_us_east_1_regional_endpoint": text("`legacy` reaches S3 in us-east-1 by its global host name.", value.OneOf("legacy", "regional")),
		"http_proxy":                     text("Proxy for AWS calls; also for HTTPS ones when no HTTPS proxy is set. Defaults to `HTTP_PROXY`."),
		"https_proxy":                    text("Proxy for AWS calls over HTTPS. Defaults to `HTTPS_PROXY`."),
		"no_proxy":                       text("Comma-separated hosts that AWS calls reach directly. Defaults to `NO_PROXY`."),
		"custom_ca_bundle":               text("PEM file with the authorities to trust for AWS calls. Defaults to `AWS_CA_BUNDLE`."),
		"insecure":                       flag("Accepts any TLS certificate on AWS calls."),
		"user_agent":                     texts(schema.TypeList, "Products to add to the User-Agent header of AWS calls."),

		"ec2_metadata_service_endpoint":      text("URL of the EC2 metadata service. Defaults to `AWS_EC2_METADATA_SERVICE_ENDPOINT`."),
		"ec2_metadata_service_endpoint_mode": text("Whether the EC2 metadata service is reached over `IPv4` or `IPv6`.", value.OneOf("IPv4", "IPv6")),
		"skip_metadata_api_check":            text("`true` never asks the EC2 metadata service. Defaults to `AWS_EC2_METADATA_DISABLED`.", value.OneOf("true", "false")),
		"skip_region_validation":             flag("Accepts a region name that does not have the form of AWS's own."),
		"skip_credentials_validation":        flag("Together with `skip_requesting_account_id`, leaves out the call to AWS STS."),
		"skip_requesting_account_id":         flag("Together with `skip_credentials_validation`, leaves the AWS account unknown, and so unchecked."),

		"retry_mode":                         text(noRetryer),
		"token_bucket_rate_limiter_capacity": number(noRetryer),
	}
}

func awsRole(own value.Schema) value.Schema {
	own["role_arn"] = text("ARN of the role.", ValidARN)
	own["session_name"] = text("Name of the session.")
	own["duration"] = text("How long each set of credentials lasts, such as `1h`. They are renewed as needed.", value.ValidDuration)
	own["policy"] = text("Policy in JSON that narrows what the session may do.", value.ValidJSON)
	own["policy_arns"] = texts(schema.TypeSet, "Managed policies that narrow what the session may do.")
	return own
}

func awsEndpoints() value.Schema {
	names, address := strings.Fields(awsServices), &schema.Schema{Type: schema.TypeString, Optional: true}
	settings := make(value.Schema, len(names))
	for _, name := range names {
		settings[name] = address
	}
	return settings
}

// ValidARN accepts an ARN.
func ValidARN(v string) error {
	return value.If(!arn.IsARN(v), errors.New("must be an ARN, which has the form arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE"))
}

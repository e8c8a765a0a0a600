package setting

import (
	"terraform.local/steady/provider/value"
)

// The visibilities of IBM Cloud's endpoints.
const (
	Public           = "public"
	Private          = "private"
	PublicAndPrivate = "public-and-private"
)

// Checks that also apply to IBM Cloud's environment variables.
var (
	ValidVisibility = value.OneOf(Public, Private, PublicAndPrivate)
	ValidIBMTimeout = value.Between(1, 24*60*60)
)

// IBM returns IBM Cloud's share of the provider block.
func IBM() value.Schema {
	const classic = "Has no effect: Steady has no classic infrastructure resources."
	return value.Schema{
		"ibmcloud_api_key":    secret("IBM Cloud API key. Also `IC_API_KEY` or `IBMCLOUD_API_KEY`."),
		"iam_token":           secret("IBM Cloud access token, used as it is. Also `IC_IAM_TOKEN` or `IBMCLOUD_IAM_TOKEN`."),
		"iam_refresh_token":   secret("IBM Cloud refresh token. Also `IC_IAM_REFRESH_TOKEN` or `IBMCLOUD_IAM_REFRESH_TOKEN`."),
		"iam_profile_id":      text("Id of an IBM Cloud trusted profile to assume. Also `IC_IAM_PROFILE_ID` or `IBMCLOUD_IAM_PROFILE_ID`."),
		"iam_profile_name":    text("Name of a trusted profile to assume in `ibmcloud_account_id`. Also `IC_IAM_PROFILE_NAME` or `IBMCLOUD_IAM_PROFILE_NAME`."),
		"ibmcloud_account_id": text("The account that holds `iam_profile_name`. Also `IC_ACCOUNT_ID` or `IBMCLOUD_ACCOUNT_ID`."),
		"ibmcloud_timeout":    number("Seconds to wait for one reply from IBM Cloud. Defaults to 60. Also `IC_TIMEOUT` or `IBMCLOUD_TIMEOUT`.", ValidIBMTimeout),
		"visibility": text("Which IBM Cloud endpoints to call: `public` (the default), `private` or `public-and-private`. "+
			"Also `IC_VISIBILITY` or `IBMCLOUD_VISIBILITY`.", ValidVisibility),
		"endpoints_file_path": text("JSON file of IBM Cloud endpoints, by variable name, visibility and region. " +
			"Also `IC_ENDPOINTS_FILE_PATH` or `IBMCLOUD_ENDPOINTS_FILE_PATH`."),

		"private_endpoint_type":     text("Has no effect: Steady knows one private host for each IBM Cloud service. Name others in the endpoints file.", value.OneOf("vpe")),
		"resource_group":            text("Has no effect, as with the official versions of Steady's resources: set their `resource_group_id`."),
		"iaas_classic_api_key":      secret(classic),
		"iaas_classic_username":     text(classic),
		"iaas_classic_endpoint_url": text(classic),
		"iaas_classic_timeout":      number(classic),
	}
}

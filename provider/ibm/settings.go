package ibm

import (
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/setting"
)

const (
	public           = "public"
	private          = "private"
	publicAndPrivate = "public-and-private"
)

var (
	validVisibility = convert.OneOf(public, private, publicAndPrivate)
	validTimeout    = convert.Between(1, 24*60*60)
)

// Settings returns IBM Cloud's part of the provider block.
func Settings() convert.Schema {
	const classic = "Has no effect: Steady has no classic infrastructure resources."
	return convert.Schema{
		"ibmcloud_api_key":    setting.Secret("IBM Cloud API key. Also `IC_API_KEY` or `IBMCLOUD_API_KEY`."),
		"iam_token":           setting.Secret("IBM Cloud access token, used as it is. Also `IC_IAM_TOKEN` or `IBMCLOUD_IAM_TOKEN`."),
		"iam_refresh_token":   setting.Secret("IBM Cloud refresh token. Also `IC_IAM_REFRESH_TOKEN` or `IBMCLOUD_IAM_REFRESH_TOKEN`."),
		"iam_profile_id":      setting.Text("Id of an IBM Cloud trusted profile to assume. Also `IC_IAM_PROFILE_ID` or `IBMCLOUD_IAM_PROFILE_ID`."),
		"iam_profile_name":    setting.Text("Name of a trusted profile to assume in `ibmcloud_account_id`. Also `IC_IAM_PROFILE_NAME` or `IBMCLOUD_IAM_PROFILE_NAME`."),
		"ibmcloud_account_id": setting.Text("The account that holds `iam_profile_name`. Also `IC_ACCOUNT_ID` or `IBMCLOUD_ACCOUNT_ID`."),
		"ibmcloud_timeout":    setting.Number("Seconds to wait for one reply from IBM Cloud. Defaults to 60. Also `IC_TIMEOUT` or `IBMCLOUD_TIMEOUT`.", validTimeout),
		"visibility": setting.Text("Which IBM Cloud endpoints to call: `public` (the default), `private` or `public-and-private`. "+
			"Also `IC_VISIBILITY` or `IBMCLOUD_VISIBILITY`.", validVisibility),
		"endpoints_file_path": setting.Text("JSON file of IBM Cloud endpoints, by variable name, visibility and region. " +
			"Also `IC_ENDPOINTS_FILE_PATH` or `IBMCLOUD_ENDPOINTS_FILE_PATH`."),

		"private_endpoint_type":     setting.Text("Has no effect: Steady knows one private host for each IBM Cloud service. Name others in the endpoints file.", convert.OneOf("vpe")),
		"resource_group":            setting.Text("Has no effect, as with the official versions of Steady's resources: set their `resource_group_id`."),
		"iaas_classic_api_key":      setting.Secret(classic),
		"iaas_classic_username":     setting.Text(classic),
		"iaas_classic_endpoint_url": setting.Text(classic),
		"iaas_classic_timeout":      setting.Number(classic),
	}
}

// setting reads an argument, or else its two environment variables.
func (c *cloud) setting(name, variable string) string {
	return c.settings.Setting(name, "IC_"+variable, "IBMCLOUD_"+variable)
}

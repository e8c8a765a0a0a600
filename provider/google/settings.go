package google

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/setting"
)

// Settings returns Google's share of the provider block.
func Settings() convert.Schema {
	settings := convert.Schema{
		"credentials": setting.Secret("A Google key or credential configuration: its JSON text, or the path of its file. "+
			"Defaults to `GOOGLE_CREDENTIALS`, and then to Application Default Credentials.", "access_token", "external_credentials"),
		"access_token": setting.Secret("A Google OAuth access token, or the path of a file with one. Defaults to `GOOGLE_OAUTH_ACCESS_TOKEN`.",
			"credentials", "external_credentials"),
		"external_credentials": setting.Block("Signs in to Google through workload identity federation.", convert.Schema{
			"audience":              setting.Required(setting.Text("Full name of the workload identity provider.")),
			"service_account_email": setting.Required(setting.Text("The service account to act as.")),
			"identity_token":        setting.Required(setting.Secret("The outside identity's JWT.")),
		}),
		"impersonate_service_account":           setting.Text("A Google service account to act as. Defaults to `GOOGLE_IMPERSONATE_SERVICE_ACCOUNT`."),
		"impersonate_service_account_delegates": setting.Texts(schema.TypeList, "The service accounts that lead to the impersonated one, in order."),
		"scopes":                                setting.Texts(schema.TypeList, "OAuth scopes of Google tokens. Defaults to `cloud-platform` and `userinfo.email`."),

		"project":               setting.Text("Default Google project. Defaults to `GOOGLE_PROJECT`."),
		"user_project_override": setting.Flag("Counts Google calls against `billing_project`, or else the resource's project. Defaults to `USER_PROJECT_OVERRIDE`."),
		"billing_project":       setting.Text("The project that `user_project_override` charges. Defaults to `GOOGLE_BILLING_PROJECT`."),
		"deletion_policy": setting.Text("Default `deletion_policy` of Google resources: `DELETE`, `PREVENT` or `ABANDON`.",
			convert.OneOf("DELETE", "PREVENT", "ABANDON")),

		"default_labels":                  setting.Texts(schema.TypeMap, "Labels for every Google resource that takes them. A resource's own win."),
		"add_terraform_attribution_label": setting.Flag("Whether to add the label `" + attributionLabel + "`. Defaults to true."),
		"terraform_attribution_label_addition_strategy": setting.Text("`CREATION_ONLY` (the default) adds that label to new objects, `PROACTIVE` to existing ones too.",
			convert.OneOf("CREATION_ONLY", "PROACTIVE")),

		"universe_domain": setting.Text("Domain of Google's APIs. Defaults to `" + publicUniverse + "`."),
		"request_reason":  setting.Text("A reason for Google's audit logs. Defaults to `CLOUDSDK_CORE_REQUEST_REASON`."),
		"request_timeout": setting.Text("How long Google may take to start answering a request. Defaults to `120s`.", convert.ValidDuration),

		"poll_interval":             setting.Text("Has no effect: Steady paces polls by the time waited so far.", convert.ValidDuration),
		"prefer_global_endpoints":   setting.Flag("Has no effect: Steady's Google resources all use global endpoints."),
		"prefer_regional_endpoints": setting.Flag("Has no effect: Steady's Google resources all use global endpoints."),
		"batching": setting.Block("Has no effect: Steady holds no request back to batch it.", convert.Schema{
			"send_after":      setting.Text("Has no effect.", convert.ValidDuration),
			"enable_batching": setting.Flag("Has no effect."),
		}),
	}
	for _, stem := range endpointStems() {
		settings[stem+endpointSuffix] = setting.Text("Base URL of this Google API, ending in its version, such as `/v1/`.", validEndpoint)
	}
	return settings
}

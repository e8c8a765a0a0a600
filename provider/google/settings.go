package google

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
)

// Settings returns Google's share of the provider block.
func Settings() convert.Schema {
	settings := convert.Schema{
		"credentials": secret(text("A Google key or credential configuration: its JSON text, or the path of its file. "+
			"Defaults to `GOOGLE_CREDENTIALS`, and then to Application Default Credentials."), "access_token", "external_credentials"),
		"access_token": secret(text("A Google OAuth access token, or the path of a file with one. Defaults to `GOOGLE_OAUTH_ACCESS_TOKEN`."),
			"credentials", "external_credentials"),
		"external_credentials": block("Signs in to Google through workload identity federation.", convert.Schema{
			"audience":              required(text("Full name of the workload identity provider.")),
			"service_account_email": required(text("The service account to act as.")),
			"identity_token":        required(secret(text("The outside identity's JWT."))),
		}),
		"impersonate_service_account":           text("A Google service account to act as. Defaults to `GOOGLE_IMPERSONATE_SERVICE_ACCOUNT`."),
		"impersonate_service_account_delegates": collection(schema.TypeList, "The service accounts that lead to the impersonated one, in order."),
		"scopes":                                collection(schema.TypeList, "OAuth scopes of Google tokens. Defaults to `cloud-platform` and `userinfo.email`."),

		"project":               text("Default Google project. Defaults to `GOOGLE_PROJECT`."),
		"user_project_override": toggle("Counts Google calls against `billing_project`, or else the resource's project. Defaults to `USER_PROJECT_OVERRIDE`."),
		"billing_project":       text("The project that `user_project_override` charges. Defaults to `GOOGLE_BILLING_PROJECT`."),
		"deletion_policy": text("Default `deletion_policy` of Google resources: `DELETE`, `PREVENT` or `ABANDON`.",
			convert.OneOf("DELETE", "PREVENT", "ABANDON")),

		"default_labels":                  collection(schema.TypeMap, "Labels for every Google resource that takes them. A resource's own win."),
		"add_terraform_attribution_label": toggle("Whether to add the label `" + attributionLabel + "`. Defaults to true."),
		"terraform_attribution_label_addition_strategy": text("`CREATION_ONLY` (the default) adds that label to new objects, `PROACTIVE` to existing ones too.",
			convert.OneOf("CREATION_ONLY", "PROACTIVE")),

		"universe_domain": text("Domain of Google's APIs. Defaults to `" + publicUniverse + "`."),
		"request_reason":  text("A reason for Google's audit logs. Defaults to `CLOUDSDK_CORE_REQUEST_REASON`."),
		"request_timeout": text("How long Google may take to start answering a request. Defaults to `120s`.", convert.ValidDuration),

		"poll_interval":             text("Has no effect: Steady paces polls by the time waited so far.", convert.ValidDuration),
		"prefer_global_endpoints":   toggle("Has no effect: Steady's Google resources all use global endpoints."),
		"prefer_regional_endpoints": toggle("Has no effect: Steady's Google resources all use global endpoints."),
		"batching": block("Has no effect: Steady holds no request back to batch it.", convert.Schema{
			"send_after":      text("Has no effect.", convert.ValidDuration),
			"enable_batching": toggle("Has no effect."),
		}),
	}
	for _, stem := range endpointStems() {
		settings[stem+endpointSuffix] = text("Base URL of this Google API, ending in its version, such as `/v1/`.", validEndpoint)
	}
	return settings
}

func text(description string, checks ...convert.Check) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, ValidateFunc: convert.Validate(checks...)}
}

func toggle(description string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeBool, Optional: true, Description: description}
}

func collection(kind schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, Description: description, Elem: &schema.Schema{Type: schema.TypeString}}
}

func block(description string, fields convert.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, MaxItems: 1, Description: description, Elem: &schema.Resource{Schema: fields}}
}

func required(s *schema.Schema) *schema.Schema {
	s.Optional, s.Required = false, true
	return s
}

func secret(s *schema.Schema, conflicts ...string) *schema.Schema {
	s.Sensitive, s.ConflictsWith = true, conflicts
	return s
}

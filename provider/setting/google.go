package setting

import (
	_ "embed"
	"errors"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// Parts of Google's settings that its package needs too.
const (
	AttributionLabel = "goog-terraform-provisioned"
	PublicUniverse   = "googleapis.com"
	EndpointSuffix   = "_custom_endpoint"
)

//go:embed google_endpoints.txt
var googleEndpoints string

// EndpointStems lists the official Google block's endpoint settings, less their suffix, so that any block can be pasted in.
func EndpointStems() []string { return strings.Fields(googleEndpoints) }

// Google returns Google's share of the provider block.
func Google() value.Schema {
	settings := value.Schema{
		"credentials": secret("A Google key or credential configuration: its JSON text, or the path of its file. "+
			"Defaults to `GOOGLE_CREDENTIALS`, and then to Application Default Credentials.", "access_token", "external_credentials"),
		"access_token": secret("A Google OAuth access token, or the path of a file with one. Defaults to `GOOGLE_OAUTH_ACCESS_TOKEN`.",
			"credentials", "external_credentials"),
		"external_credentials": block("Signs in to Google through workload identity federation.", value.Schema{
			"audience":              required(text("Full name of the workload identity provider.")),
			"service_account_email": required(text("The service account to act as.")),
			"identity_token":        required(secret("The outside identity's JWT.")),
		}),
		"impersonate_service_account":           text("A Google service account to act as. Defaults to `GOOGLE_IMPERSONATE_SERVICE_ACCOUNT`."),
		"impersonate_service_account_delegates": texts(schema.TypeList, "The service accounts that lead to the impersonated one, in order."),
		"scopes":                                texts(schema.TypeList, "OAuth scopes of Google tokens. Defaults to `cloud-platform` and `userinfo.email`."),

		"project":               text("Default Google project. Defaults to `GOOGLE_PROJECT`."),
		"user_project_override": flag("Counts Google calls against `billing_project`, or else the resource's project. Defaults to `USER_PROJECT_OVERRIDE`."),
		"billing_project":       text("The project that `user_project_override` charges. Defaults to `GOOGLE_BILLING_PROJECT`."),
		"deletion_policy": text("Default `deletion_policy` of Google resources: `DELETE`, `PREVENT` or `ABANDON`.",
			value.OneOf("DELETE", "PREVENT", "ABANDON")),

		"default_labels":                  texts(schema.TypeMap, "Labels for every Google resource that takes them. A resource's own win."),
		"add_terraform_attribution_label": flag("Whether to add the label `" + AttributionLabel + "`. Defaults to true."),
		"terraform_attribution_label_addition_strategy": text("`CREATION_ONLY` (the default) adds that label to new objects, `PROACTIVE` to existing ones too.",
			value.OneOf("CREATION_ONLY", "PROACTIVE")),

		"universe_domain": text("Domain of Google's APIs. Defaults to `" + PublicUniverse + "`."),
		"request_reason":  text("A reason for Google's audit logs. Defaults to `CLOUDSDK_CORE_REQUEST_REASON`."),
		"request_timeout": text("How long Google may take to start answering a request. Defaults to `120s`.", value.ValidDuration),

		"poll_interval":             text("Has no effect: Steady paces polls by the time waited so far.", value.ValidDuration),
		"prefer_global_endpoints":   flag("Has no effect: Steady's Google resources all use global endpoints."),
		"prefer_regional_endpoints": flag("Has no effect: Steady's Google resources all use global endpoints."),
		"batching": block("Has no effect: Steady holds no request back to batch it.", value.Schema{
			"send_after":      text("Has no effect.", value.ValidDuration),
			"enable_batching": flag("Has no effect."),
		}),
	}
	for _, stem := range EndpointStems() {
		settings[stem+EndpointSuffix] = text("Base URL of this Google API, ending in its version, such as `/v1/`.", ValidGoogleEndpoint)
	}
	return settings
}

// ValidGoogleEndpoint asks for no version, which the URLs of some APIs that Steady never calls, such as Monitoring, lack.
func ValidGoogleEndpoint(endpoint string) error {
	if !regexp.MustCompile(`^https?://([^/\s]+/)+$`).MatchString(endpoint) {
		return errors.New("must be a URL that ends in a slash, such as https://example.com/v1/")
	}
	return nil
}

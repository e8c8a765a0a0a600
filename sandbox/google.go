package sandbox

import "terraform.local/steady/sandbox/google"

// GoogleAccount is a tenant's credentials for Google Cloud, and what it starts with.
type GoogleAccount struct {
	AccessToken   string
	KeyFile       string // the path of a service account key
	IdentityToken string // a subject token for TokenExchangeURL
	RefreshToken  string // a user's, for TokenURL
	Email         string // the service account behind all of these

	TokenURL         string
	TokenExchangeURL string

	Project        string // has billing, and every served API enabled
	ProjectNumber  string
	OtherProject   string // likewise
	Organization   string
	Folder         string
	BillingAccount string
	Region         string
}

// Google describes the tenant's Google Cloud account.
func (t *Tenant) Google() GoogleAccount {
	base := t.sandbox.URL("google")
	return GoogleAccount{
		AccessToken: google.AccessToken(t.Tenant), KeyFile: t.Getenv("GOOGLE_APPLICATION_CREDENTIALS"),
		IdentityToken: google.IdentityToken(t.Tenant), RefreshToken: google.RefreshToken(t.Tenant), Email: google.CallerEmail,
		TokenURL: base + "/oauth2/token", TokenExchangeURL: base + "/sts/v1/token",
		Project: google.ProjectID, ProjectNumber: google.ProjectNumber, OtherProject: google.OtherProjectID,
		Organization: google.OrganizationID, Folder: google.FolderID, BillingAccount: google.BillingAccountID, Region: google.Region,
	}
}

// GoogleFunctionCode returns the SHA-256, in hex, of the archive that the function
// with that full name runs, or "" if it runs none.
func (t *Tenant) GoogleFunctionCode(name string) string {
	return t.google().FunctionCode(t.Tenant, name)
}

// GoogleDuplicatesInOperation makes the create of a function that exists end as
// an operation with code 6, in place of HTTP 409.
func (t *Tenant) GoogleDuplicatesInOperation(on bool) {
	t.google().AnswerDuplicatesInOperation(t.Tenant, on)
}

// ExpireGoogleTokens expires every access token issued so far. The one in Env never expires.
func (t *Tenant) ExpireGoogleTokens() { t.google().ExpireTokens(t.Tenant) }

func (t *Tenant) google() *google.Cloud { return t.sandbox.clouds["google"].cloud.(*google.Cloud) }

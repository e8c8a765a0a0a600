package scenario

import (
	"crypto/rand"
	"strings"
)

// NamePrefix starts the name of everything that a test makes, and so of all that a sweeper may remove.
const NamePrefix = "steady-test-"

// NewName returns a unique name of 20 characters that is valid as a project id and as a bucket name.
func NewName() string {
	return NamePrefix + strings.ToLower(rand.Text()[:8])
}

// Account holds the facts about an account that a configuration cannot make up. They come from
// the same variables whether the account is a sandbox tenant or a real one.
type Account struct {
	AWSRegion string

	GoogleProject  string
	GoogleRegion   string
	OrgID          string
	BillingAccount string

	IBMRegion string
	// DNSAPIKey opens a second IBM account, whose Internet Services instance CISName serves Domain.
	DNSAPIKey string
	CISName   string
	Domain    string
}

// Lookup returns the last value of name in a list of NAME=value pairs, or "".
func Lookup(env []string, name string) string {
	found := ""
	for _, pair := range env {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			found = value
		}
	}
	return found
}

// AccountFrom reads an account from a list of NAME=value pairs.
func AccountFrom(env []string) Account {
	return Account{
		AWSRegion:      Lookup(env, "AWS_REGION"),
		GoogleProject:  Lookup(env, "GOOGLE_PROJECT"),
		GoogleRegion:   Lookup(env, "GOOGLE_REGION"),
		OrgID:          Lookup(env, "GOOGLE_ORG"),
		BillingAccount: Lookup(env, "GOOGLE_BILLING_ACCOUNT"),
		IBMRegion:      Lookup(env, "IC_REGION"),
		DNSAPIKey:      Lookup(env, "IC_DNS_API_KEY"),
		CISName:        Lookup(env, "IC_CIS_NAME"),
		Domain:         Lookup(env, "IC_CIS_DOMAIN"),
	}
}

// Variables returns the values that a configuration gets by declaring a variable of the same name.
func (a Account) Variables(name string) map[string]string {
	return map[string]string{
		"name":            name,
		"aws_region":      a.AWSRegion,
		"google_project":  a.GoogleProject,
		"google_region":   a.GoogleRegion,
		"org_id":          a.OrgID,
		"billing_account": a.BillingAccount,
		"ibm_region":      a.IBMRegion,
		"dns_api_key":     a.DNSAPIKey,
		"cis_name":        a.CISName,
		"domain":          a.Domain,
	}
}

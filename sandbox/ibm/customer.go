package ibm

import (
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/sim"
)

// Customer is one tenant's share of IBM Cloud.
type Customer struct {
	// Main is the account that Env signs in to. DNS is a second account.
	Main, DNS Account
	// SecretsManager is a ready instance in Main.
	SecretsManager Instance
	// CIS is in DNS, and has a zone for every domain outside .invalid.
	CIS Instance

	store      sim.Store // its lock also guards the fields below
	operations map[*sim.Object]string
	tokens     map[string]token
	guests     map[string]bool // the other accounts that may use SecretsManager
	tokenLife  time.Duration
	acme       letsEncrypt
}

// Account is an IBM Cloud account and the ways to sign in to it.
type Account struct {
	ID           string
	APIKey       string
	RefreshToken string
	// ResourceGroupID is the default group, named "Default".
	ResourceGroupID string
	// Either account's user may assume this trusted profile.
	ProfileID, ProfileName string
}

// Instance is a seeded service instance, in its account's default group.
type Instance struct {
	Name, GUID, CRN, Region string
}

// credentialPrefix is followed by the tenant's number.
const credentialPrefix = "sandbox-ibm-"

// CustomerOf returns the tenant's customer, seeded on first use.
func CustomerOf(t *sim.Tenant) *Customer {
	return sim.StateOf(t, func() *Customer {
		cu := &Customer{operations: map[*sim.Object]string{}, tokens: map[string]token{}, guests: map[string]bool{}, tokenLife: time.Hour}
		cu.store.Lock()
		defer cu.store.Unlock()
		cu.Main, cu.DNS = cu.seedAccount(t.Number, "main"), cu.seedAccount(t.Number, "dns")
		cu.SecretsManager = cu.seedInstance(cu.Main, "sandbox-secrets", secretsManagerService, "standard", "us-south")
		cu.CIS = cu.seedInstance(cu.DNS, "sandbox-cis", cisService, "standard-next", "global")
		return cu
	})
}

func (cu *Customer) seedAccount(tenant int, name string) Account {
	stem := fmt.Sprintf("%s%d-%s", credentialPrefix, tenant, name)
	account := Account{
		ID:              compact(stableID(stem)),
		APIKey:          stem + "-key",
		RefreshToken:    stem + "-refresh",
		ResourceGroupID: compact(stableID(stem, "group")),
		ProfileID:       "Profile-" + stableID(stem, "profile"),
		ProfileName:     "sandbox-profile",
	}
	group := cu.putGroup(account.ID, account.ResourceGroupID, "Default")
	group.Data["default"], group.Hidden = true, true
	return account
}

func (cu *Customer) seedInstance(account Account, name, service, plan, location string) Instance {
	guid := stableID(account.ID, name)
	o := cu.putInstance(account.user(), guid, account.ResourceGroupID, findDeployment(planID(service, plan), location))
	o.Data["name"], o.Hidden, o.Private = name, true, seeded{}
	instances.setState(o, "active")
	setLastOperation(o, "create", "succeeded", "")
	return Instance{Name: name, GUID: guid, CRN: o.ID, Region: location}
}

// seeded marks a fixture, which counts against no limit.
type seeded struct{}

func (cu *Customer) accounts() []Account { return []Account{cu.Main, cu.DNS} }

func (a Account) user() identity {
	return identity{account: a.ID, iamID: "IBMid-" + strings.ToUpper(a.ID[:10])}
}

// SetTokenLifetime applies to tokens issued from now on. It starts at an hour.
func (cu *Customer) SetTokenLifetime(d time.Duration) {
	cu.store.Lock()
	defer cu.store.Unlock()
	cu.tokenLife = d
}

// ShareSecretsManager gives another account access to the seeded instance.
func (cu *Customer) ShareSecretsManager(with Account) {
	cu.store.Lock()
	defer cu.store.Unlock()
	cu.guests[with.ID] = true
}

// ExpireTokens ends every access token now, whatever its holder was told.
func (cu *Customer) ExpireTokens() {
	cu.store.Lock()
	defer cu.store.Unlock()
	clear(cu.tokens)
}

// FailedValidations counts the validations of a domain that Let's Encrypt has
// seen fail. A wildcard counts as the domain beneath it.
func (cu *Customer) FailedValidations(domain string) int {
	cu.store.Lock()
	defer cu.store.Unlock()
	return cu.acme.failures[validatedName(domain)]
}

// RefillCertificateLimits lets a week pass for Let's Encrypt's rate limits.
func (cu *Customer) RefillCertificateLimits() {
	cu.store.Lock()
	defer cu.store.Unlock()
	clear(cu.acme.buckets)
}

// stableID is a UUID that is the same in every run.
func stableID(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceOID, []byte(strings.Join(parts, "/"))).String()
}

func compact(id string) string { return strings.ReplaceAll(id, "-", "") }

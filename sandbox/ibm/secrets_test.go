package ibm_test

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"testing"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"
	sm "github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"

	"terraform.local/steady/sandbox/sim"
)

func (r *rig) configureCA() {
	ok(r.vault.CreateConfiguration(r.vault.NewCreateConfigurationOptions(&sm.PublicCertificateConfigurationCALetsEncryptPrototype{
		ConfigType: new("public_cert_configuration_ca_lets_encrypt"), Name: new("ca"),
		LetsEncryptEnvironment: new("production"), LetsEncryptPrivateKey: new("account key"),
	})))
}

func (r *rig) configureDNS(key *string) *core.DetailedResponse {
	return outcome(r.vault.CreateConfiguration(r.vault.NewCreateConfigurationOptions(&sm.PublicCertificateConfigurationDNSCloudInternetServicesPrototype{
		ConfigType: new("public_cert_configuration_dns_cloud_internet_services"), Name: new("dns"),
		CloudInternetServicesCrn: &r.CIS.CRN, CloudInternetServicesApikey: key,
	})))
}

func (r *rig) certificateOptions(name, dns string) *sm.CreateSecretOptions {
	return r.vault.NewCreateSecretOptions(&sm.PublicCertificatePrototype{
		SecretType: new("public_cert"), Name: &name, Ca: new("ca"), Dns: &dns,
		CommonName: new("example.com"), AltNames: []string{"*.example.com"},
	})
}

func (r *rig) certificate(id *string) *sm.PublicCertificate {
	return ok(r.vault.GetSecret(&sm.GetSecretOptions{ID: id})).(*sm.PublicCertificate)
}

func (r *rig) orderSecret(name, dns string) *sm.PublicCertificate {
	r.Helper()
	placed := ok(r.vault.CreateSecret(r.certificateOptions(name, dns))).(*sm.PublicCertificate)
	r.equal(*placed.StateDescription, "pre_activation")
	return r.certificate(placed.ID)
}

func TestPolicyLagMeetsConfigurationAndOrder(t *testing.T) {
	r := start(t)
	r.configureCA()
	r.refused(r.configureDNS(nil), http.StatusBadRequest, "secrets-manager.Error07031")
	r.refused(outcome(r.vault.CreateSecret(r.certificateOptions("site", "dns"))), http.StatusBadRequest, "07012")

	r.tenant.SetTiming(sim.Timing{Propagation: 50 * time.Millisecond})
	policy := r.authorize("secrets-manager", r.SecretsManager.GUID, "Manager")
	r.eventually(func() bool { return r.configureDNS(nil).StatusCode == http.StatusCreated })
	r.refused(r.configureDNS(nil), http.StatusConflict, "07003")

	r.revoke(policy)
	failed := r.orderSecret("site", "dns")
	r.equal([]any{*failed.State, *failed.StateDescription, *failed.IssuanceInfo.ErrorCode}, []any{int64(3), "deactivated", "secrets-manager.Error07073"})
	r.equal(r.FailedValidations("example.com"), 0)
	r.refused(outcome(r.vault.CreateSecret(r.certificateOptions("site", "dns"))), http.StatusConflict, "already exists")

	r.tenant.SetTiming(sim.Timing{})
	r.authorize("secrets-manager", r.SecretsManager.GUID, "Manager")
	must(r.vault.DeleteSecret(&sm.DeleteSecretOptions{ID: failed.ID}))
	r.equal(*r.orderSecret("site", "dns").StateDescription, "active")
}

func TestCertificatesVerifyAndRenew(t *testing.T) {
	r := start(t)
	r.configureCA()
	r.refused(r.configureDNS(new("unknown")), http.StatusBadRequest, "07029")
	r.refused(r.configureDNS(&r.Main.APIKey), http.StatusBadRequest, "07031")
	r.equal(r.configureDNS(&r.DNS.APIKey).StatusCode, http.StatusCreated)

	first := r.orderSecret("site", "dns")
	r.equal(first.AltNames, []string{"example.com", "*.example.com"})
	pair := must(tls.X509KeyPair([]byte(*first.Certificate), []byte(*first.PrivateKey)))
	roots := x509.NewCertPool()
	r.equal(roots.AppendCertsFromPEM([]byte(*first.Intermediate)), true)
	must(pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: "www.example.com"}))
	r.equal(len(pair.Certificate), 2)

	renew := func(rotateKeys bool) *sm.PublicCertificate {
		ok(r.vault.CreateSecretVersion(r.vault.NewCreateSecretVersionOptions(*first.ID,
			&sm.PublicCertificateVersionPrototype{Rotation: &sm.PublicCertificateRotationObject{RotateKeys: &rotateKeys}})))
		return r.certificate(first.ID)
	}
	second, third := renew(false), renew(true)
	r.equal(*second.SerialNumber == *first.SerialNumber, false)
	r.equal([]bool{*second.PrivateKey == *first.PrivateKey, *third.PrivateKey == *first.PrivateKey}, []bool{true, false})

	fault := r.tenant.Inject(sim.Fault{Call: "CreateSecretVersion", Kind: sim.State})
	kept := renew(false)
	r.equal([]any{fault.Fired(), *kept.State, *kept.IssuanceInfo.State, *kept.VersionsTotal}, []any{1, int64(1), int64(3), int64(3)})
	r.equal(r.FailedValidations("example.com"), 1)
}

func TestManualDNSWaitsForValidation(t *testing.T) {
	r := start(t)
	r.configureCA()
	waiting := r.orderSecret("site", "manual")
	r.equal([]any{*waiting.StateDescription, *waiting.IssuanceInfo.Challenges[1].TxtRecordName}, []any{"pre_activation", "_acme-challenge.example.com."})
	r.refused(outcome(r.vault.CreateSecret(r.certificateOptions("twin", "manual"))), http.StatusBadRequest, "07042")

	ok(r.vault.CreateSecretAction(r.vault.NewCreateSecretActionOptions(*waiting.ID,
		&sm.PublicCertificateActionValidateManualDNSPrototype{ActionType: new("public_cert_action_validate_dns_challenge")})))
	r.equal(*r.certificate(waiting.ID).StateDescription, "active")
}

func TestArbitrarySecretsAndGroups(t *testing.T) {
	r := start(t)
	group := ok(r.vault.CreateSecretGroup(&sm.CreateSecretGroupOptions{Name: new("team")}))
	ok(r.vault.UpdateSecretGroup(r.vault.NewUpdateSecretGroupOptions(*group.ID, object{"name": "crew"})))
	create := func(name string, group *string) *sm.ArbitrarySecret {
		return ok(r.vault.CreateSecret(r.vault.NewCreateSecretOptions(&sm.ArbitrarySecretPrototype{
			SecretType: new("arbitrary"), Name: &name, Payload: new("one"), SecretGroupID: group, Labels: []string{name},
			CustomMetadata: object{"a": "1", "b": "2"},
		}))).(*sm.ArbitrarySecret)
	}
	secret := create("first", group.ID)
	create("second", nil)
	create("third", nil)

	patch := func(change object) *core.DetailedResponse {
		return outcome(r.vault.UpdateSecretMetadata(r.vault.NewUpdateSecretMetadataOptions(*secret.ID, change)))
	}
	r.equal(patch(object{"custom_metadata": object{"a": nil, "c": "3"}}).StatusCode, http.StatusOK)
	r.refused(patch(object{"name": "second"}), http.StatusConflict, "already exists")
	r.refused(patch(object{"payload": "x"}), http.StatusBadRequest, "cannot be updated")

	ok(r.vault.CreateSecretVersion(r.vault.NewCreateSecretVersionOptions(*secret.ID, &sm.ArbitrarySecretVersionPrototype{Payload: new("two")})))
	ok(r.vault.UpdateSecretVersionMetadata(&sm.UpdateSecretVersionMetadataOptions{
		SecretID: secret.ID, ID: new("current"), SecretVersionMetadataPatch: object{"version_custom_metadata": object{"by": "test"}},
	}))
	current := ok(r.vault.GetSecretVersionMetadata(r.vault.NewGetSecretVersionMetadataOptions(*secret.ID, "current")))
	r.equal(current.(*sm.ArbitrarySecretVersionMetadata).VersionCustomMetadata, object{"by": "test"})
	previous := ok(r.vault.GetSecretVersion(r.vault.NewGetSecretVersionOptions(*secret.ID, "previous")))
	r.equal(*previous.(*sm.ArbitrarySecretVersion).Payload, "one")
	r.equal(*ok(r.vault.ListSecretVersions(r.vault.NewListSecretVersionsOptions(*secret.ID))).TotalCount, int64(2))
	named := ok(r.vault.GetSecretByNameType(r.vault.NewGetSecretByNameTypeOptions("arbitrary", "first", "crew"))).(*sm.ArbitrarySecret)
	r.equal([]any{*named.Payload, named.CustomMetadata}, []any{"two", object{"b": "2", "c": "3"}})

	for want, options := range map[int]*sm.ListSecretsOptions{
		3: {Limit: new(int64(2))}, 2: {Groups: []string{"default"}}, 1: {MatchAllLabels: []string{"third"}}, 0: {Search: new("fourth")},
	} {
		r.equal(len(must(must(r.vault.NewSecretsPager(options)).GetAll())), want)
	}

	deleteGroup := r.vault.NewDeleteSecretGroupOptions(*group.ID)
	r.refused(answered(r.vault.DeleteSecretGroup(deleteGroup)), http.StatusPreconditionFailed, "not empty")
	must(r.vault.DeleteSecret(&sm.DeleteSecretOptions{ID: secret.ID}))
	must(r.vault.DeleteSecretGroup(deleteGroup))
	r.equal(r.aliveKinds(), []string{"secretsmanager/secret", "secretsmanager/secret"})
}

func TestConfigurationsChangeAndList(t *testing.T) {
	r := start(t)
	r.configureCA()
	ok(r.vault.UpdateConfiguration(r.vault.NewUpdateConfigurationOptions("ca", object{"lets_encrypt_environment": "staging"})))
	got := ok(r.vault.GetConfiguration(r.vault.NewGetConfigurationOptions("ca"))).(*sm.PublicCertificateConfigurationCALetsEncrypt)
	r.equal([]string{*got.LetsEncryptEnvironment, *got.LetsEncryptPrivateKey}, []string{"staging", "account key"})
	r.equal(len(ok(r.vault.ListConfigurations(&sm.ListConfigurationsOptions{})).Configurations), 1)

	outsider := r.vaultFor(r.SecretsManager.GUID, r.signIn(r.DNS.APIKey))
	r.refused(outcome(outsider.GetConfiguration(r.vault.NewGetConfigurationOptions("ca"))), http.StatusForbidden, r.Main.ID)
	must(r.vault.DeleteConfiguration(r.vault.NewDeleteConfigurationOptions("ca")))
	r.equal(r.aliveKinds(), []string{})
}

package ibm

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	letsEncryptConfiguration = "public_cert_configuration_ca_lets_encrypt"
	cisConfiguration         = "public_cert_configuration_dns_cloud_internet_services"

	cisCRNField = "cloud_internet_services_crn"
	cisKeyField = "cloud_internet_services_apikey"

	maxConfigurations = 10 // of each type
)

var configurations = &kind{
	name: "secretsmanager/configuration", noun: "configuration",
	withheld: []string{"lets_encrypt_private_key", cisKeyField, cisCRNField},
}

var configurationName = field{"name", required, matching(`^[A-Za-z0-9_][A-Za-z0-9_.-]{1,127}$`)}

var configurationFields = map[string][]field{
	letsEncryptConfiguration: {
		configurationName,
		{"lets_encrypt_environment", required | mutable, oneOf("production", "staging")},
		{"lets_encrypt_private_key", required | mutable, someText},
		{"lets_encrypt_preferred_chain", mutable, anyText},
	},
	cisConfiguration: {
		configurationName,
		{cisCRNField, required | mutable, sized(9, 512)},
		{cisKeyField, mutable, sized(4, 128)},
	},
}

// cisAccess is how far a DNS configuration gets with Internet Services.
type cisAccess int

const (
	cisAllowed cisAccess = iota
	cisNoToken
	cisDenied
)

// accessToCIS uses the configuration's API key, or else an authorization policy.
func accessToCIS(c *call, configuration doc) cisAccess {
	target, key := raw.Text(configuration, cisCRNField), raw.Text(configuration, cisKeyField)
	if key == "" {
		if c.mayManage(c.vault, target) {
			return cisAllowed
		}
		return cisDenied
	}
	i := slices.IndexFunc(c.accounts(), func(a Account) bool { return a.APIKey == key })
	if i < 0 {
		return cisNoToken
	}
	if cis := c.store.Get(instances.name, target); cis == nil || deleted(cis) || accountField(cis.Data) != c.accounts()[i].ID {
		return cisDenied
	}
	return cisAllowed
}

// cisFailure takes the codes of the step that is asking.
func cisFailure(access cisAccess, noToken, denied string) *failure {
	switch access {
	case cisNoToken:
		return &failure{engineCode(noToken), "No IAM token could be obtained for the Internet Services API key."}
	case cisDenied:
		return &failure{engineCode(denied), "Authorization error when trying to get the zones of the Internet Services instance."}
	}
	return nil
}

// checkConfiguration tries a DNS configuration out, as the service does.
func checkConfiguration(c *call, configuration doc) error {
	if configuration["config_type"] != cisConfiguration {
		return nil
	}
	failed := cisFailure(accessToCIS(c, configuration), "07029", "07031")
	if target := raw.Text(configuration, cisCRNField); !isCIS(target) {
		failed = &failure{engineCode("07026"), fmt.Sprintf("%q is not the CRN of an Internet Services instance.", target)}
	}
	if failed != nil {
		return failed.refusal()
	}
	return nil
}

func createConfiguration(c *call) (*sim.Reply, error) {
	configType := raw.Text(c.body, "config_type")
	fields, ok := configurationFields[configType]
	if !ok {
		return nil, refuse(http.StatusBadRequest, "The sandbox has no configurations of type %q.", configType)
	}
	configuration, err := accept(c.body, fields)
	if err != nil {
		return nil, err
	}
	configuration["config_type"], configuration["secret_type"] = configType, publicCertificate
	name := raw.Text(configuration, "name")
	if c.find(configurations, name) != nil {
		return nil, sim.Errorf(http.StatusConflict, engineCode("07003"), "A configuration named %s already exists.", name)
	}
	if len(c.all(configurations, doc{"config_type": configType})) >= maxConfigurations {
		return nil, sim.Errorf(http.StatusBadRequest, engineCode("07002"), "An instance can have %d configurations of a type.", maxConfigurations)
	}
	if err := checkConfiguration(c, configuration); err != nil {
		return nil, err
	}
	return sim.JSON(http.StatusCreated, c.put(configurations, name, c.stamped(configuration)).Data), nil
}

func updateConfiguration(c *call) (*sim.Reply, error) {
	if err := checkPatch(c.body, configurationFields[raw.Text(c.object.Data, "config_type")]); err != nil {
		return nil, err
	}
	patched := raw.Merged(c.object.Data, c.body)
	if err := checkConfiguration(c, patched); err != nil {
		return nil, err
	}
	patched["updated_at"] = raw.Timestamp(c.store.Now())
	c.object.Data = patched
	return getWhole(c)
}

func listConfigurations(c *call) (*sim.Reply, error) {
	return vaultList(c, "configurations", c.listed(configurations, func(o *sim.Object) bool {
		return strings.Contains(raw.Text(o.Data, "name"), c.query.Get("search")) && c.admits("secret_types", publicCertificate)
	}))
}

package acctest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
)

// dnsAlias is how configurations name the second IBM account. All aliases of an in-process
// provider share one server, and so one set of credentials: there it becomes dnsLocalName.
const dnsAlias, dnsLocalName = "ibm.dns", "ibm-dns"

// The provider arguments that select a tenant, and the variables that hold their values.
var (
	awsSettings    = map[string]string{"access_key": "AWS_ACCESS_KEY_ID", "secret_key": "AWS_SECRET_ACCESS_KEY"}
	googleSettings = map[string]string{"access_token": "GOOGLE_OAUTH_ACCESS_TOKEN", "credentials": "GOOGLE_CREDENTIALS", "project": "GOOGLE_PROJECT"}
	ibmSettings    = map[string]string{"ibmcloud_api_key": "IC_API_KEY"}

	settings = map[string][]map[string]string{
		"aws":        {awsSettings},
		"google":     {googleSettings},
		"ibm":        {ibmSettings},
		"steady":     {awsSettings, googleSettings, ibmSettings},
		dnsLocalName: {{"ibmcloud_api_key": "IC_DNS_API_KEY"}},
	}

	usesDNSAlias = regexp.MustCompile(`(provider\s*=\s*)` + regexp.QuoteMeta(dnsAlias) + `\b`)
)

// Config completes a configuration for a Dir, as Run does for each step:
//
//   - The local names aws, google, ibm and steady are Steady, in the test's account.
//     A provider block is needed only for further settings, such as default_tags or retry.
//   - "provider = ibm.dns" is the second IBM account.
//   - The variables of scenario.Account.Variables, such as var.name, need no declaration.
//
// Other aliases, and tests of credentials, work only in a Dir, whose credentials are in its Env.
// A configuration with its own required_providers keeps it.
func (c *Case) Config(config string) string {
	c.t.Helper()
	completed, _, err := c.complete(config, false)
	c.Must(err)
	return completed
}

// complete also returns the local names that the configuration uses, with the others that it is given.
func (c *Case) complete(config string, inProcess bool, others ...string) (string, []string, error) {
	if inProcess {
		config = usesDNSAlias.ReplaceAllString(config, "${1}"+dnsLocalName)
	}
	file, diagnostics := hclwrite.ParseConfig([]byte(config+"\n"), "config", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return "", nil, diagnostics
	}
	body := file.Body()
	names := slices.Compact(slices.Sorted(slices.Values(append(localNames(body), others...))))

	if inProcess {
		for _, name := range names {
			if err := c.selectTenant(body, name); err != nil {
				return "", nil, err
			}
		}
	} else if usesDNSAlias.MatchString(config) && !slices.ContainsFunc(providerBlocks(body, "ibm"), hasAlias) {
		block := body.AppendNewBlock("provider", []string{"ibm"}).Body()
		block.SetAttributeValue("alias", cty.StringVal("dns"))
		block.SetAttributeValue("ibmcloud_api_key", cty.StringVal(c.DNSAPIKey))
	}
	c.declareVariables(body, config)
	if !strings.Contains(config, "required_providers") {
		requireProviders(body, names, inProcess)
	}
	return string(file.Bytes()), names, nil
}

// localNames lists the Steady providers that blocks name, or imply by their type.
func localNames(body *hclwrite.Body) []string {
	used := map[string]bool{}
	for _, block := range body.Blocks() {
		name := ""
		if explicit := block.Body().GetAttribute("provider"); explicit != nil {
			name, _, _ = strings.Cut(expression(explicit), ".")
		} else if target := block.Body().GetAttribute("to"); block.Type() == "import" && target != nil {
			name, _, _ = strings.Cut(expression(target), "_")
		} else if slices.Contains([]string{"resource", "data", "provider"}, block.Type()) && len(block.Labels()) > 0 {
			name, _, _ = strings.Cut(block.Labels()[0], "_")
		}
		if settings[name] != nil {
			used[name] = true
		}
	}
	return slices.Sorted(maps.Keys(used))
}

func expression(attribute *hclwrite.Attribute) string {
	return strings.TrimSpace(string(attribute.Expr().BuildTokens(nil).Bytes()))
}

func providerBlocks(body *hclwrite.Body, name string) []*hclwrite.Block {
	return slices.DeleteFunc(body.Blocks(), func(block *hclwrite.Block) bool {
		return block.Type() != "provider" || !slices.Equal(block.Labels(), []string{name})
	})
}

func hasAlias(block *hclwrite.Block) bool { return block.Body().GetAttribute("alias") != nil }

// selectTenant puts the tenant's credentials in a provider block, since in-process providers
// share one environment. Endpoints and regions are the same for all tenants, and come from there.
func (c *Case) selectTenant(body *hclwrite.Body, name string) error {
	blocks := providerBlocks(body, name)
	if slices.ContainsFunc(blocks, hasAlias) {
		return fmt.Errorf("aliases of the in-process provider %q would share one configuration: use %s, or Case.Dir", name, dnsAlias)
	}
	// The block is written anew, as one given on a single line cannot take further arguments.
	completed := hclwrite.NewBlock("provider", []string{name})
	own := hclwrite.NewEmptyFile().Body()
	if len(blocks) > 0 {
		own = blocks[0].Body()
		body.RemoveBlock(blocks[0])
	}
	// A live run finds its credentials as any user's run does, but for the second account's.
	if !Live() || name == dnsLocalName {
		for _, cloud := range settings[name] {
			for _, argument := range slices.Sorted(maps.Keys(cloud)) {
				if value := scenario.Lookup(c.env, cloud[argument]); value != "" && own.GetAttribute(argument) == nil {
					completed.Body().SetAttributeValue(argument, cty.StringVal(value))
				}
			}
		}
	}
	completed.Body().AppendUnstructuredTokens(own.BuildTokens(nil))
	completed.Body().AppendNewline()
	body.AppendBlock(completed)
	return nil
}

func (c *Case) declareVariables(body *hclwrite.Body, config string) {
	values := c.Variables(c.Name)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if strings.Contains(config, "var."+name) && body.FirstMatchingBlock("variable", []string{name}) == nil {
			body.AppendNewBlock("variable", []string{name}).Body().SetAttributeValue("default", cty.StringVal(values[name]))
		}
	}
}

func requireProviders(body *hclwrite.Body, names []string, inProcess bool) {
	required := body.AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body()
	for _, name := range names {
		source := tfcli.Source
		if inProcess {
			source = inProcessSource(name)
		}
		required.SetAttributeValue(name, cty.ObjectVal(map[string]cty.Value{"source": cty.StringVal(source)}))
	}
}

// Settings returns the provider arguments that select the test's tenant in one cloud.
func (c *Case) Settings(cloud string) map[string]string {
	values := map[string]string{}
	for _, arguments := range settings[cloud] {
		for argument, variable := range arguments {
			if value := scenario.Lookup(c.env, variable); value != "" {
				values[argument] = value
			}
		}
	}
	return values
}

package acctest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/tfcli"
)

// The harness is tested on a provider that calls no cloud, so these tests need only a CLI.
func TestMain(m *testing.M) {
	if _, err := tfcli.Find(tfcli.DefaultCommand()); err == nil {
		// No test starts the built provider, so any file can stand in for it.
		if err := errors.Join(os.Setenv("STEADY_PROVIDER", os.Args[0]), os.Setenv(resource.EnvTfAcc, "1"), os.Unsetenv("STEADY_LIVE")); err != nil {
			panic(err)
		}
	}
	os.Exit(Main(m, newEchoServer))
}

// newEchoServer has one resource, which shows the key that its provider was given.
func newEchoServer(string) tfprotov5.ProviderServer {
	read := func(_ context.Context, d *schema.ResourceData, key any) diag.Diagnostics {
		return diag.FromErr(errors.Join(d.Set("key", key), d.Set("name", d.Id())))
	}
	return schema.NewGRPCProviderServer(&schema.Provider{
		Schema: map[string]*schema.Schema{
			"ibmcloud_api_key": {Type: schema.TypeString, Optional: true},
			"suffix":           {Type: schema.TypeString, Optional: true},
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return d.Get("ibmcloud_api_key").(string) + d.Get("suffix").(string), nil
		},
		ResourcesMap: map[string]*schema.Resource{"ibm_echo": {
			Schema: map[string]*schema.Schema{
				"name": {Type: schema.TypeString, Required: true, ForceNew: true},
				"key":  {Type: schema.TypeString, Computed: true},
			},
			CreateContext: func(ctx context.Context, d *schema.ResourceData, key any) diag.Diagnostics {
				d.SetId(d.Get("name").(string))
				return read(ctx, d, key)
			},
			ReadContext:   read,
			DeleteContext: schema.NoopContext,
			Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		}},
	})
}

const twoAccounts = `
provider "ibm" { suffix = "!" }
resource "ibm_echo" "first" { name = var.name }
resource "ibm_echo" "second" {
  provider = ibm.dns
  name     = "second"
}`

func TestEachAccountGetsItsOwnKey(t *testing.T) {
	c := New(t)
	c.env = append(c.env, "IC_API_KEY=one", "IC_DNS_API_KEY=two")
	c.Run(
		resource.TestStep{
			Config: twoAccounts,
			Check: resource.ComposeAggregateTestCheckFunc(
				resource.TestCheckResourceAttr("ibm_echo.first", "name", c.Name),
				resource.TestCheckResourceAttr("ibm_echo.first", "key", "one!"),
				resource.TestCheckResourceAttr("ibm_echo.second", "key", "two"),
			),
		},
		resource.TestStep{ResourceName: "ibm_echo.first", ImportState: true, ImportStateVerify: true},
		resource.TestStep{ResourceName: "ibm_echo.second", ImportState: true, ImportStateKind: resource.ImportBlockWithID},
	)
}

func TestPlainStepsAreCheckedWithoutTheFramework(t *testing.T) {
	c := New(t)
	const config = `resource "ibm_echo" "this" { name = %q }`
	steps := []resource.TestStep{
		{Config: fmt.Sprintf(config, "a"), Check: resource.TestCheckResourceAttr("ibm_echo.this", "name", "a")},
		{Config: fmt.Sprintf(config, "a"), Check: resource.TestCheckResourceAttr("ibm_echo.this", "name", "b"), ExpectError: regexp.MustCompile(`expected "b", got "a"`)},
		{Config: fmt.Sprintf(config, "b"), PlanOnly: true, ExpectError: regexp.MustCompile("the plan is not empty")},
	}
	if slices.ContainsFunc(steps, needsFramework) || !needsFramework(resource.TestStep{ImportState: true}) {
		t.Fatal("the steps would go to the wrong runner")
	}
	c.Run(steps...)
}

func TestConfigForTheBuiltProviderKeepsTheAlias(t *testing.T) {
	config, names, err := new(Case).complete(twoAccounts, false)
	if err != nil || !slices.Equal(names, []string{"ibm"}) || !strings.Contains(config, `"dns"`) || !strings.Contains(config, tfcli.Source) {
		t.Errorf("got %v, %v:\n%s", names, err, config)
	}
}

func TestInProcessAliasesAreRefused(t *testing.T) {
	if _, _, err := new(Case).complete(`provider "aws" { alias = "west" }`, true); err == nil {
		t.Error("got no error")
	}
}

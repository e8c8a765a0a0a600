package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	"golang.org/x/mod/sumdb/dirhash"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/provider/server"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/resources"
)

// IBM's official binary is not at hand, so this test binary plays it. It has one type that Steady has too, and ibm_widget,
// whose objects are files in the working folder. Each line of the file "OPERATION.script" is the outcome of one call.
const (
	fakeBinary  = "terraform-provider-ibm"
	fakeAddress = "example.com/ibm-cloud/ibm"
	fakeNative  = "ibm_resource_instance"
)

func serveFake() {
	appendLine("started.log", strconv.Itoa(os.Getpid()))
	native := &schema.Resource{}
	for _, r := range resources.All() {
		if r.Type == fakeNative && !r.DataSource {
			native = server.SDKResource(r)
		}
	}
	refuse := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return diag.Errorf("forwarded") }
	native.CreateWithoutTimeout, native.UpdateWithoutTimeout, native.DeleteWithoutTimeout, native.CustomizeDiff = refuse, refuse, refuse, nil
	native.ReadWithoutTimeout = refuse
	attributes := maps.Clone(native.SchemaMap())
	attributes["name"] = &schema.Schema{Type: schema.TypeString, Required: true} // unlike Steady's, it may be empty
	attributes["newer"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	native.Schema, native.SchemaFunc = attributes, nil
	block := setting.Of("ibm")
	delete(block, "retry")
	block["generation"] = &schema.Schema{Type: schema.TypeInt, Optional: true}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		return &schema.Provider{Schema: block, ResourcesMap: map[string]*schema.Resource{fakeNative: native, "ibm_widget": widget()}}
	}})
}

func appendLine(path, line string) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err == nil {
		_, err = fmt.Fprintln(file, line)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		panic(err)
	}
}

// scripted runs an operation as its script's next line says: "before: ERROR", "after: ERROR", or "hang" until Ctrl-C.
func scripted(operation string, work func(d *schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		script, _ := os.ReadFile(operation + ".script")
		line, rest, _ := strings.Cut(string(script), "\n")
		_ = os.WriteFile(operation+".script", []byte(rest), 0o644)
		when, message, _ := strings.Cut(line, ": ")
		if appendLine("calls.log", operation); when == "before" {
			return diag.Errorf("%s", message)
		}
		if err := work(d); err != nil {
			return diag.FromErr(err)
		}
		switch when {
		case "hang":
			appendLine("calls.log", "hanging")
			<-ctx.Done()
			return diag.Errorf("interrupted")
		case "lost":
			d.SetId("")
			return diag.Errorf("%s", message)
		case "after":
			return diag.Errorf("%s", message)
		}
		return nil
	}
}

func widget() *schema.Resource {
	store := func(d *schema.ResourceData) error {
		d.SetId(d.Get("name").(string))
		if d.HasChange("password") {
			appendLine("passwords.log", d.Get("password").(string))
		}
		return os.WriteFile(d.Id()+".widget", []byte(d.Get("colour").(string)), 0o644)
	}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":         {Type: schema.TypeString, Required: true, ForceNew: true},
			"colour":       {Type: schema.TypeString, Optional: true},
			"password":     {Type: schema.TypeString, Optional: true}, // no read returns it
			"skip_destroy": {Type: schema.TypeBool, Optional: true},
		},
		CreateContext: scripted("create", store),
		UpdateContext: scripted("update", store),
		ReadContext: scripted("read", func(d *schema.ResourceData) error {
			colour, err := os.ReadFile(d.Id() + ".widget")
			if err != nil {
				d.SetId("")
			}
			return d.Set("colour", string(colour))
		}),
		DeleteContext: scripted("delete", func(d *schema.ResourceData) error {
			if d.Get("skip_destroy").(bool) {
				return nil
			}
			return os.Remove(d.Id() + ".widget")
		}),
	}
}

var fakePackage = filepath.Join(".terraform", "providers", fakeAddress, "1.80.0", runtime.GOOS+"_"+runtime.GOARCH)

// withFake makes the fake the folder's only provider. A script starts it, so that its package is small and can be changed.
func (f *folder) withFake(config string) *folder {
	f.t.Helper()
	self, err := os.Executable()
	f.Must(err)
	f.Must(os.Symlink(self, f.path(fakeBinary)))
	f.write(filepath.Join(fakePackage, fakeBinary), "#!/bin/sh\nexec ./"+fakeBinary+"\n")
	f.Must(os.Chmod(f.path(filepath.Join(fakePackage, fakeBinary)), 0o755))
	checksum, err := dirhash.HashDir(f.path(fakePackage), "", dirhash.Hash1)
	f.Must(err)
	f.write(".terraform.lock.hcl", fmt.Sprintf("provider %q {\n  version = \"1.80.0\"\n  hashes = [%q]\n}\n", fakeAddress, checksum))
	f.write("versions.tf", fmt.Sprintf("terraform {\n  required_providers {\n    ibm = { source = %q }\n  }\n}\n", fakeAddress))
	f.write("main.tf", config)
	f.setenv("STEADY_CACHE_DIR", f.path("cache"))
	return f
}

func newFake(t *testing.T, config string) *folder {
	return newFolder(t, tfcli.Options{}).withFake(config)
}

func (f *folder) fakeCalls(operation string) int {
	return strings.Count(f.read("calls.log"), operation+"\n")
}

const oneWidget = `resource "ibm_widget" "w" { name = "w" }`

const instance = `resource "ibm_resource_instance" "i" {
  name     = var.name
  service  = "secrets-manager"
  plan     = "standard"
  location = "us-south"
}
`

// The fake's own instance fails every call with "forwarded".
func TestOneObjectCanGoToTheOfficialProvider(t *testing.T) {
	f := newFake(t, strings.Replace(instance, "var.name", `""`, 1))
	result, err := f.steady.Apply(f.ctx)
	f.says(f.fails(result, err), "ibm_resource_instance.i: forwarded")
	f.says(warnings(result), leftToOfficial, "name must not be empty")

	f.write("main.tf", instance)
	f.Apply(f.steady)
	f.write("terraform.tfstate", strings.Replace(f.read("terraform.tfstate"), `"newer": null`, `"newer": "to be cleared"`, 1))
	f.says(f.fails(f.steady.Run(f.ctx, "plan")), "forwarded")
	f.says(f.fails(f.steady.Destroy(f.ctx, "-refresh=false")), "forwarded")
}

func TestIBMTypesAreServedOrForwarded(t *testing.T) {
	underBothCLIs(t, nil, func(f *folder) {
		f.withFake(instance)
		f.Apply(f.steady)
		f.expect("starts of the official provider, for its schema alone", strings.Count(f.read("started.log"), "\n"), 1)

		f.write("main.tf", instance+oneWidget)
		f.Apply(f.steady)
		f.expect("forwarded creates", f.fakeCalls("create"), 1)
		f.plansEmpty(f.steady)

		f.write("provider.tf", `provider "ibm" { generation = 2 }`)
		f.says(f.run(f.steady, "check"), "a provider block sets generation, which Steady lacks", "Steady serves 0 of 2 types")
		f.write("provider.tf", "")
		f.Destroy(f.steady)
	})
}

// Package acctest is the harness of the acceptance tests. Each test gets a sandbox tenant of its
// own and runs in parallel, under a real terraform or tofu, with the provider in process.
//
//	func TestLayerKeepsOldVersions(t *testing.T) {
//		c := acctest.New(t)
//		c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Lost, Times: 1})
//		config := fmt.Sprintf(`
//			resource "aws_lambda_layer_version" "test" {
//			  layer_name = var.name
//			  filename   = %q
//			}`, c.Zip("layer.zip", map[string]string{"a.py": "one"}))
//		c.Run(
//			resource.TestStep{Config: config},
//			resource.TestStep{
//				PreConfig: func() { c.Zip("layer.zip", map[string]string{"a.py": "two"}) },
//				Config:    config,
//				Check:     c.CheckObjects("lambda/layer-version", 2),
//			},
//		)
//	}
//
// Configurations need no terraform, provider or variable block: see Case.Config. Tests of
// interrupts, saved plans, warnings, logs and credentials use the built binary: see Case.Dir.
//
// With STEADY_LIVE=1 the tests use the real accounts of the usual credentials, and a test is
// skipped when it first asks for the sandbox.
package acctest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

// Case is one test's account, names and files.
type Case struct {
	// Name is unique, starts with scenario.NamePrefix, and is valid as a project id and a bucket name.
	Name string
	scenario.Account

	t      *testing.T
	tenant *sandbox.Tenant // nil when live
	env    []string
	folder string
	kept   []string

	attached map[*tfcli.Dir]*attachment
	serving  context.Context // outlasts the test's own, so that a cleanup can still destroy
}

// New makes the test parallel and gives it a tenant. It skips the test unless TF_ACC is set.
func New(t *testing.T) *Case {
	t.Helper()
	if !enabled() {
		t.Skip("an acceptance test: run it with make testacc")
	}
	t.Parallel()
	c := &Case{Name: scenario.NewName(), t: t, folder: t.TempDir(), env: os.Environ(), attached: map[*tfcli.Dir]*attachment{}}
	serving, stop := context.WithCancel(context.Background())
	c.serving = serving
	t.Cleanup(stop)
	if !Live() {
		c.tenant = suite.sandbox.NewTenant()
		c.env = c.tenant.Env()
		t.Cleanup(c.logCalls)
	}
	c.Account = scenario.AccountFrom(c.env)
	return c
}

// logCalls ends a failed test's output with the last things that the cloud saw.
func (c *Case) logCalls() {
	if !c.t.Failed() {
		return
	}
	calls := c.tenant.Calls()
	text := ""
	for _, call := range calls[max(0, len(calls)-25):] {
		text += "\n" + call.String()
	}
	c.t.Logf("the last of %d calls:%s", len(calls), text)
}

// Must ends the test on an error.
func (c *Case) Must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// Run runs the steps and destroys what they made, which must leave the tenant empty.
func (c *Case) Run(steps ...resource.TestStep) {
	c.t.Helper()
	var configs string
	for _, step := range steps {
		configs += step.Config
	}
	newServer := func() tfprotov5.ProviderServer { return suite.newServer(configs) }
	if slices.ContainsFunc(steps, needsFramework) {
		c.runInFramework(c.logged(newServer), slices.Clone(steps))
	} else {
		c.runSteps(c.AttachedDir("", newServer), steps)
	}
	// Not a CheckDestroy, which is skipped when the state is empty: just when an orphan is likeliest.
	c.CheckNothingLeft()
}

func (c *Case) runInFramework(logged func() tfprotov5.ProviderServer, steps []resource.TestStep) {
	c.t.Helper()
	factories := map[string]func() (tfprotov5.ProviderServer, error){}
	newServer := func() (tfprotov5.ProviderServer, error) { return logged(), nil }
	for i, step := range steps {
		if step.Config == "" {
			continue
		}
		config, names, err := c.complete(step.Config, true)
		c.Must(err)
		steps[i].Config = config
		for _, name := range names {
			factories[name] = newServer
		}
	}
	if len(factories) == 0 {
		factories["steady"] = newServer
	}
	resource.Test(c.t, resource.TestCase{ProtoV5ProviderFactories: factories, Steps: steps})
}

// Dir returns an initialised folder for the built provider, holding Config(config). Whatever
// is in its state is destroyed at the end of a live test; on the sandbox, call Destroy to check it.
func (c *Case) Dir(config string) *tfcli.Dir {
	c.t.Helper()
	return c.DirOf(c.CLI(), config)
}

// DirOf is Dir for a CLI with another provider binary.
func (c *Case) DirOf(cli *tfcli.CLI, config string) *tfcli.Dir {
	c.t.Helper()
	dir := c.newDir(cli)
	if log := watcherLog(c.t); log != nil {
		dir.Setenv("TF_LOG_PROVIDER", "info")
		dir.Setenv("TF_LOG_PATH", log.Name())
	}
	c.Rewrite(dir, config)
	c.Must(dir.Init(c.t.Context()))
	c.destroyIfLive(dir)
	return dir
}

func (c *Case) newDir(cli *tfcli.CLI) *tfcli.Dir {
	c.t.Helper()
	dir, err := cli.NewDir(c.env)
	c.Must(err)
	return dir
}

func (c *Case) destroyIfLive(dir *tfcli.Dir) {
	if Live() {
		c.t.Cleanup(func() {
			if _, err := dir.Destroy(context.Background()); err != nil {
				c.t.Error(err)
			}
		})
	}
}

// Rewrite replaces a folder's configuration with Config(config).
func (c *Case) Rewrite(dir *tfcli.Dir, config string) {
	c.t.Helper()
	if a := c.attached[dir]; a != nil {
		c.rewriteAttached(dir, a, config)
	} else {
		c.Must(dir.WriteConfig(c.Config(config)))
	}
}

// Plan makes a saved plan, which must succeed.
func (c *Case) Plan(dir *tfcli.Dir, flags ...string) *tfcli.Plan {
	c.t.Helper()
	plan, err := dir.Plan(c.t.Context(), flags...)
	c.Must(err)
	return plan
}

// Apply applies a folder's configuration, which must succeed.
func (c *Case) Apply(dir *tfcli.Dir, flags ...string) *tfcli.Result {
	c.t.Helper()
	result, err := dir.Apply(c.t.Context(), flags...)
	c.Must(err)
	return result
}

// Destroy destroys a folder's resources, which must leave the tenant empty.
func (c *Case) Destroy(dir *tfcli.Dir) {
	c.t.Helper()
	c.destroy(dir)
	c.CheckNothingLeft()
}

func (c *Case) destroy(dir *tfcli.Dir, flags ...string) {
	c.t.Helper()
	held, err := dir.Resources()
	if err == nil && len(held) > 0 {
		_, err = dir.Destroy(c.t.Context(), flags...)
	}
	c.Must(err)
}

// Keep lets objects of these kinds outlive destroy, as they do with skip_destroy.
func (c *Case) Keep(kinds ...string) { c.kept = append(c.kept, kinds...) }

// CheckNothingLeft fails the test if the tenant holds objects other than those of kept kinds.
func (c *Case) CheckNothingLeft() {
	c.t.Helper()
	if c.tenant != nil {
		c.Must(scenario.CheckNothingLeft(c.t.Context(), c.tenant, c.kept...))
	}
}

// Tenant returns the test's sandbox tenant. A live test is skipped here.
func (c *Case) Tenant() *sandbox.Tenant {
	c.t.Helper()
	if c.tenant == nil {
		c.t.Skip("needs the sandbox")
	}
	return c.tenant
}

// AWSConfig is for a client that works in the test's account behind Terraform's back.
func (c *Case) AWSConfig() aws.Config {
	key, secret := c.Tenant().AWSCredentials()
	return aws.Config{
		Region: c.AWSRegion, BaseEndpoint: new(c.Tenant().Getenv("AWS_ENDPOINT_URL")), RetryMaxAttempts: 1,
		Credentials: credentials.NewStaticCredentialsProvider(key, secret, ""),
	}
}

// Inject arms a fault. The test fails at its end if the fault never fired.
func (c *Case) Inject(fault sim.Fault) *sim.Injection {
	c.t.Helper()
	injection := c.Tenant().Inject(fault)
	c.t.Cleanup(func() {
		if err := scenario.CheckFired(injection); err != nil && !c.t.Skipped() {
			c.t.Error(err)
		}
	})
	return injection
}

// Objects returns the tenant's objects of one kind.
func (c *Case) Objects(kind string) []sim.Object {
	c.t.Helper()
	objects, err := c.Tenant().Objects(c.t.Context())
	c.Must(err)
	return slices.DeleteFunc(objects, func(object sim.Object) bool { return object.Kind != kind })
}

// Calls counts the tenant's calls of one name so far.
func (c *Case) Calls(service, name string) int {
	c.t.Helper()
	return len(slices.DeleteFunc(c.Tenant().Calls(), func(call sim.Call) bool { return call.Service != service || call.Call != name }))
}

// CheckObjects is a step's check that the tenant holds that many objects of a kind.
func (c *Case) CheckObjects(kind string, want int) resource.TestCheckFunc {
	return c.checkCount("objects of kind "+kind, want, func() int { return len(c.Objects(kind)) })
}

// CheckCalls is a step's check that a call has been made that many times since the test began.
func (c *Case) CheckCalls(service, name string, want int) resource.TestCheckFunc {
	return c.checkCount("calls of "+service+" "+name, want, func() int { return c.Calls(service, name) })
}

// CheckStored is a step's check that the tenant holds one object of a kind, whose field prints as want.
func (c *Case) CheckStored(kind, field, want string) resource.TestCheckFunc {
	return resource.ComposeTestCheckFunc(c.CheckObjects(kind, 1), func(*terraform.State) error {
		if got := fmt.Sprint(c.Objects(kind)[0].Data[field]); got != want {
			return fmt.Errorf("the %s has %s = %s, want %s", kind, field, got, want)
		}
		return nil
	})
}

func (c *Case) checkCount(what string, want int, count func() int) resource.TestCheckFunc {
	c.Tenant() // a live test is skipped before it makes anything
	return func(*terraform.State) error {
		if got := count(); got != want {
			return fmt.Errorf("%d %s, want %d", got, what, want)
		}
		return nil
	}
}

// File writes or replaces a file in the test's own folder, and returns its absolute path.
func (c *Case) File(name, content string) string {
	c.t.Helper()
	path := filepath.Join(c.folder, name)
	c.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	c.Must(os.WriteFile(path, []byte(content), 0o644))
	return filepath.ToSlash(path)
}

// Zip is File for an archive of the given names and contents. The same files give the same bytes.
func (c *Case) Zip(name string, files map[string]string) string {
	c.t.Helper()
	tree := fstest.MapFS{}
	for file, content := range files {
		tree[file] = &fstest.MapFile{Data: []byte(content)}
	}
	archive, err := tfcli.Zip(tree)
	c.Must(err)
	return c.File(name, string(archive))
}

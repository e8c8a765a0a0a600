package acctest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
)

// The test framework serves the provider once for each local name, at HOST/NAMESPACE/NAME.
// Neither CLI knows this host, so neither looks for a registry.
const providerHost, providerNamespace = "terraform.local", "steady"

// suite is what the package's tests share. Main fills it in before any of them runs.
var suite struct {
	newServer func(configs string) tfprotov5.ProviderServer
	sandbox   *sandbox.Sandbox // nil when live

	cliOnce sync.Once
	cli     *tfcli.CLI
	cliErr  error
}

// Live reports whether the tests run against real accounts.
func Live() bool { return os.Getenv("STEADY_LIVE") == "1" }

func enabled() bool { return os.Getenv(resource.EnvTfAcc) != "" }

// Main runs a package's tests around one sandbox, and returns the exit code.
// newServer is given the configurations that its provider has to serve, and may leave out other types.
func Main(m *testing.M, newServer func(configs string) tfprotov5.ProviderServer) int {
	if !enabled() {
		return m.Run()
	}
	suite.newServer = newServer
	debug.SetGCPercent(400)
	log.SetOutput(io.Discard) // SDKv2 logs each step to the process's standard error
	code := 1
	err := start()
	if err == nil {
		code = m.Run()
	}
	if err = errors.Join(err, stop()); err != nil {
		fmt.Fprintln(os.Stderr, "acceptance tests:", err)
		return 1
	}
	return code
}

func start() error {
	// Given no path, the framework would download a terraform.
	command, err := tfcli.Find(tfcli.DefaultCommand())
	if err != nil {
		return err
	}
	env := []string{
		resource.EnvTfAccProviderHost + "=" + providerHost,
		resource.EnvTfAccProviderNamespace + "=" + providerNamespace,
		"TF_ACC_TERRAFORM_PATH=" + command,
		"TF_CLI_CONFIG_FILE=" + os.DevNull,
		"CHECKPOINT_DISABLE=1",
	}
	if !Live() {
		if suite.sandbox, err = sandbox.Start(context.Background(), sandbox.Options{}); err != nil {
			return err
		}
		for _, pair := range os.Environ() {
			if name, _, _ := strings.Cut(pair, "="); tfcli.Ambient(name) {
				err = errors.Join(err, os.Unsetenv(name))
			}
		}
		env = append(suite.sandbox.Env(), env...)
	}
	for _, pair := range append(env, tfcli.LeanEnv...) {
		name, value, _ := strings.Cut(pair, "=")
		err = errors.Join(err, os.Setenv(name, value))
	}
	return err
}

func stop() error {
	var errs []error
	if suite.cli != nil {
		errs = append(errs, suite.cli.Close())
	}
	if suite.sandbox != nil {
		errs = append(errs, suite.sandbox.Close())
	}
	return errors.Join(errs...)
}

// CLI returns the real CLI with the built provider, which is built on first use unless make has done it.
func (c *Case) CLI() *tfcli.CLI {
	c.t.Helper()
	suite.cliOnce.Do(func() { suite.cli, suite.cliErr = tfcli.New(context.Background(), tfcli.Options{}) })
	c.Must(suite.cliErr)
	return suite.cli
}

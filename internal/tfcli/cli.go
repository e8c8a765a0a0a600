// Package tfcli drives a real terraform or tofu in a scratch folder, with the built provider
// and, when a configuration names them, the official ones. It never uses a registry.
//
//	cli, err := tfcli.New(ctx, tfcli.Options{})
//	defer cli.Close()
//	dir, err := cli.NewDir(tenant.Env())
//	err = dir.WriteConfig(config)
//	err = dir.Init(ctx)
//	result, err := dir.Apply(ctx) // result.Warnings(), result.Errors()
//	err = dir.CheckEmptyPlan(ctx) // the error shows the diff
//	_, err = dir.Destroy(ctx)
//
// A CLI may be shared between goroutines; a Dir runs one command at a time.
package tfcli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"terraform.local/steady/provider/install"
)

// Source is the address of Steady in required_providers.
const Source = install.Namespace + "steady"

// SourceFor returns the address at which Steady serves one cloud, if the local name is a cloud's, and else Source.
func SourceFor(localName string) string {
	if slices.Contains(install.Types, localName) {
		return install.Namespace + localName
	}
	return Source
}

// Options choose the programs. The zero value follows the Makefile's choices.
type Options struct {
	// Command is "terraform", "tofu" or a path to either. The default is DefaultCommand.
	Command string
	// Provider is the path of the provider binary. The default is $STEADY_PROVIDER, or else a fresh build.
	Provider string
	// Locked makes Init a real init, whose lock file has checksums. Every later command then
	// hashes each provider, as it does for users: seconds for the official AWS provider.
	// Like Installed, it also leaves out LeanEnv.
	Locked bool
	// Installed makes Init a plain init that has to find Steady by itself, as after "make install".
	Installed bool
	// Steady sets that field of every Dir.
	Steady bool
	// AheadOfPath are further folders beside which to look for official providers.
	AheadOfPath []string
}

// CLI is one terraform or tofu, and the providers that it may use.
type CLI struct {
	// Name is "terraform" or "tofu".
	Name string

	path      string
	options   Options
	scratch   string
	providers []providerPackage
}

// DefaultCommand is $STEADY_CLI, or else "terraform".
func DefaultCommand() string {
	return cmp.Or(os.Getenv("STEADY_CLI"), "terraform")
}

// Find returns the absolute path of a terraform or tofu command.
func Find(command string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", fmt.Errorf("%w; the make targets install it", err)
	}
	return filepath.Abs(path)
}

// New finds the programs and lays out a filesystem mirror. Close removes it, along with every Dir.
func New(ctx context.Context, options Options) (*CLI, error) {
	path, err := Find(cmp.Or(options.Command, DefaultCommand()))
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "steady")
	if err != nil {
		return nil, err
	}
	c := &CLI{Name: "terraform", path: path, options: options, scratch: scratch}
	if strings.Contains(filepath.Base(path), "tofu") {
		c.Name = "tofu"
	}
	// An empty configuration keeps the user's own overrides, caches and credentials out.
	err = os.WriteFile(c.configFile(), nil, 0o600)
	if err == nil && !options.Installed {
		err = c.buildMirror(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Close removes the mirror and all working folders.
func (c *CLI) Close() error {
	return os.RemoveAll(c.scratch)
}

// Path returns where the command is.
func (c *CLI) Path() string { return c.path }

// Provider returns the path of Steady's binary in the mirror.
func (c *CLI) Provider() string { return filepath.Join(c.scratch, "steady", binaryName+exeSuffix()) }

// Steady returns the path of the steady command.
func (c *CLI) Steady() string {
	if c.options.Installed {
		return "steady"
	}
	return filepath.Join(c.scratch, "bin", "steady"+exeSuffix())
}

func (c *CLI) configFile() string { return filepath.Join(c.scratch, "cli.tfrc") }

// Root returns the folder of the checkout that the working directory is in.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("run this inside a checkout of terraform-provider-steady")
}

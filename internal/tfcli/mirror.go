package tfcli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"terraform.local/steady/provider/install"
)

const (
	platform   = runtime.GOOS + "_" + runtime.GOARCH
	binaryName = "terraform-provider-steady"
	// mirrorVersion is what the mirror calls the provider under test, whatever it calls itself.
	mirrorVersion = "0.0.1"
)

// providerPackage is one unpacked provider.
type providerPackage struct {
	source, version, folder string
}

// link makes the package appear under root, laid out as both mirrors and .terraform/providers are.
func (p providerPackage) link(root string) error {
	parent := filepath.Join(root, filepath.FromSlash(p.source), p.version)
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	return os.Symlink(p.folder, filepath.Join(parent, platform))
}

func (c *CLI) mirror() string { return filepath.Join(c.scratch, "mirror") }

func (c *CLI) buildMirror(ctx context.Context) error {
	steady, err := c.steadyPackages(ctx)
	if err != nil {
		return err
	}
	official, err := c.officialPackages()
	if err != nil {
		return err
	}
	c.providers = append(official, steady...)
	for _, p := range c.providers {
		if err := p.link(c.mirror()); err != nil {
			return err
		}
	}
	return nil
}

// steadyPackages links the binary under each of its names.
func (c *CLI) steadyPackages(ctx context.Context) (packages []providerPackage, _ error) {
	binary, err := providerBinary(ctx, cmp.Or(c.options.Provider, os.Getenv("STEADY_PROVIDER")))
	if err != nil {
		return nil, err
	}
	links := []string{c.Steady()}
	for _, name := range install.Types {
		folder := filepath.Join(c.scratch, name)
		packages = append(packages, providerPackage{SourceFor(name), mirrorVersion, folder})
		links = append(links, filepath.Join(folder, "terraform-provider-"+name+exeSuffix()))
	}
	for _, link := range links {
		if err := errors.Join(os.Mkdir(filepath.Dir(link), 0o755), os.Symlink(binary, link)); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

// providerBinary returns the absolute path of the given binary, or builds one when none is given.
func providerBinary(ctx context.Context, given string) (string, error) {
	if given != "" {
		if _, err := os.Stat(given); err != nil {
			return "", fmt.Errorf("the provider binary: %w", err)
		}
		return filepath.Abs(given)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	// The flags and the path are those of "make build", so that neither links again after the other.
	binary := filepath.Join(root, "bin", binaryName+exeSuffix())
	build := exec.CommandContext(ctx, "go", "build", "-ldflags", "-s -w -X main.version=dev", "-o", binary, ".")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the provider: %w\n%s", err, output)
	}
	return binary, nil
}

func exeSuffix() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}

// officialPackages finds HashiCorp's providers where conda and scripts/tools.sh put them:
// in plugins/, beside a folder on PATH. The first of each name wins.
func (c *CLI) officialPackages() ([]providerPackage, error) {
	namespace := "registry.terraform.io/hashicorp/"
	if c.Name == "tofu" {
		namespace = "registry.opentofu.org/hashicorp/"
	}
	var packages []providerPackage
	for _, bin := range append(slices.Clone(c.options.AheadOfPath), filepath.SplitList(os.Getenv("PATH"))...) {
		root, err := filepath.Abs(filepath.Join(bin, "..", "plugins", "registry.terraform.io", "hashicorp"))
		if err != nil {
			return nil, err
		}
		matches, err := fs.Glob(os.DirFS(root), "*/*/"+platform)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			parts := strings.Split(match, "/")
			p := providerPackage{namespace + parts[0], parts[1], filepath.Join(root, match)}
			if !slices.ContainsFunc(packages, func(q providerPackage) bool { return q.source == p.source }) {
				packages = append(packages, p)
			}
		}
	}
	return packages, nil
}

// Official returns the version of hashicorp/NAME that configurations can use, if there is one.
func (c *CLI) Official(name string) (version string, ok bool) {
	for _, p := range c.providers {
		if strings.HasSuffix(p.source, "/hashicorp/"+name) {
			return p.version, true
		}
	}
	return "", false
}

// Init makes every provider of the mirror available. By default it runs nothing: it writes the
// links and the lock file that init would, less the checksums, and stays valid when the
// configuration changes. A configuration that calls modules also needs Run(ctx, "get").
func (d *Dir) Init(ctx context.Context) error {
	switch {
	case d.cli.options.Installed:
		_, err := d.Run(ctx, "init", "-no-color")
		return err
	case d.cli.options.Locked:
		_, err := d.Run(ctx, "init", "-no-color", "-plugin-dir", d.cli.mirror())
		return err
	}
	cache := filepath.Join(d.Path, ".terraform", "providers")
	if err := os.RemoveAll(cache); err != nil {
		return err
	}
	var lock []byte
	for _, p := range d.cli.providers {
		if err := p.link(cache); err != nil {
			return err
		}
		lock = fmt.Appendf(lock, "provider %q {\n  version = %q\n}\n", p.source, p.version)
	}
	return d.WriteFile(".terraform.lock.hcl", lock)
}

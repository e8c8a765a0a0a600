// Package install puts the running binary where the CLIs find it as a provider, and a shell as the steady command.
package install

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// Namespace starts each of the provider's addresses.
const Namespace = "terraform.local/steady/"

// Types end them: one for all clouds, and one for each.
var Types = []string{"steady", "aws", "google", "ibm"}

var exe = map[string]string{"windows": ".exe"}[runtime.GOOS]

// Install installs a binary under a version, and as steady in a folder, which is ~/.local/bin if empty.
func Install(binary, version, binDir string, out io.Writer) error {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(version) {
		return fmt.Errorf("%q is not a version such as 1.2.3", version)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	plugins := filepath.Join(home, ".terraform.d", "plugins")
	if runtime.GOOS == "windows" {
		plugins = filepath.Join(os.Getenv("APPDATA"), "terraform.d", "plugins")
	}
	if binDir == "" {
		binDir = filepath.Join(home, ".local", "bin")
	}
	installed, said, err := installProviders(binary, version, plugins)
	if err == nil {
		var more string
		more, err = installCommand(installed, binDir)
		said += more
	}
	_, _ = io.WriteString(out, said)
	return err
}

// installProviders never overwrites a version, since lock files pin its checksum.
func installProviders(binary, version, plugins string) (installed, said string, err error) {
	root := filepath.Join(plugins, filepath.FromSlash(Namespace))
	for _, name := range Types {
		target := filepath.Join(root, name, version, runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-"+name+"_v"+version+exe)
		if _, err = os.Stat(target); err == nil && installed == "" {
			said = "That version was there already, and stays as it is.\n"
		} else if errors.Is(err, fs.ErrNotExist) && installed == "" {
			err = copyFile(binary, target) // a link would change with the next build
		} else if errors.Is(err, fs.ErrNotExist) {
			err = Link(installed, target)
		}
		if err != nil {
			return "", "", err
		}
		installed = target
	}
	said = fmt.Sprintf("Installed %s{%s} %s in %s\n%s", Namespace, strings.Join(Types, ","), version, root, said)
	if versions, _ := os.ReadDir(filepath.Join(root, Types[0])); len(versions) > 1 {
		said += "Earlier builds stay installed. A configuration keeps the one in its lock file until you run 'terraform init -upgrade' " +
			"(or 'tofu init -upgrade'), which takes the highest version.\n"
	}
	return installed, said, nil
}

func installCommand(binary, dir string) (said string, _ error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	target := filepath.Join(dir, "steady"+exe)
	if _, err := os.Lstat(target); err == nil && !isSteady(target) {
		return "", fmt.Errorf("%s is another program, and stays as it is: choose another folder for the command", target)
	}
	if err := os.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := Link(binary, target); err != nil {
		return "", err
	}
	said = "Installed the command as " + target + "\n"
	if !slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool { return filepath.Clean(entry) == dir }) {
		said += dir + " is not on your PATH. Add it, to run steady by that name.\n"
	}
	return said, nil
}

func isSteady(path string) bool {
	found, err := buildinfo.ReadFile(path)
	own, known := debug.ReadBuildInfo()
	return err == nil && known && found.Main.Path == own.Main.Path
}

// Link gives a program a further name. Across file systems that takes a copy.
func Link(source, target string) error {
	if os.MkdirAll(filepath.Dir(target), 0o755) == nil && os.Link(source, target) == nil {
		return nil
	}
	return copyFile(source, target)
}

// copyFile leaves no partial program for init to pick.
func copyFile(source, target string) error {
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	partial := filepath.Join(filepath.Dir(target), ".partial")
	if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(partial, content, 0o755)); err != nil {
		return errors.Join(err, os.RemoveAll(partial))
	}
	return os.Rename(partial, target)
}

package command

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// cli is the path of terraform or tofu.
type cli string

func findCLI() (cli, error) {
	if chosen := os.Getenv("STEADY_CLI"); chosen != "" {
		path, err := lookUp(chosen)
		if err != nil {
			return "", fmt.Errorf("STEADY_CLI is %q: %w", chosen, err)
		}
		return path, nil
	}
	for _, name := range []string{"terraform", "tofu"} {
		if path, err := lookUp(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("neither terraform nor tofu is on PATH: install one, or set STEADY_CLI to its path")
}

func lookUp(name string) (cli, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	found, _ := os.Stat(path)
	self, _ := os.Executable()
	if own, err := os.Stat(self); err == nil && os.SameFile(found, own) {
		return "", errors.New("that is Steady itself, and not terraform or tofu")
	}
	return cli(path), nil
}

func (c cli) isTofu() bool {
	real, _ := filepath.EvalSymlinks(string(c))
	return strings.Contains(filepath.Base(string(c))+filepath.Base(real), "tofu")
}

// command adds the variables to this process's environment.
func (c cli) command(args []string, variables ...string) *exec.Cmd {
	command := exec.Command(string(c), args...)
	command.Env = append(os.Environ(), variables...)
	return command
}

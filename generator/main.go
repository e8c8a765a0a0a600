// Command generator turns the specs under resources into Go, docs and tests.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/reference"
)

func main() {
	if err := rootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "generator",
		Short: "Turn YAML specs into Steady's resources",
		Long:  "Turn YAML specs into Steady's resources. The language is in docs/guides/spec-language.md.",
		Example: `  go run ./generator new aws/sns CreateTopic
  go run ./generator generate
  go run ./generator check --against main`,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(*cobra.Command, []string) error { return enterModuleRoot() },
	}
	root.SetOut(os.Stdout)
	root.AddCommand(newCommand(), generateCommand(), checkCommand())
	return root
}

// enterModuleRoot lets a command run from any folder of the repository, as go generate runs it.
func enterModuleRoot() error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return os.Chdir(dir)
		}
	}
	return errors.New("no go.mod here or above; run the generator inside the repository")
}

func generateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "generate",
		Short: "Write all generated files",
		Long: `Write the code, docs and tests of every spec, and remove those of specs that are gone.
A run reports all the mistakes that it finds, and then changes no file.`,
		Example: `  go run ./generator generate
  go generate ./...`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			files, err := produce()
			if err != nil {
				return err
			}
			count, err := files.Write(outputDirs...)
			if err == nil {
				command.Printf("%d of %d generated files changed\n", count, len(files))
			}
			return err
		},
	}
}

// produce returns everything that generate writes.
func produce() (output.Files, error) {
	project, err := load(specDir)
	if err != nil {
		return nil, err
	}
	files, err := render(project)
	if err != nil {
		return nil, err
	}
	language, err := reference.Files(specDir)
	maps.Copy(files, language)
	return files, err
}

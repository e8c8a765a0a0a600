// Command generator turns the specs under resources into Go, docs and tests. It runs in the module's root.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"terraform.local/steady/generator/output"
)

func main() {
	root := &cobra.Command{Use: "generator", Short: "Turn YAML specs into Steady's resources", SilenceUsage: true, SilenceErrors: true}
	root.AddCommand(&cobra.Command{
		Use: "generate", Short: "Write all generated files; a run that fails changes none", Args: cobra.NoArgs,
		Example: "  go run ./generator generate",
		RunE: func(command *cobra.Command, _ []string) error {
			files, err := produce()
			if err != nil {
				return err
			}
			count, err := files.Write(outputDirs...)
			command.Printf("%d of %d generated files changed\n", count, len(files))
			return err
		},
	}, &cobra.Command{
		Use: "check", Short: "Fail if a generated file is stale", Args: cobra.NoArgs,
		Example: "  go run ./generator check",
		RunE: func(*cobra.Command, []string) error {
			files, err := produce()
			if err != nil {
				return err
			}
			changed, orphaned, err := files.Stale(outputDirs...)
			if stale := append(changed, orphaned...); len(stale) > 0 {
				return fmt.Errorf("stale, so run make generate:\n  %s", strings.Join(stale, "\n  "))
			}
			return err
		},
	})
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func produce() (output.Files, error) {
	project, err := load(specDir)
	if err != nil {
		return nil, err
	}
	return render(project)
}
